package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.emit.Code.Precedence;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.schedule.Expression;
import dev.fluxion.processor.schedule.Variable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes expressions, with no more parentheses than a careful reader needs. */
final class ExpressionWriter {
  private static final Expression TRUE = new Expression.Literal(Value.TRUE);
  private static final Expression FALSE = new Expression.Literal(Value.FALSE);

  private final Procedures.Linked program;
  private final GeneratedClass target;
  private final Function<Variable, String> names;
  private final Supplier<NameScope> scope;

  ExpressionWriter(
      Procedures.Linked program,
      GeneratedClass target,
      Function<Variable, String> names,
      Supplier<NameScope> scope) {
    this.program = program;
    this.target = target;
    this.names = names;
    this.scope = scope;
  }

  Code write(Expression expression) {
    if (expression instanceof Expression.Read read) {
      return Code.primary("$L", names.apply(read.variable()));
    } else if (expression instanceof Expression.Literal literal) {
      return Code.literal(literal.constant(), target.pool);
    } else if (expression instanceof Expression.Pop pop) {
      return Code.primary("tape.pop$L()", tapeKind(pop.type())).narrowedTo(pop.type());
    }
    Expression.Apply apply = (Expression.Apply) expression;
    List<Expression> operands = apply.operands();
    if (apply.op() instanceof Primitive op) {
      return primitive(op, apply.type(), operands);
    } else if (apply.op() instanceof Memory op) {
      return memory(op, apply.result(), operands);
    } else if (apply.op() instanceof Library op) {
      return call(op.owner(), op.name(), operands);
    } else if (apply.op() instanceof ObjectOp op) {
      return object(op, operands);
    } else if (apply.op() instanceof Control.Caught) {
      return Code.primary("$T.caught(thrown)", TypeNames.runtime("Classes"));
    } else if (apply.op() == Routine.FIND) {
      return Code.primary(
          "tape.<$T>find($L, $L)",
          TypeNames.of(apply.type()),
          write(operands.get(0)).block(),
          write(operands.get(1)).block());
    } else if (apply.op() instanceof Routine op) {
      return op.needsTape()
          ? Code.primary(
              "tape.$L($L)",
              op.methodName(),
              arguments(
                  op == Routine.REGISTER
                      ? Lists.map(operands, ExpressionWriter::unwidened)
                      : operands))
          : call(op.owner(), op.methodName(), operands);
    } else if (apply.op() instanceof Steering op) {
      return SteeringCode.of(op, apply.result(), Lists.map(operands, this::typed));
    } else if (apply.op() instanceof StripRoutine op) {
      return op.owner()
          .map(owner -> call(owner, op.methodName(), operands))
          .orElseGet(() -> Code.primary(
              "$L.$L($L)",
              receiver(operands),
              op.methodName(),
              arguments(Lists.from(operands, 1))));
    } else if (apply.op() instanceof TensorOp op) {
      return TensorCode.of(op, apply.result(), Lists.map(operands, this::typed));
    } else if (apply.op() instanceof Launch op) {
      return TensorCode.of(op, target.kernels.of(op), Lists.map(operands, this::typed));
    } else if (apply.op() instanceof Foreign op) {
      return template(op.code(), operands);
    } else if (apply.op() instanceof Control.Fork op) {
      return fork(op, operands);
    }
    Procedure callee = program.procedure(((Control.Call) apply.op()).callee());
    return callee.passive()
        ? template(callee.original(), operands)
        : program.call(
            callee.id(),
            "tape",
            Lists.map(operands, operand -> assigned(operand).block()));
  }

  /** Writes an expression where Java converts it as in an assignment, and no overload is at stake. */
  Code assigned(Expression expression) {
    return write(unwidened(expression));
  }

  private static Expression unwidened(Expression expression) {
    return expression instanceof Expression.Apply apply
            && apply.op() instanceof ObjectOp.Cast cast
            && cast.onlyWidens()
        ? unwidened(apply.operands().get(0))
        : expression;
  }

  /** Writes an expression whose value is not used. */
  Code statement(Expression expression) {
    if (expression instanceof Expression.Apply apply
        && apply.op() instanceof Control.Call call
        && program.procedure(call.callee()).passive()) {
      return template(program.procedure(call.callee()).original().uncast(), apply.operands());
    }
    return write(expression);
  }

  /** The opposite of a condition. */
  Code negated(Expression condition) {
    if (condition instanceof Expression.Apply apply && apply.op() instanceof Primitive op) {
      List<Expression> operands = apply.operands();
      if (op == Primitive.NOT) {
        return write(operands.get(0));
      }
      // With a NaN, an ordering and its opposite are both false.
      if (op.isComparison() && !(op.isOrdering() && operands.get(0).type().isFloating())) {
        return binary(op.opposite(), Scalar.BOOLEAN, operands);
      }
    }
    return Code.of(Precedence.UNARY, "!$L", write(condition).atLeast(Precedence.UNARY));
  }

