package dev.fluxion.processor.specialise;

import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;

/** Takes away what only served the linking and the analyses. */
public final class Scaffolding {
  private Scaffolding() {}

  /** Puts each virtual call that can only reach foreign code back in its place. */
  static Program spliceForeignCalls(Program program) {
    return program.map(procedure -> new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (node.op() instanceof Control.Call && isForeignCall(program.callee(node))) {
          Cloner cloner = new Cloner(builder) {
            @Override
            protected void rewrite(Node inner) {
              super.rewrite(inner.withOrigin(node.origin()));
            }
          };
          cloner.replace(program.callee(node).parameters(), node.operands());
          Lists.forEachPair(
              node.results(), cloner.splice(program.callee(node).body()), this::supersede);
        } else {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure));
  }

  private static boolean isForeignCall(Procedure callee) {
    return callee.id().kind() == Procedure.Kind.GLUE
        && callee.body().nodes().stream()
            .allMatch(node -> isGhostCall(node)
                || node.op() instanceof ObjectOp.Cast
                || (node.op() instanceof Foreign && !node.is(Conduct.Trait.UNKNOWN_OVERRIDE)));
  }

  /** Removes the calls of ghosts, and the casts that are only notes. */
  public static Program remove(Program program) {
    return program.map(procedure -> new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (isGhostCall(node)) {
          replace(node.results(), Lists.map(node.results(), result -> Value.zero(result.type())));
        } else if (node.op() instanceof ObjectOp.Cast cast
            && !cast.checked()
            && node.result().type().equals(node.operand(0).type())) {
          supersede(node.result(), node.operand(0));
        } else {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure));
  }

  private static boolean isGhostCall(Node node) {
    return node.op() instanceof Control.Call call && call.callee().kind() == Procedure.Kind.GHOST;
  }
}
