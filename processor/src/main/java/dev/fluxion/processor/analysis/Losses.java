package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The nodes at which a derivative is lost, although an output may depend on it. */
public final class Losses {
  private static final int MOST_PROBLEMS = 100;

  private final Activity activity;
  private final Set<Object> outputs;
  private final Spread lost;
  private final Map<Node, List<Flows.Edge>> suspects = new LinkedHashMap<>();

  public Losses(Activity activity) {
    this.activity = activity;
    Set<Object> influential = activity.influential();
    List<Flows.Edge> relevant =
        Lists.filter(activity.edges, edge -> influential.contains(edge.to()));
    outputs = new HashSet<>(activity.outputs);
    lost = new Spread(relevant, activity.timeline);
    for (Flows.Edge edge : relevant) {
      if (edge.kind() == Flows.Kind.LOSSY
          && edge.node() != null
          && activity.varied.arrival(edge).isPresent()) {
        Maps.add(suspects, edge.node(), edge);
      }
    }
  }

  /** Whether a derivative is lost at any of some nodes. */
  public boolean anyAt(Collection<Node> nodes) {
    List<Flows.Edge> losses = nodes.stream()
        .flatMap(node -> suspects.getOrDefault(node, List.of()).stream())
        .toList();
    if (losses.isEmpty()) {
      return false;
    }
    lost.clear();
    return losses.stream()
        .anyMatch(
            edge -> lost.reaches(edge.to(), activity.varied.arrival(edge).orElseThrow(), outputs));
  }

  public List<Problem> problems() {
    // One spread clears all the suspects at once. Only a program with an error pays for one each.
    if (!anyAt(suspects.keySet())) {
      return List.of();
    }
    CallGraph calls = new CallGraph(activity.program);
    return suspects.keySet().stream()
        .filter(node -> anyAt(List.of(node)))
        .limit(MOST_PROBLEMS)
        .map(node -> calls.withChain(describe(node), node))
        .toList();
  }

  private Problem describe(Node node) {
    if (node.op() instanceof Foreign foreign) {
      if (node.is(Conduct.Trait.TAKES_CONSTANTS)) {
        return Message.RULE_CONSTANT.at(node.origin(), foreign.description());
      }
      Heap heap = activity.heap();
      boolean onArrays = Maps.get(suspects, node).stream()
          .allMatch(edge -> edge.from() instanceof Flows.Elements source
              && heap.typeOf(source.location()).isArray()
              && heap.reachOf(node).changed().get(source.location()));
      return (onArrays ? Message.SHARED_ARRAY : Message.OPAQUE_CODE)
          .at(node.origin(), foreign.description());
    }
    return activity.isUntraced(node)
        ? Message.UNSEEN_WRITE.at(node.origin())
        : Message.OPAQUE_CODE.at(node.origin(), "the constructor of a compiled superclass");
  }
}
