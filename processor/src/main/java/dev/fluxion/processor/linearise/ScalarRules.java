package dev.fluxion.processor.linearise;

import static dev.fluxion.processor.graph.MathFunction.COS;
import static dev.fluxion.processor.graph.MathFunction.COSH;
import static dev.fluxion.processor.graph.MathFunction.EXP;
import static dev.fluxion.processor.graph.MathFunction.LOG;
import static dev.fluxion.processor.graph.MathFunction.RINT;
import static dev.fluxion.processor.graph.MathFunction.SIGNUM;
import static dev.fluxion.processor.graph.MathFunction.SIN;
import static dev.fluxion.processor.graph.MathFunction.SINH;
import static dev.fluxion.processor.graph.MathFunction.SQRT;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;

/**
 * The one derivative rule for each operation on numbers. Reverse mode uses the same rules, through
 * transposition.
 *
 * <p>In the tables, {@code x} and {@code y} are the operands, {@code dx} and {@code dy} their
 * tangents, and {@code value} is the result. A tangent that is a constant is zero.
 */
final class ScalarRules {
  private final Builder builder;
  private final Derivatives derivatives;

  ScalarRules(Builder builder, Derivatives derivatives) {
    this.builder = builder;
    this.derivatives = derivatives;
  }

  Value tangent(Node node) {
    if (!(node.op() instanceof Library library)) {
      return operator((Primitive) node.op(), node);
    }
    return library
        .function()
        .map(function -> function(function, node))
        .orElseGet(() -> secondOrder(library.name(), node));
  }

  private Value operator(Primitive op, Node node) {
    Value x = node.operand(0);
    Value y = node.lastOperand();
    Value dx = derivatives.of(x);
    Value dy = derivatives.of(y);
    Value value = node.result();
    return switch (op) {
      case ADD -> plus(dx, dy);
      case SUBTRACT -> minus(dx, dy);
      case NEGATE -> negate(dx);
      case MULTIPLY -> x.equals(y) ? scale(twice(x), dx) : plus(scale(y, dx), scale(x, dy));
      case TIMES -> plus(times(y, dx), times(x, dy));
      case DIVIDE, OVER ->
        x.is(1) ? negate(times(value, times(value, dy))) : over(minus(dx, times(value, dy)), y);
      case REMAINDER -> minus(dx, times(quotient(x, y, value), dy));
      case CONVERT ->
        dx.isConstant() ? Value.zero(value.type()) : derivatives.linear(op, value.type(), dx);
      case SELECT -> select(x, derivatives.of(node.operand(1)), dy);
      default -> throw new IllegalStateException("no rule for " + node);
    };
  }

  private Value function(MathFunction function, Node node) {
    Value x = node.operand(0);
    Value y = node.operand(Math.min(1, node.operands().size() - 1));
    Value z = node.lastOperand();
    Value dx = derivatives.of(x);
    Value dy = derivatives.of(y);
    Value dz = derivatives.of(z);
    Value value = node.result();
    Value one = Value.number(value.type(), 1);
    return switch (function) {
      case CEIL, DETACH, FLOOR, RINT, SIGNUM, STOP, ULP -> Value.zero(value.type());
      case NEXT_AFTER, NEXT_DOWN, NEXT_UP, SHORTEN, TANGENT -> dx;
      case ATTACH -> dy;
      case SUM -> plus(dx, dy);
      case FMA -> plus(plus(times(y, dx), times(x, dy)), dz);
      case SCALB -> dx.isConstant() ? dx : derivatives.linear(node.op(), dx.type(), dx, y);
      case TO_DEGREES -> scale(number(Math.toDegrees(1)), dx);
      case TO_RADIANS -> scale(number(Math.toRadians(1)), dx);
      case IEEE_REMAINDER -> minus(dx, times(quotient(x, y, value), dy));

      case ABS -> times(call(SIGNUM, x), dx);
      case COPY_SIGN -> times(builder.multiply(call(SIGNUM, x), call(SIGNUM, value)), dx);
      case MAX -> select(less(x, y), dy, dx);
      case MIN -> select(less(y, x), dy, dx);
      case CLAMP -> select(less(x, y), dy, select(less(z, x), dz, dx));

      case SQRT -> over(dx, twice(value));
      case CBRT -> over(dx, builder.multiply(number(3), square(value)));
      case HYPOT ->
        plus(times(partial("hypot", x, y, value), dx), times(partial("hypot", y, x, value), dy));
      case POW ->
        plus(times(powerSlope(x, y, value), dx), times(partial("powExponent", x, y, value), dy));
      case EXP -> times(value, dx);
      case EXPM1 -> times(call(EXP, x), dx);
      case LOG -> over(dx, x);
      case LOG10 -> over(scale(number(1 / StrictMath.log(10)), dx), x);
      case LOG1P -> over(dx, builder.add(one, x));

      case SIN -> times(call(COS, x), dx);
      case COS -> negate(times(call(SIN, x), dx));
      case TAN -> times(builder.add(one, square(value)), dx);
      case ASIN -> over(dx, cathetus(x));
      case ACOS -> negate(over(dx, cathetus(x)));
      case ATAN -> times(partial("atan", x), dx);
      case ATAN2 -> minus(times(partial("atan2", x, y), dx), times(partial("atan2", y, x), dy));
      case SINH -> times(call(COSH, x), dx);
      case COSH -> times(call(SINH, x), dx);
      case TANH -> times(partial("tanh", x, value), dx);
    };
  }