  /** The suffix of the tape's methods for a type. */
  static String tapeKind(Type type) {
    if (!(type instanceof Scalar scalar)) {
      return "Object";
    }
    return Names.capitalised(scalar.promotedWith(scalar).toString());
  }

  private Code primitive(Primitive op, Type type, List<Expression> operands) {
    Expression first = operands.get(0);
    return switch (op) {
      case NOT -> negated(first);
      case NEGATE, COMPLEMENT ->
        Code.of(Precedence.UNARY, "$L$L", op.symbol(), write(first).atLeast(Precedence.PRIMARY));
      case CONVERT ->
        Code.of(
            Precedence.UNARY,
            "($T) $L",
            TypeNames.of(type),
            write(first).atLeast(Precedence.UNARY));
      case TIMES, OVER -> call(ObjectType.runtime("Partials"), op.toString(), operands);
      case SELECT -> select(first, operands.get(1), operands.get(2));
      default -> binary(op, type, operands);
    };
  }

  private Code select(Expression condition, Expression ifTrue, Expression ifFalse) {
    if (ifFalse.equals(FALSE)) {
      return join(write(condition), "&&", write(ifTrue), Precedence.AND);
    } else if (ifTrue.equals(TRUE)) {
      return join(write(condition), "||", write(ifFalse), Precedence.OR);
    } else if (ifTrue.equals(FALSE)) {
      return join(negated(condition), "&&", write(ifFalse), Precedence.AND);
    } else if (ifFalse.equals(TRUE)) {
      return join(negated(condition), "||", write(ifTrue), Precedence.OR);
    }
    return Code.of(
        Precedence.CONDITIONAL,
        "$L$W? $L$W: $L",
        write(condition).atLeast(Precedence.OR),
        typed(ifTrue).atLeast(Precedence.OR),
        typed(ifFalse).block());
  }

  private Code binary(Primitive op, Type type, List<Expression> operands) {
    Expression left = operands.get(0);
    Expression right = operands.get(1);
    if (type == Scalar.BOOLEAN && (op == Primitive.AND || op == Primitive.OR)) {
      return join(
          write(left),
          op.symbol().repeat(2),
          write(right),
          op == Primitive.AND ? Precedence.AND : Precedence.OR);
    }
    if (!type.isFloating()
        && right instanceof Expression.Literal divisor
        && divisor.constant().is(0)
        && (op == Primitive.DIVIDE || op == Primitive.REMAINDER)) {
      target.suppress("divzero");
    }
    Precedence level = switch (op) {
      case ADD, SUBTRACT -> Precedence.ADDITIVE;
      case MULTIPLY, DIVIDE, REMAINDER -> Precedence.MULTIPLICATIVE;
      case EQUAL, NOT_EQUAL -> Precedence.EQUALITY;
      default -> op.isOrdering() ? Precedence.RELATIONAL : Precedence.BITWISE;
    };
    if (level == Precedence.BITWISE) {
      return Code.of(
          level,
          "$L $L $L",
          write(left).atLeast(Precedence.UNARY),
          op.symbol(),
          write(right).atLeast(Precedence.UNARY));
    }
    // Java promotes one operand to the other's type by itself.
    Expression plainRight = withoutWidening(right);
    return join(
        write(plainRight.equals(right) ? withoutWidening(left) : left),
        op.symbol(),
        write(plainRight),
        level);
  }

  private static Expression withoutWidening(Expression expression) {
    return expression instanceof Expression.Apply apply
            && apply.op() == Primitive.CONVERT
            && apply.operands().get(0).type() instanceof Scalar from
            && apply.type() instanceof Scalar to
            && from.promotedWith(to) == to
        ? apply.operands().get(0)
        : expression;
  }

  private static Code join(Code left, String symbol, Code right, Precedence level) {
    return Code.of(level, "$L$W$L $L", left.atLeast(level), symbol, right.above(level));
  }

