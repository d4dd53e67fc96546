package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reachability in any graph, by a worklist. */
public final class Reach {
  private Reach() {}

  /** The starts, and whatever any number of steps lead to, in breadth-first order. */
  public static <T> Set<T> from(
      Collection<? extends T> starts, Function<T, Collection<? extends T>> step) {
    Set<T> found = new LinkedHashSet<>(starts);
    Deque<T> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      for (T next : step.apply(pending.remove())) {
        if (found.add(next)) {
          pending.add(next);
        }
      }
    }
    return found;
  }

  /** The same, where the steps from each thing are listed. */
  public static <T> Set<T> along(
      Collection<? extends T> starts, Map<T, ? extends Collection<? extends T>> edges) {
    return from(starts, thing -> edges.containsKey(thing) ? Maps.get(edges, thing) : List.<T>of());
  }

  /** Every node of the functions of some kinds and of those that they call, at any depth. */
  public static Set<Node> nodesUnderKinds(Set<Procedure.Kind> kinds, Program program) {
    List<Procedure> roots =
        Lists.filter(program.procedures(), p -> kinds.contains(p.id().kind()));
    return nodesUnder(Lists.map(roots, Procedure::body), program);
  }

  /** Every node of some regions and of the functions that they call, at any depth. */
  public static Set<Node> nodesUnder(Collection<Region> regions, Program program) {
    Set<Node> nodes = new LinkedHashSet<>();
    Set<Procedure.Id> entered = new HashSet<>();
    Deque<Region> pending = new ArrayDeque<>(regions);
    while (!pending.isEmpty()) {
      pending.remove().forEachNode(node -> {
        if (nodes.add(node)
            && node.op() instanceof Control.Invocation call
            && entered.add(call.callee())) {
          pending.add(program.callee(node).body());
        }
      });
    }
    return nodes;
  }
}
