package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.schedule.Expression;
import dev.fluxion.processor.schedule.Place;
import dev.fluxion.processor.schedule.Statement;
import dev.fluxion.processor.schedule.Variable;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Writes the statements of one Java method. */
final class BlockWriter {
  private static final Set<Primitive> COMPOUND =
      EnumSet.of(Primitive.ADD, Primitive.SUBTRACT, Primitive.MULTIPLY, Primitive.DIVIDE);

  private final CodeBlock.Builder out = CodeBlock.builder();
  private final Map<Variable, String> names;
  private final Context context;
  private final ExpressionWriter expressions;
  private final Declarations declarations;
  private final List<Statement> body;
  private NameScope scope;

  /**
   * What differs between methods.
   *
   * @param returned the expression for the values that a method returns, if there is one
   * @param partCall the call of one of a long method's parts, if it has any
   * @param places the statements that the table of source lines needs, by their identity
   */
  record Context(
      Procedures.Linked program,
      GeneratedClass target,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned,
      Optional<IntFunction<CodeBlock>> partCall,
      Map<Statement, Place> places) {}

  /**
   * Prepares to write a body.
   *
   * @param outer what to call the variables that are not its locals
   */
  BlockWriter(Context context, List<Statement> body, Map<Variable, String> outer, NameScope scope) {
    this.context = context;
    this.body = body;
    this.scope = scope;
    names = new HashMap<>();
    declarations = new Declarations(body, variable -> !outer.containsKey(variable));
    expressions = new ExpressionWriter(
        context.program(),
        context.target(),
        v -> outer.containsKey(v) ? Maps.get(outer, v) : Maps.get(names, v),
        () -> this.scope);
  }

  CodeBlock write() {
    block(body);
    return out.build();
  }

