package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a partial derivative the result that the user's code computes anyway, before it or after, as
 * with the sine and the cosine of one angle. The backward sweep then has it stored.
 */
public final class ReuseResults extends Rewriter {
  private record Application(Op function, List<Value> arguments) {
    Application(Node node) {
      this(node.op(), node.operands());
    }
  }

  private ReuseResults(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new ReuseResults(procedure).rewrite(procedure));
  }

  @Override
  public Region rewrite(Region region) {
    Map<Application, Node> users = new HashMap<>();
    for (Node node : Lists.filter(region.nodes(), n -> n.role() == Role.PRIMAL && isCostly(n))) {
      users.putIfAbsent(new Application(node), node);
    }
    Set<Node> nodes = new LinkedHashSet<>();
    for (Node node : region.nodes()) {
      Node same =
          node.role() == Role.DERIVED && isCostly(node) ? users.get(new Application(node)) : null;
      nodes.add(same == null ? node : same);
      if (same != null) {
        replace(node.result(), same.result());
      }
    }
    return super.rewrite(new Region(List.copyOf(nodes), region.yields()));
  }

  private static boolean isCostly(Node node) {
    return node.isPure() && node.isSlowFunction();
  }
}
