package dev.fluxion.processor.rule;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.DeadCode;

/**
 * The operations that tie a rule to its target. Linearisation gives them their meaning, and {@link
 * #erase} then leaves only their values.
 */
public final class Markers {
  /** Whether the program is being compiled for reverse mode. */
  static final Library IS_REVERSE = Library.runtime("RuleCall", "isReverse");

  private Markers() {}

  /** The value of a number, without its derivative. */
  static Value detach(Builder builder, Value number) {
    return builder.apply(MathFunction.DETACH.op(), number);
  }

  /** Zero, with the derivative of a number. A linear function of it has that function's tangent. */
  static Value tangent(Builder builder, Value number) {
    return builder.apply(MathFunction.TANGENT.op(), number);
  }

  /** The value of one number, with the derivative of another. */
  static Value attach(Builder builder, Value value, Value derivative) {
    return builder.apply(MathFunction.ATTACH.op(), value, derivative);
  }

  /** For a program that will not be differentiated again. */
  public static Program erase(Program program, boolean reverse) {
    if (program.procedures().stream().noneMatch(p -> p.body().anyNode(Markers::isMarker))) {
      return program;
    }
    return DeadCode.run(
        program.map(procedure -> new Eraser(procedure, reverse).rewrite(procedure)));
  }

  private static boolean isMarker(Node node) {
    return (node.op() instanceof Library library
            && library.function().filter(MathFunction::isMarker).isPresent())
        || node.is(IS_REVERSE)
        || node.is(Conduct.Trait.TAKES_CONSTANTS)
        || node.is(Routine.APPLY_RULE);
  }

  private static final class Eraser extends Rewriter {
    private final boolean reverse;

    Eraser(Procedure procedure, boolean reverse) {
      super(procedure);
      this.reverse = reverse;
    }

    @Override
    protected void rewrite(Node node) {
      if (!isMarker(node)) {
        super.rewrite(node);
      } else if (node.is(IS_REVERSE)) {
        replace(node.result(), reverse ? Value.TRUE : Value.FALSE);
      } else if (node.is(MathFunction.DETACH.op()) || node.is(MathFunction.ATTACH.op())) {
        replace(node.result(), node.operand(0));
      } else {
        node.results().forEach(result -> replace(result, Value.zero(result.type())));
      }
    }
  }
}