  /** The rules for the runtime's partial derivatives. The function's own value, which some take last, is only a short cut. */
  private Value secondOrder(String name, Node node) {
    Value x = node.operand(0);
    Value y = node.operand(Math.min(1, node.operands().size() - 1));
    Value dx = derivatives.of(x);
    Value dy = derivatives.of(y);
    Value p = node.result();
    return switch (name) {
      case "atan" -> negate(times(product(product(twice(x), p), p), dx));
      case "tanh" -> negate(times(builder.multiply(twice(y), p), dx));
      case "powBase" ->
        plus(times(product(y, lowered("powBase", x, y)), dx), times(mixedPower(x, y), dy));
      case "powExponent" -> plus(times(mixedPower(x, y), dx), times(product(p, call(LOG, x)), dy));
      case "atan2" -> {
        Value q = partial("atan2", y, x);
        yield minus(
            times(builder.subtract(square(q), square(p)), dy),
            times(builder.multiply(twice(p), q), dx));
      }
      case "hypot" -> {
        Value q = partial("hypot", y, x, node.lastOperand());
        yield times(
            builder.apply(Primitive.OVER, q, node.lastOperand()),
            minus(times(q, dx), times(p, dy)));
      }
      default -> throw new IllegalStateException("no rule for " + node);
    };
  }

  // Partial derivatives: ordinary numbers.

  /** The derivative of {@code pow(x, y)} by both. */
  private Value mixedPower(Value x, Value y) {
    Value power = builder.apply(MathFunction.POW.op(), x, builder.subtract(y, number(1)));
    return builder.add(power, product(y, lowered("powExponent", x, y)));
  }

  /** A partial derivative of {@code pow(x, y - 1)}. */
  private Value lowered(String name, Value x, Value y) {
    Value exponent = builder.subtract(y, number(1));
    return partial(name, x, exponent, builder.apply(MathFunction.POW.op(), x, exponent));
  }

  private Value product(Value a, Value b) {
    return builder.apply(Primitive.TIMES, a, b);
  }

  private Value powerSlope(Value base, Value exponent, Value value) {
    return exponent.is(2) ? twice(base) : partial("powBase", base, exponent, value);
  }

  /** The whole number of times that {@code y} was taken from {@code x} to leave a remainder. */
  private Value quotient(Value x, Value y, Value remainder) {
    Value ratio = builder.apply(Primitive.DIVIDE, builder.subtract(x, remainder), y);
    return builder.convert(call(RINT, builder.convert(ratio, Scalar.DOUBLE)), x.type());
  }

  /** The root of {@code 1 - x * x}, without its cancellation near 1. */
  private Value cathetus(Value x) {
    return call(SQRT, builder.multiply(builder.subtract(number(1), x), builder.add(number(1), x)));
  }

  private Value twice(Value x) {
    return builder.multiply(Value.number(x.type(), 2), x);
  }

  private Value square(Value x) {
    return builder.multiply(x, x);
  }

  private Value less(Value x, Value y) {
    return builder.compare(Primitive.LESS, x, y);
  }

  private Value call(MathFunction function, Value x) {
    return builder.apply(function.op(), x);
  }

  private Value partial(String name, Value... arguments) {
    return builder.apply(Library.runtime("Partials", name), arguments);
  }

  private static Value number(double number) {
    return Value.number(Scalar.DOUBLE, number);
  }

  // Linear operations on tangents.

  private Value plus(Value a, Value b) {
    return a.isConstant()
        ? b
        : b.isConstant() ? a : derivatives.linear(Primitive.ADD, a.type(), a, b);
  }

  private Value minus(Value a, Value b) {
    return a.isConstant()
        ? negate(b)
        : b.isConstant() ? a : derivatives.linear(Primitive.SUBTRACT, a.type(), a, b);
  }

  private Value negate(Value tangent) {
    return tangent.isConstant()
        ? tangent
        : derivatives.linear(Primitive.NEGATE, tangent.type(), tangent);
  }

  private Value scale(Value factor, Value tangent) {
    return tangent.isConstant()
        ? tangent
        : derivatives.linear(Primitive.MULTIPLY, tangent.type(), factor, tangent);
  }

  /** Like {@link #scale}, for a partial derivative that may be infinite or NaN. */
  private Value times(Value partial, Value tangent) {
    return tangent.isConstant()
        ? tangent
        : derivatives.linear(Primitive.TIMES, tangent.type(), partial, tangent);
  }

  private Value over(Value tangent, Value divisor) {
    return tangent.isConstant()
        ? tangent
        : derivatives.linear(Primitive.OVER, tangent.type(), tangent, divisor);
  }

  private Value select(Value condition, Value ifTrue, Value ifFalse) {
    return ifTrue.isConstant() && ifFalse.isConstant()
        ? ifTrue
        : derivatives.linear(Primitive.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
  }
}
