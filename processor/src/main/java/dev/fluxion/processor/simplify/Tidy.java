package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The last pass, for the reader. It drops the null checks that the next access makes anyway, and
 * repeats each widening cast at its uses, where Java mostly needs none.
 */
public final class Tidy extends Rewriter {
  private final Map<Value, Node> widenings = new HashMap<>();

  private Tidy(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new Tidy(procedure).rewrite(procedure));
  }

  @Override
  public Region rewrite(Region region) {
    return builder.region(() -> widened(splice(withoutNullChecks(region))));
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof ObjectOp.Cast cast
        && cast.onlyWidens()
        && !node.operand(0).isConstant()) {
      node.operand(0).suggestName(node.result().name());
      widenings.put(node.result(), node);
    } else {
      super.rewrite(node.withOperands(widened(node.operands())));
    }
  }

  private List<Value> widened(List<Value> values) {
    return Lists.map(values, value -> {
      Node cast = widenings.get(value);
      return cast == null
          ? value
          : builder.value(cast.op(), value.type(), widened(cast.operands()));
    });
  }

  private static Region withoutNullChecks(Region region) {
    List<Node> nodes = new ArrayList<>();
    // The last check, while only nodes that can neither throw nor have an effect have followed it.
    int pending = -1;
    for (Node node : region.nodes()) {
      if (pending >= 0
          && node.op() instanceof ObjectOp.Get
          && node.operands().equals(nodes.get(pending).operands())) {
        nodes.remove(pending);
        nodes.add(node.withRole(Role.PRIMAL));
        pending = -1;
      } else {
        pending = node.is(ObjectOp.REQUIRE_NON_NULL) ? nodes.size() : node.isPure() ? pending : -1;
        nodes.add(node);
      }
    }
    return new Region(nodes, region.yields());
  }
}
