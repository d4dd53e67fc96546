package dev.fluxion.processor.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Nodes that run in order, and the values that they hand to the enclosing node or function. */
public record Region(List<Node> nodes, List<Value> yields) {
  public static final Region EMPTY = new Region(List.of(), List.of());

  public Region {
    nodes = List.copyOf(nodes);
    yields = List.copyOf(yields);
  }

  public Region withYields(List<Value> newYields) {
    return new Region(nodes, newYields);
  }

  /** Whether it always throws, so that what it yields does not matter. */
  public boolean alwaysThrows() {
    return !nodes.isEmpty() && nodes.get(nodes.size() - 1).is(Control.THROW);
  }

  /** Visits every node at any depth, in order. */
  public void forEachNode(Consumer<Node> visitor) {
    for (Node node : nodes) {
      node.forEachNode(visitor);
    }
  }

  /** Every node at any depth, in order. */
  public List<Node> allNodes() {
    List<Node> all = new ArrayList<>();
    forEachNode(all::add);
    return all;
  }

  public boolean anyNode(Predicate<Node> test) {
    return nodes.stream().anyMatch(node -> node.anyNode(test));
  }

  /** Visits every operand and yield at any depth, once for each use. */
  public void forEachUse(Consumer<Value> visitor) {
    for (Node node : nodes) {
      node.operands().forEach(visitor);
      node.regions().forEach(region -> region.forEachUse(visitor));
    }
    yields.forEach(visitor);
  }

  /** The values from outside that it uses, in order of first use. */
  public Set<Value> captured() {
    Set<Value> used = new LinkedHashSet<>();
    forEachUse(used::add);
    used.removeIf(Value::isConstant);
    forEachNode(node -> {
      node.parameters().forEach(used::remove);
      node.results().forEach(used::remove);
    });
    return used;
  }

  /** How often each value is used. */
  public Map<Value, Integer> useCounts() {
    Map<Value, Integer> counts = new HashMap<>();
    forEachUse(value -> counts.merge(value, 1, Integer::sum));
    return counts;
  }

  /** The node that gives each result, at any depth. */
  public Map<Value, Node> definitions() {
    Map<Value, Node> definitions = new HashMap<>();
    forEachNode(node -> node.results().forEach(result -> definitions.put(result, node)));
    return definitions;
  }

  /** The number of nodes at any depth. */
  public int size() {
    int size = nodes.size();
    for (Node node : nodes) {
      for (Region region : node.regions()) {
        size += region.size();
      }
    }
    return size;
  }
}
