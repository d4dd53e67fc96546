package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An expression, whose operands are evaluated from left to right. */
public sealed interface Expression {

  /** The type of its value. */
  Type type();

  default List<Expression> operands() {
    return List.of();
  }

  record Read(Variable variable) implements Expression {
    @Override
    public Type type() {
      return variable.type();
    }
  }

  record Literal(Value constant) implements Expression {
    @Override
    public Type type() {
      return constant.type();
    }
  }

  /**
   * An operation of the graph. {@link Primitive#SELECT} and the logical operators evaluate only the
   * operands that they need.
   *
   * @param result null if it has no value
   */
  record Apply(Op op, @Nullable Type result, List<Expression> operands) implements Expression {
    @Override
    public Type type() {
      return Objects.requireNonNull(result);
    }
  }

  /** Takes the top entry off the tape. */
  record Pop(Type type) implements Expression {}

  /** Visits every variable that this reads. */
  default void forEachVariable(Consumer<Variable> visitor) {
    if (this instanceof Read read) {
      visitor.accept(read.variable());
    }
    operands().forEach(operand -> operand.forEachVariable(visitor));
  }
}