  private Code memory(Memory op, @Nullable Type type, List<Expression> operands) {
    return switch (op) {
      case NEW -> {
        Type array = Objects.requireNonNull(type).erasure();
        target.mention(array);
        CodeBlock lengths = operands.stream()
            .map(n -> CodeBlock.of("[$L]", write(n).block()))
            .collect(CodeBlock.joining(""));
        yield Code.of(
            Precedence.UNARY,
            "new $T$L$L",
            TypeNames.of(array.leaf()),
            lengths,
            "[]".repeat(array.rank() - operands.size()));
      }
      case LITERAL ->
        Code.of(
            Precedence.UNARY,
            "new $T {$L}",
            TypeNames.of(Objects.requireNonNull(type).erasure()),
            Code.commas(Lists.map(operands, operand -> assigned(operand).block())));
      case LENGTH -> Code.primary("$L.length", receiver(operands));
      case CLONE -> Code.primary("$L.clone()", receiver(operands));
      case LOAD ->
        Code.primary("$L[$L]", receiver(operands), write(operands.get(1)).block());
      case STORE, ACCUMULATE, DEDUCT ->
        Code.of(
            Precedence.CONDITIONAL,
            "$L $L$W$L",
            memory(Memory.LOAD, null, operands).block(),
            op == Memory.STORE ? "=" : op == Memory.ACCUMULATE ? "+=" : "-=",
            assigned(operands.get(2)).block());
      case ARRAYCOPY -> call(ObjectType.of("java.lang", "System"), "arraycopy", operands);
      case COPY_OF -> arrays("copyOf", operands);
      case COPY_OF_RANGE -> arrays("copyOfRange", operands);
      case FILL -> arrays("fill", operands);
      case SORT -> arrays("sort", operands);
    };
  }

  private Code object(ObjectOp op, List<Expression> operands) {
    if (op instanceof ObjectOp.New made) {
      return template(made.code(), operands);
    } else if (op instanceof ObjectOp.Get get) {
      return template(get.field().getter(), operands);
    } else if (op instanceof ObjectOp.Put put) {
      int last = operands.size() - 1;
      return template(
          put.field().setter(),
          Lists.concat(operands.subList(0, last), List.of(unwidened(operands.get(last)))));
    } else if (op instanceof ObjectOp.Accumulate sum) {
      CodeBlock field = template(sum.field().getter(), operands).block();
      return operands.get(1) instanceof Expression.Apply term && term.op() == Primitive.NEGATE
          ? Code.of(
              Precedence.CONDITIONAL,
              "$L -=$W$L",
              field,
              write(term.operands().get(0)).block())
          : Code.of(
              Precedence.CONDITIONAL, "$L +=$W$L", field, write(operands.get(1)).block());
    } else if (op instanceof ObjectOp.Cast cast) {
      return template(cast.code(), operands);
    } else if (op instanceof ObjectOp.Test test) {
      return template(test.code(), operands);
    } else if (op instanceof ObjectOp.Resolve resolve && resolve.of().equals(TensorClass.SHADOWS)) {
      return TensorCode.shadow(Lists.map(operands, this::assigned));
    } else if (op instanceof ObjectOp.Resolve resolve) {
      return Code.primary(
          "$L.of(tape, $L, $L)",
          target.nameOf(resolve.of()),
          assigned(operands.get(0)).block(),
          assigned(operands.get(1)).block());
    }
    return call(ObjectType.of("java.util", "Objects"), "requireNonNull", operands);
  }

  private CodeBlock receiver(List<Expression> operands) {
    return typed(operands.get(0)).atLeast(Precedence.PRIMARY);
  }

  private Code arrays(String name, List<Expression> operands) {
    return call(ObjectType.of("java.util", "Arrays"), name, operands);
  }

  private Code call(ObjectType owner, String name, List<Expression> operands) {
    return Code.primary("$T.$L($L)", TypeNames.of(owner), name, arguments(operands));
  }

  private CodeBlock arguments(List<Expression> operands) {
    return Code.commas(Lists.map(operands, operand -> typed(operand).block()));
  }

  /** Writes a null with its type, for where that picks an overload or a member. */
  Code typed(Expression expression) {
    return expression instanceof Expression.Literal literal
            && literal.constant().isNull()
        ? Code.of(Precedence.UNARY, "($T) null", TypeNames.of(literal.constant().type()))
        : write(expression);
  }

  private Code template(Template template, List<Expression> operands) {
    target.suppress(GeneratedClass.CALL_WARNINGS.toArray(String[]::new));
    target.suppress("cast", "rawtypes", "unchecked");
    return target.fill(template, Lists.map(operands, this::typed));
  }

  private Code fork(Control.Fork fork, List<Expression> operands) {
    NameScope lambda = scope.get().inner();
    String tape = lambda.claim("workerTape");
    String worker =
        lambda.claim(program.procedure(fork.callee()).parameters().get(0).name());
    List<CodeBlock> arguments = Lists.map(operands, operand -> write(operand).block());
    CodeBlock workers = arguments.set(0, CodeBlock.of("$L", worker));
    return Code.primary(
        "$T.$L(tape, $L, ($L, $L) ->$W$L)",
        TypeNames.runtime("Workers"),
        fork.method(),
        workers,
        tape,
        worker,
        program.call(fork.callee(), tape, arguments).block());
  }
}
