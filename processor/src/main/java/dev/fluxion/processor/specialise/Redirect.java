package dev.fluxion.processor.specialise;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Rewriter;
import java.util.function.UnaryOperator;

/** Points a function's calls at other functions. */
final class Redirect extends Rewriter {
  private final UnaryOperator<Procedure.Id> targets;

  private Redirect(Procedure procedure, UnaryOperator<Procedure.Id> targets) {
    super(procedure);
    this.targets = targets;
  }

  static Procedure calls(Procedure procedure, UnaryOperator<Procedure.Id> targets) {
    return new Redirect(procedure, targets).rewrite(procedure);
  }

  @Override
  protected void rewrite(Node node) {
    super.rewrite(
        node.op() instanceof Control.Call call
            ? node.withOp(new Control.Call(targets.apply(call.callee())))
            : node);
  }
}
