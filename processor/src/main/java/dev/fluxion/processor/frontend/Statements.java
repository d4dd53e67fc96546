package dev.fluxion.processor.frontend;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Traces statements.
 *
 * <p>The graph has no jumps. A jump sets a flag, and whatever it would skip runs under a branch on
 * that flag.
 */
final class Statements {
  /** Beyond this many early exits, the rest of a block is guarded and not nested any deeper. */
  private static final int DEEPEST_NESTING = 8;

  private final MethodTrace trace;
  private int nesting;

  Statements(MethodTrace trace) {
    this.trace = trace;
  }

  void trace(StatementTree statement) {
    trace.within(statement, () -> dispatch(statement));
  }

  private void dispatch(StatementTree tree) {
    switch (tree.getKind()) {
      case BLOCK -> block(((BlockTree) tree).getStatements());
      case VARIABLE -> {
        LoopMarks.refuseOn(trace, (VariableTree) tree);
        declare((VariableTree) tree, true);
      }
      case EXPRESSION_STATEMENT ->
        trace.expressions.discard(((ExpressionStatementTree) tree).getExpression());
      case IF -> branch((IfTree) tree, () -> {}, () -> {});
      case FOR_LOOP -> trace.loops.basicFor((ForLoopTree) tree);
      case ENHANCED_FOR_LOOP -> trace.loops.forEach((EnhancedForLoopTree) tree);
      case WHILE_LOOP -> trace.loops.whileLoop((WhileLoopTree) tree);
      case DO_WHILE_LOOP -> trace.loops.doWhile((DoWhileLoopTree) tree);
      case SWITCH -> trace.switches.statement((SwitchTree) tree);
      case LABELED_STATEMENT -> {
        trace(((LabeledStatementTree) tree).getStatement());
        trace.bindings.remove(new Slot.Jump(tree, false));
      }
      case BREAK, CONTINUE -> jump(tree, null);
      case RETURN -> jump(tree, ((ReturnTree) tree).getExpression());
      case YIELD -> jump(tree, ((YieldTree) tree).getValue());
      case THROW -> trace.builder.effect(Control.THROW, thrown(((ThrowTree) tree).getExpression()));
      case ASSERT -> assertion((AssertTree) tree);
      case EMPTY_STATEMENT, CLASS, RECORD, ENUM, INTERFACE -> {}
      case TRY -> trace.attempts.statement((TryTree) tree);
      case SYNCHRONIZED -> trace.attempts.synchronised((SynchronizedTree) tree);
      default -> throw new Untraceable("a statement of a newer Java");
    }
  }

  private Value thrown(ExpressionTree tree) {
    Value exception = trace.expressions.trace(tree);
    if (!(tree instanceof NewClassTree)) {
      trace.builder.effect(ObjectOp.REQUIRE_NON_NULL, exception);
    }
    return exception.isNull() ? Value.zero(ObjectType.THROWABLE) : exception;
  }

  /** Declares a variable. A loop's own is {@code named} only within the loop, not where it starts. */
  void declare(VariableTree tree, boolean named) {
    VariableElement variable = (VariableElement) trace.javac.elementOf(tree);
    if (variable.getKind().isField()) {
      trace.places.initialise(tree, variable);
      return;
    }
    if (trace.tracer.models.isStream(variable.asType())
        && new HeldStreams(trace.tracer, trace.root()).holdsModel(tree)) {
      trace.bindings.set(
          new Slot.Local(variable),
          new Pipelines(trace)
              .heldSource(tree.getInitializer())
              .suggestName(Syntax.name(variable)));
      return;
    }
    Value zero = Value.zero(trace.types.erasure(variable.asType()));
    // Bound first, as its own initialiser may assign it.
    trace.bindings.set(new Slot.Local(variable), zero);
    if (tree.getInitializer() != null) {
      Value value = trace.expressions.trace(tree.getInitializer(), zero.type());
      trace.bindings.set(
          new Slot.Local(variable), named ? value.suggestName(Syntax.name(variable)) : value);
    }
  }

  /** Forgets the variables that some statements declare, at the end of their scope. */
  void release(List<? extends StatementTree> statements) {
    for (StatementTree statement : statements) {
      if (statement instanceof VariableTree) {
        trace.bindings.remove(new Slot.Local((VariableElement) trace.javac.elementOf(statement)));
      }
    }
  }

  private void block(List<? extends StatementTree> statements) {
    sequence(statements);
    release(statements);
  }

