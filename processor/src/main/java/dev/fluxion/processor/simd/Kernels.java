package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which operations run on SIMD: in a kernel of the runtime, or in a loop that the JIT vectorises. */
final class Kernels {
  private static final Map<Op, StripRoutine> FUNCTIONS = Map.of(
      MathFunction.EXP.op(), StripRoutine.EXP,
      MathFunction.EXPM1.op(), StripRoutine.EXPM1,
      MathFunction.TANH.op(), StripRoutine.TANH,
      MathFunction.LOG.op(), StripRoutine.LOG,
      MathFunction.LOG1P.op(), StripRoutine.LOG1P,
      MathFunction.SIN.op(), StripRoutine.SIN,
      MathFunction.COS.op(), StripRoutine.COS);

  private static final Map<Op, StripRoutine> BRANCHING = Map.of(
      Primitive.TIMES, StripRoutine.TIMES,
      Primitive.OVER, StripRoutine.OVER,
      Primitive.SELECT, StripRoutine.SELECT);

  private static final Set<Op> VECTORISED_BY_JIT = Set.of(
      Primitive.ADD,
      Primitive.SUBTRACT,
      Primitive.MULTIPLY,
      Primitive.DIVIDE,
      Primitive.NEGATE,
      MathFunction.ABS.op(),
      MathFunction.FMA.op(),
      MathFunction.MAX.op(),
      MathFunction.MIN.op(),
      MathFunction.SQRT.op());

  private Kernels() {}

  /** Whether it is one of the slow functions, where lanes gain most. */
  static boolean isFunction(Node node) {
    return FUNCTIONS.containsKey(node.op());
  }

  /** Whether it is cheap on SIMD and cannot throw. */
  static boolean isArithmetic(Node node) {
    return isVectorisedByJit(node) || (!isFunction(node) && of(node).isPresent());
  }

  static boolean isVectorisedByJit(Node node) {
    return VECTORISED_BY_JIT.contains(node.op()) && node.result().type().isFloating();
  }

  static Optional<StripRoutine> of(Node node) {
    return Optional.ofNullable(FUNCTIONS.getOrDefault(node.op(), BRANCHING.get(node.op())))
        .filter(kernel -> node.result().type() == Scalar.DOUBLE);
  }
}
