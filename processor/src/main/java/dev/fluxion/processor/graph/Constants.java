package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Optional;

/** Evaluates operators on constants exactly as Java does. */
public final class Constants {
  private Constants() {}

  /** The value of a node whose operands are all constants, if it has one and cannot throw. */
  public static Optional<Value> evaluate(Primitive op, List<Value> operands, Type type) {
    Value first = operands.get(0);
    Value last = operands.get(operands.size() - 1);
    if (!(first.type() instanceof Scalar scalar) || op == Primitive.SELECT) {
      return Optional.empty();
    }
    if (op == Primitive.CONVERT) {
      return Optional.of(Value.number(type, first.number()));
    }
    if (scalar == Scalar.BOOLEAN) {
      return Optional.of(truth(logical(op, first.equals(Value.TRUE), last.equals(Value.TRUE))));
    }
    if (op.isComparison()) {
      return Optional.of(truth(compare(op, first, last)));
    }
    Optional<? extends Number> result = scalar.isFloating()
        ? floating(op, first.number().doubleValue(), last.number().doubleValue())
        : integer(op, first.number().longValue(), last.number().longValue(), scalar == Scalar.INT);
    // A double holds enough digits that rounding its result to float gives float's own result.
    return result.map(number -> Value.number(type, number));
  }

  private static Value truth(boolean holds) {
    return holds ? Value.TRUE : Value.FALSE;
  }

  private static boolean logical(Primitive op, boolean a, boolean b) {
    return switch (op) {
      case NOT -> !a;
      case AND -> a && b;
      case OR -> a || b;
      case EQUAL -> a == b;
      default -> a != b;
    };
  }

  private static boolean compare(Primitive op, Value first, Value second) {
    double a = first.number().doubleValue();
    double b = second.number().doubleValue();
    if (!first.type().isFloating()) {
      a = Long.compare(first.number().longValue(), second.number().longValue());
      b = 0;
    }
    return switch (op) {
      case LESS -> a < b;
      case LESS_EQUAL -> a <= b;
      case GREATER -> a > b;
      case GREATER_EQUAL -> a >= b;
      case EQUAL -> a == b;
      default -> a != b;
    };
  }

  private static Optional<Double> floating(Primitive op, double a, double b) {
    return switch (op) {
      case ADD -> Optional.of(a + b);
      case SUBTRACT -> Optional.of(a - b);
      case MULTIPLY -> Optional.of(a * b);
      case DIVIDE -> Optional.of(a / b);
      case REMAINDER -> Optional.of(a % b);
      case NEGATE -> Optional.of(-a);
      default -> Optional.empty();
    };
  }

  private static Optional<Long> integer(Primitive op, long a, long b, boolean narrow) {
    int distance = (int) b & (narrow ? 31 : 63);
    return switch (op) {
      case ADD -> Optional.of(a + b);
      case SUBTRACT -> Optional.of(a - b);
      case MULTIPLY -> Optional.of(a * b);
      case DIVIDE -> b == 0 ? Optional.empty() : Optional.of(a / b);
      case REMAINDER -> b == 0 ? Optional.empty() : Optional.of(a % b);
      case NEGATE -> Optional.of(-a);
      case COMPLEMENT -> Optional.of(~a);
      case AND -> Optional.of(a & b);
      case OR -> Optional.of(a | b);
      case XOR -> Optional.of(a ^ b);
      case SHIFT_LEFT -> Optional.of(a << distance);
      case SHIFT_RIGHT -> Optional.of(a >> distance);
      case UNSIGNED_SHIFT_RIGHT -> Optional.of((narrow ? a & 0xFFFFFFFFL : a) >>> distance);
      default -> Optional.empty();
    };
  }
}
