package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The nodes of a region that one value is computed from, which can be run again elsewhere. */
public record Slice(List<Node> nodes, Value result) {

  /**
   * Follows a value back to the region's parameters and to what the region captures.
   *
   * @param repeatable which nodes may be in the slice
   */
  public static Optional<Slice> of(
      Value value, Region region, Predicate<Node> repeatable, int mostNodes) {
    Set<Value> wanted = new HashSet<>(List.of(value));
    List<Node> nodes = new ArrayList<>();
    for (Node node : Lists.reversed(region.nodes())) {
      if (!Collections.disjoint(wanted, node.results())) {
        if (!repeatable.test(node) || nodes.size() == mostNodes) {
          return Optional.empty();
        }
        nodes.add(node);
        wanted.addAll(node.inputs());
      }
    }
    return Optional.of(new Slice(Lists.reversed(nodes), value));
  }

  /** The values that it starts from. */
  public Set<Value> inputs() {
    Set<Value> inputs = new LinkedHashSet<>(List.of(result));
    nodes.forEach(node -> inputs.addAll(node.inputs()));
    nodes.forEach(node -> node.results().forEach(inputs::remove));
    inputs.removeIf(Value::isConstant);
    return inputs;
  }

  /** Computes the value again from other inputs, in a place where that cannot throw. */
  public Value repeat(Builder builder, UnaryOperator<Value> substitute) {
    Origin origin = builder.origin();
    Cloner cloner = new Cloner(builder);
    inputs().forEach(input -> cloner.replace(input, substitute.apply(input)));
    List<Node> derived = Lists.map(nodes, node -> node.withRole(Role.DERIVED).withOrigin(origin));
    return cloner.splice(new Region(derived, List.of(result))).get(0);
  }
}
