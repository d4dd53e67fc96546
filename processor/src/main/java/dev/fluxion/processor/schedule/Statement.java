package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A statement. Variables are not declared: an emitter puts each in the narrowest scope. */
public sealed interface Statement {

  /** The expressions that are its own, and not those of a block within it. */
  default List<Expression> expressions() {
    return List.of();
  }

  default List<List<Statement>> blocks() {
    return List.of();
  }

  /** The variable that it assigns. */
  default Optional<Variable> target() {
    return Optional.empty();
  }

  /** Whether Java's rules let the next statement be reached. */
  default boolean completes() {
    return true;
  }

  /** A comment that quotes the source of the statements after it. */
  record Quote(Origin.Line line) implements Statement {}

  record Assign(Variable variable, Expression value) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(value);
    }

    @Override
    public Optional<Variable> target() {
      return Optional.of(variable);
    }
  }

  record Evaluate(Expression value) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(value);
    }
  }

  /**
   * Puts an entry on the tape.
   *
   * @param made whether it may be one of many arrays or objects that only the tape keeps alive
   */
  record Push(Type type, Expression value, boolean made) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(value);
    }
  }

  record Branch(Expression condition, List<Statement> then, List<Statement> otherwise)
      implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(then, otherwise);
    }

    @Override
    public boolean completes() {
      return Statement.completes(then) || Statement.completes(otherwise);
    }
  }

  /** Runs its handler if its body throws. */
  record Attempt(List<Statement> body, List<Statement> handler) implements Statement {
    @Override
    public List<List<Statement>> blocks() {
      return List.of(body, handler);
    }
  }

  record Locked(Expression monitor, List<Statement> body) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(monitor);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public boolean completes() {
      return Statement.completes(body);
    }
  }

  /** Counts from one bound towards another, which is exclusive and is evaluated each time. */
  record Count(Variable index, Expression from, Expression to, int step, List<Statement> body)
      implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(from, to);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public Optional<Variable> target() {
      return Optional.of(index);
    }
  }

  record Repeat(Expression condition, List<Statement> body) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public boolean completes() {
      return !condition.equals(new Expression.Literal(Value.TRUE))
          || body.stream().anyMatch(BreakUnless.class::isInstance);
    }
  }

  /** Leaves the {@link Repeat} whose body it stands directly in, unless a condition holds. */
  record BreakUnless(Expression condition) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }
  }

  /** Ends a method. Only a program's entry returns more than one value. */
  record Return(List<Expression> expressions) implements Statement {
    @Override
    public boolean completes() {
      return false;
    }
  }

  record Throw(Expression exception) implements Statement {
    @Override
    public List<Expression> expressions() {
      return List.of(exception);
    }

    @Override
    public boolean completes() {
      return false;
    }
  }

  /** Runs one of the {@linkplain Method#parts parts} of a long method. */
  record RunPart(int index) implements Statement {}

  static boolean completes(List<Statement> block) {
    return block.isEmpty() || block.get(block.size() - 1).completes();
  }

  /** Visits every use of a variable at any depth. */
  default void forEachVariable(Consumer<Variable> visitor) {
    expressions().forEach(expression -> expression.forEachVariable(visitor));
    target().ifPresent(visitor);
    blocks().forEach(block -> block.forEach(statement -> statement.forEachVariable(visitor)));
  }
}