  /** Traces statements in order, each only on the paths where no earlier one has jumped. */
  void sequence(List<? extends StatementTree> statements) {
    Set<Slot.Jump> possible = new LinkedHashSet<>();
    int start = 0;
    while (start < statements.size()) {
      int last = start;
      while (last < statements.size() - 1
          && trace.jumps.leaving(statements.get(last)).isEmpty()) {
        last++;
      }
      List<? extends StatementTree> plain = statements.subList(start, last);
      StatementTree jumping = statements.get(last);
      List<? extends StatementTree> rest = Lists.from(statements, last + 1);
      boolean nests = !rest.isEmpty() && nesting < DEEPEST_NESTING && isEarlyExit(jumping);
      unless(possible, () -> {
        plain.forEach(this::trace);
        if (nests) {
          earlyExit((IfTree) jumping, rest);
        } else {
          trace(jumping);
        }
      });
      possible.addAll(trace.jumps.leaving(jumping));
      start = nests ? statements.size() : last + 1;
    }
  }

  /** Whether one arm of a branch always jumps and the other never does. */
  private boolean isEarlyExit(StatementTree tree) {
    if (!(tree instanceof IfTree branch)) {
      return false;
    }
    StatementTree then = branch.getThenStatement();
    StatementTree otherwise = branch.getElseStatement();
    if (trace.jumps.neverCompletes(then)) {
      return otherwise == null || trace.jumps.leaving(otherwise).isEmpty();
    }
    return otherwise != null
        && trace.jumps.neverCompletes(otherwise)
        && trace.jumps.leaving(then).isEmpty();
  }

  /** Moves what follows an early exit into the arm that goes on, which needs no flag. */
  private void earlyExit(IfTree tree, List<? extends StatementTree> rest) {
    Runnable goOn = () -> sequence(rest);
    Runnable stop = () -> {};
    boolean thenExits = trace.jumps.neverCompletes(tree.getThenStatement());
    nesting++;
    trace.within(tree, () -> branch(tree, thenExits ? stop : goOn, thenExits ? goOn : stop));
    nesting--;
  }

  private void branch(IfTree tree, Runnable afterThen, Runnable afterElse) {
    trace.branch(
        trace.expressions.condition(tree.getCondition()),
        () -> {
          trace(tree.getThenStatement());
          afterThen.run();
        },
        () -> {
          if (tree.getElseStatement() != null) {
            trace(tree.getElseStatement());
          }
          afterElse.run();
        });
  }

  /** Runs an action on the paths where none of some jumps has been taken. */
  void unless(Collection<Slot.Jump> jumps, Runnable action) {
    if (jumps.isEmpty()) {
      action.run();
    } else {
      trace.branch(noneTaken(jumps), action, () -> {});
    }
  }

  Value noneTaken(Collection<Slot.Jump> jumps) {
    return jumps.stream()
        .map(jump -> trace.builder.not(trace.bindings.get(jump, Scalar.BOOLEAN)))
        .reduce((left, right) -> trace.builder.apply(Primitive.AND, left, right))
        .orElse(Value.TRUE);
  }

  private void jump(Tree tree, @Nullable ExpressionTree outcome) {
    Slot.Jump jump = trace.jumps.takenBy(tree).orElseThrow();
    if (outcome != null) {
      setOutcome(jump.target(), outcome);
    }
    trace.bindings.set(jump, Value.TRUE);
  }

  void setOutcome(Tree target, ExpressionTree outcome) {
    Type type = trace.outcomeType(target).orElseThrow();
    trace.bindings.set(new Slot.Outcome(target), trace.expressions.trace(outcome, type));
  }

  private void assertion(AssertTree tree) {
    TypeElement outermost = Syntax.topLevelClass(trace.owner);
    List<Template.Part> status = Template.parts(
        trace.tracer.bridges.classObject(outermost.asType()), ".desiredAssertionStatus()");
    Template code = Template.of(
        Template.Form.PRIMARY, new Template.Cached("assertions", Scalar.BOOLEAN, status));
    Conduct conduct = Conduct.of(Conduct.Trait.REPEATABLE);
    Runnable fail = () -> trace.throwNew(
        "AssertionError",
        Stream.ofNullable(tree.getDetail()).map(trace.expressions::trace).toList());
    trace.branch(
        trace.foreign(code, conduct, "assert", Scalar.BOOLEAN, List.of()),
        () -> trace.branch(trace.expressions.condition(tree.getCondition()), () -> {}, fail),
        () -> {});
  }
}