  private void block(List<Statement> statements) {
    NameScope outer = scope;
    scope = outer.inner();
    boolean quoting = false;
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      if (statement instanceof Statement.Quote && !quoting && i > 1) {
        out.add("\n");
      }
      quoting |= statement instanceof Statement.Quote;
      Place place = context.places().get(statement);
      if (place == null) {
        statement(statement);
      } else {
        context.target().sourceLines.mark(place, out, () -> statement(statement));
      }
    }
    scope = outer;
  }

  private void statement(Statement statement) {
    List<Variable> fresh = declarations.at(statement);
    Variable target = statement.target().filter(fresh::contains).orElse(null);
    fresh.stream().filter(variable -> !variable.equals(target)).forEach(this::declare);
    if (statement instanceof Statement.Quote quote) {
      out.add("// $L\n", Literals.comment(quote.line() + "  " + quote.line().text()));
    } else if (statement instanceof Statement.Assign assign) {
      assign(assign, target != null);
    } else if (statement instanceof Statement.Evaluate evaluate) {
      line("$L", expressions.statement(evaluate.value()).block());
    } else if (statement instanceof Statement.Push push) {
      String kind = push.made() ? "Made" : ExpressionWriter.tapeKind(push.type());
      line("tape.push$L($L)", kind, text(push.value()));
    } else if (statement instanceof Statement.Branch branch) {
      branch(branch);
    } else if (statement instanceof Statement.Count loop) {
      count(loop, target != null);
    } else if (statement instanceof Statement.Repeat loop) {
      nested(CodeBlock.of("while ($L)", text(loop.condition())), loop.body());
      out.add("}\n");
    } else if (statement instanceof Statement.Attempt attempt) {
      nested(CodeBlock.of("try"), attempt.body());
      nested(CodeBlock.of("} catch ($T thrown)", Throwable.class), attempt.handler());
      out.add("}\n");
    } else if (statement instanceof Statement.Locked locked) {
      nested(
          CodeBlock.of("synchronized ($L)", expressions.typed(locked.monitor()).block()),
          locked.body());
      out.add("}\n");
    } else if (statement instanceof Statement.BreakUnless test) {
      out.add(
          "if ($L) {\n$>break;\n$<}\n", expressions.negated(test.condition()).block());
    } else if (statement instanceof Statement.Throw thrown) {
      line("throw $L", expressions.write(thrown.exception()).block());
    } else if (statement instanceof Statement.RunPart part) {
      line("$L", context.partCall().orElseThrow().apply(part.index()));
    } else {
      context
          .returned()
          .apply(Lists.map(statement.expressions(), this::text))
          .ifPresent(value -> line("return $L", value));
    }
  }

  /** Javac cannot see that a part throws, so in a split method every variable starts with a value. */
  private void declare(Variable variable) {
    TypeName type = TypeNames.of(variable.type());
    if (context.partCall().isPresent()) {
      line("$T $L = $L", type, name(variable), Literals.of(Value.zero(variable.type())));
    } else {
      line("$T $L", type, name(variable));
    }
  }

  private String name(Variable variable) {
    context.target().mention(variable.type());
    String name = scope.claim(variable.name());
    names.put(variable, name);
    return name;
  }

  private void assign(Statement.Assign assign, boolean declares) {
    Expression self = new Expression.Read(assign.variable());
    if (declares) {
      CodeBlock value = text(assign.value());
      line("$T $L =$W$L", TypeNames.of(assign.variable().type()), name(assign.variable()), value);
    } else if (assign.value() instanceof Expression.Apply apply
        && apply.op() instanceof Primitive op
        && COMPOUND.contains(op)
        && apply.operands().get(0).equals(self)) {
      Expression operand = apply.operands().get(1);
      if (isStep(op, operand)) {
        line("$L$L", text(self), op.symbol().repeat(2));
      } else {
        line("$L $L=$W$L", text(self), op.symbol(), text(operand));
      }
    } else {
      line("$L =$W$L", text(self), text(assign.value()));
    }
  }

  private static boolean isStep(Primitive op, Expression operand) {
    return (op == Primitive.ADD || op == Primitive.SUBTRACT)
        && operand instanceof Expression.Literal amount
        && amount.constant().is(1)
        && !operand.type().isFloating();
  }

  private void branch(Statement.Branch first) {
    Statement.Branch branch = first;
    String keyword = "if";
    while (true) {
      boolean flipped = branch.then().isEmpty();
      Code condition =
          flipped ? expressions.negated(branch.condition()) : expressions.write(branch.condition());
      nested(
          CodeBlock.of("$L ($L)", keyword, condition.block()),
          flipped ? branch.otherwise() : branch.then());
      List<Statement> rest = flipped ? List.of() : branch.otherwise();
      if (rest.size() == 1
          && rest.get(0) instanceof Statement.Branch next
          && declarations.at(next).isEmpty()) {
        branch = next;
        keyword = "} else if";
        continue;
      }
      if (!rest.isEmpty()) {
        nested(CodeBlock.of("} else"), rest);
      }
      out.add("}\n");
      return;
    }
  }

  private void count(Statement.Count loop, boolean declares) {
    NameScope outer = scope;
    scope = outer.inner();
    if (declares) {
      name(loop.index());
    }
    CodeBlock index = text(new Expression.Read(loop.index()));
    String sign = loop.step() > 0 ? "+" : "-";
    String step =
        Math.abs(loop.step()) == 1 ? sign + sign : " " + sign + "= " + Math.abs(loop.step());
    CodeBlock header = CodeBlock.of(
        "for ($L$L = $L;$W$L $L;$W$L$L)",
        declares ? "int " : "",
        index,
        text(loop.from()),
        index,
        bound(loop),
        index,
        step);
    nested(header, loop.body());
    out.add("}\n");
    scope = outer;
  }

  /** Writes {@code >= 0} for {@code > -1}, and {@code <= n} for {@code < n + 1}. */
  private CodeBlock bound(Statement.Count loop) {
    boolean up = loop.step() > 0;
    Expression bound = loop.to();
    boolean inclusive = true;
    if (!up
        && bound instanceof Expression.Literal literal
        && !literal.constant().is(Integer.MAX_VALUE)) {
      bound = new Expression.Literal(Value.integer(literal.constant().number().intValue() + 1));
    } else if (bound instanceof Expression.Apply apply
        && apply.op() == (up ? Primitive.ADD : Primitive.SUBTRACT)
        && isStep(Primitive.ADD, apply.operands().get(1))) {
      bound = apply.operands().get(0);
    } else {
      inclusive = false;
    }
    return CodeBlock.of(
        "$L$L $L",
        up ? "<" : ">",
        inclusive ? "=" : "",
        expressions.write(bound).atLeast(Code.Precedence.ADDITIVE));
  }

  private void nested(CodeBlock header, List<Statement> statements) {
    out.add("$L {\n$>", header);
    block(statements);
    out.add("$<");
  }

  private CodeBlock text(Expression expression) {
    return expressions.assigned(expression).block();
  }

  private void line(String format, Object... arguments) {
    out.add(format + ";\n", arguments);
  }
}
