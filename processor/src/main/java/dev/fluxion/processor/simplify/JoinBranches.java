package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Joins two branches on one condition, where the second follows the first at once. That pays if the
 * first only picks values for the second, or if it saves values for it, which then need no tape.
 */
public final class JoinBranches extends Rewriter {
  private JoinBranches(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new JoinBranches(procedure).rewrite(procedure));
  }

  @Override
  public Region rewrite(Region region) {
    List<Node> nodes = new ArrayList<>();
    // The last branch, while nothing has followed it that needs it or must stay behind it.
    Node open = null;
    for (Node node : region.nodes()) {
      if (open != null && belongTogether(open, node)) {
        nodes.add(join(open, node));
        open = null;
      } else if (open != null
          && node.isPure()
          && Collections.disjoint(node.operands(), open.results())) {
        nodes.add(node);
      } else {
        Optional.ofNullable(open).ifPresent(nodes::add);
        open = node.is(Control.IF) ? node : null;
        if (open == null) {
          nodes.add(node);
        }
      }
    }
    Optional.ofNullable(open).ifPresent(nodes::add);
    return super.rewrite(new Region(nodes, region.yields()));
  }

  private static boolean belongTogether(Node first, Node second) {
    return second.is(Control.IF)
        && first.operand(0).equals(second.operand(0))
        && first.regions().stream().noneMatch(Region::alwaysThrows)
        && (picksFor(first, second)
            || IntStream.range(0, 2)
                .anyMatch(i -> !handovers(first.region(i), second.region(i)).isEmpty()));
  }

  private static boolean picksFor(Node first, Node second) {
    return first.regions().stream()
            .allMatch(arm -> arm.nodes().stream().allMatch(Node::isRepeatable))
        && !Collections.disjoint(first.results(), second.captured());
  }

  /** Each save in one arm, and the restore of the same record in another. */
  private static Map<Node, Node> handovers(Region first, Region second) {
    Map<Node, Node> pairs = new HashMap<>();
    for (Node save : Lists.filter(first.nodes(), node -> node.op() instanceof Op.Save)) {
      Op restore = new Op.Restore(((Op.Save) save.op()).record());
      second.nodes().stream()
          .filter(node -> node.is(restore))
          .forEach(node -> pairs.put(save, node));
    }
    return pairs;
  }

  private Node join(Node first, Node second) {
    List<Region> arms = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Region forward = first.region(i);
      Region backward = second.region(i);
      Map<Node, Node> handovers = handovers(forward, backward);
      Rewriter substitution = new Rewriter(builder);
      substitution.replace(first.results(), forward.yields());
      handovers.forEach(
          (save, restore) -> substitution.replace(restore.results(), save.operands()));
      Region rest = substitution.rewrite(new Region(
          Lists.filter(backward.nodes(), n -> !handovers.containsValue(n)), backward.yields()));
      arms.add(new Region(
          Lists.concat(Lists.filter(forward.nodes(), n -> !handovers.containsKey(n)), rest.nodes()),
          Lists.concat(forward.yields(), rest.yields())));
    }
    return first.withRegions(arms).withResults(Lists.concat(first.results(), second.results()));
  }
}
