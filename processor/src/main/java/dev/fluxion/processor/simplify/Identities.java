package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Constants;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Algebra on single nodes. The user's floating-point arithmetic must keep its bits, so the rules
 * that could change the sign of a zero or a NaN apply only to derived nodes.
 */
final class Identities {
  private final Function<Value, Optional<Node>> definitions;
  private final BiFunction<Op, List<Value>, Value> make;

  /**
   * Makes the rules for one function.
   *
   * @param make gives the simplified result of an operation whose type is its first operand's
   */
  Identities(Function<Value, Optional<Node>> definitions, BiFunction<Op, List<Value>, Value> make) {
    this.definitions = definitions;
    this.make = make;
  }

  /** A simpler way to get a primitive node's result. */
  Optional<Value> simplify(Primitive op, Node node) {
    List<Value> operands = node.operands();
    Type type = node.result().type();
    if (operands.stream().allMatch(Value::isConstant)) {
      Optional<Value> folded = Constants.evaluate(op, operands, type);
      if (folded.isPresent()) {
        return folded;
      }
    }
    Value a = operands.get(0);
    Value b = node.lastOperand();
    if (op == Primitive.SELECT) {
      return select(a, operands.get(1), b);
    } else if (type == Scalar.BOOLEAN) {
      return logical(op, a, b);
    } else if (!type.isFloating()) {
      return arithmetic(op, a, b).or(() -> offsets(op, a, b));
    }
    return node.role() == Role.PRIMAL
        ? Optional.empty()
        : arithmetic(op, a, b).or(() -> signs(op, a, b)).or(() -> strongZeros(op, a, b));
  }

  Optional<Value> select(Value condition, Value ifTrue, Value ifFalse) {
    if (condition.isConstant() || ifTrue.equals(ifFalse)) {
      return Optional.of(condition.equals(Value.FALSE) ? ifFalse : ifTrue);
    } else if (ifTrue.equals(Value.TRUE) && ifFalse.equals(Value.FALSE)) {
      return Optional.of(condition);
    } else if (ifTrue.equals(Value.FALSE) && ifFalse.equals(Value.TRUE)) {
      return made(Primitive.NOT, condition);
    }
    return Optional.empty();
  }

  private Optional<Value> logical(Primitive op, Value a, Value b) {
    if (op == Primitive.NOT) {
      return operandOf(Primitive.NOT, a);
    }
    if ((op == Primitive.AND || op == Primitive.OR) && (a.isConstant() || b.isConstant())) {
      Value neutral = op == Primitive.AND ? Value.TRUE : Value.FALSE;
      return Optional.of(a.equals(neutral) ? b : b.equals(neutral) || a.isConstant() ? a : b);
    }
    return Optional.empty();
  }

  private Optional<Value> arithmetic(Primitive op, Value a, Value b) {
    return switch (op) {
      case ADD ->
        a.isConstantZero()
            ? Optional.of(b)
            : b.isConstantZero() ? Optional.of(a) : Optional.empty();
      case SUBTRACT ->
        b.isConstantZero()
            ? Optional.of(a)
            : a.isConstantZero() ? made(Primitive.NEGATE, b) : Optional.empty();
      case MULTIPLY, TIMES -> scaled(a, b).or(() -> scaled(b, a));
      case DIVIDE, OVER -> b.is(1) ? Optional.of(a) : Optional.empty();
      case NEGATE -> operandOf(Primitive.NEGATE, a);
      default -> Optional.empty();
    };
  }

  private Optional<Value> scaled(Value factor, Value value) {
    if (factor.is(1) || factor.isConstantZero()) {
      return Optional.of(factor.is(1) ? value : factor);
    }
    return factor.is(-1) ? made(Primitive.NEGATE, value) : Optional.empty();
  }

  /** Merges the constants of {@code (x + 1) - 2}, and cancels {@code (x + y) - y}. */
  private Optional<Value> offsets(Primitive op, Value a, Value b) {
    if (op != Primitive.ADD && op != Primitive.SUBTRACT) {
      return Optional.empty();
    }
    Node inner = definitions
        .apply(a)
        .filter(n -> n.is(Primitive.ADD) || n.is(Primitive.SUBTRACT))
        .orElse(null);
    if (inner != null && inner.operand(1).equals(b) && !inner.is(op)) {
      return Optional.of(inner.operand(0));
    }
    if (inner != null
        && inner.is(Primitive.ADD)
        && op == Primitive.SUBTRACT
        && inner.operand(0).equals(b)) {
      return Optional.of(inner.operand(1));
    }
    if (!b.isConstant()) {
      return op == Primitive.SUBTRACT && a.equals(b)
          ? Optional.of(Value.zero(a.type()))
          : signs(op, a, b);
    }
    long offset = op == Primitive.ADD ? b.number().longValue() : -b.number().longValue();
    Value base = a;
    // A variable's own step stays as it is, so that its loop can be counted.
    if (inner != null && inner.operand(1).isConstant() && a.name().isEmpty()) {
      offset += inner.operand(1).number().longValue() * (inner.is(Primitive.ADD) ? 1 : -1);
      base = inner.operand(0);
    }
    Primitive direction = offset < 0 ? Primitive.SUBTRACT : Primitive.ADD;
    boolean changed = !base.equals(a) || direction != op;
    return changed && offset >= -Integer.MAX_VALUE && offset <= Integer.MAX_VALUE
        ? made(direction, base, Value.number(a.type(), Math.abs(offset)))
        : Optional.empty();
  }

  /** Moves negations outwards, until a sum absorbs them. */
  private Optional<Value> signs(Primitive op, Value a, Value b) {
    Optional<Value> minusA = anonymousNegation(a);
    Optional<Value> minusB = anonymousNegation(b);
    return switch (op) {
      case ADD ->
        minusB
            .flatMap(x -> made(Primitive.SUBTRACT, a, x))
            .or(() -> minusA.flatMap(x -> made(Primitive.SUBTRACT, b, x)));
      case SUBTRACT -> minusB.flatMap(x -> made(Primitive.ADD, a, x));
      case MULTIPLY, TIMES, DIVIDE, OVER ->
        minusA
            .flatMap(x -> made(op, x, b))
            .or(() -> minusB.flatMap(x -> made(op, a, x)))
            .flatMap(x -> made(Primitive.NEGATE, x));
      default -> Optional.empty();
    };
  }

  private Optional<Value> anonymousNegation(Value value) {
    return value.name().isEmpty() ? operandOf(Primitive.NEGATE, value) : Optional.empty();
  }

  /** Next to a finite constant, a zero needs no protection. */
  private Optional<Value> strongZeros(Primitive op, Value a, Value b) {
    if (op == Primitive.TIMES && (isOrdinary(a) || isOrdinary(b))) {
      return made(Primitive.MULTIPLY, a, b);
    } else if (op == Primitive.OVER && a.isConstantZero()) {
      return Optional.of(a);
    }
    return op == Primitive.OVER && (isOrdinary(a) || isOrdinary(b))
        ? made(Primitive.DIVIDE, a, b)
        : Optional.empty();
  }

  private static boolean isOrdinary(Value value) {
    return value.isConstant()
        && !value.isConstantZero()
        && Double.isFinite(value.number().doubleValue());
  }

  private Optional<Value> operandOf(Primitive unary, Value value) {
    return definitions.apply(value).filter(node -> node.is(unary)).map(node -> node.operand(0));
  }

  private Optional<Value> made(Primitive op, Value... operands) {
    return Optional.of(make.apply(op, List.of(operands)));
  }
}
