package dev.fluxion.processor.frontend;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Traces a fixed-point loop that may end in the middle of an iteration.
 *
 * <p>Its state is a solution only at that place, so an iteration at the solution must start and end there.
 * The exits cut the body into segments, each under a {@link Steering.Guard}. The loop carries the body's own
 * variables and the exit that it took, and what an exit does on its way out comes after the loop.
 */
final class ConvergingLoop {
  private final MethodTrace trace;
  private final ForLoopTree tree;
  private final Supplier<Value> condition;
  private final boolean plainTest;
  private final Slot taken;
  private final List<? extends StatementTree> statements;
  private final List<Segment> segments = new ArrayList<>();
  private final List<ExpressionStatementTree> counting = new ArrayList<>();

  /** What runs between two exits, and the statement that the first of them leaves by. */
  private record Segment(Optional<StatementTree> departure, List<Runnable> steps) {}

  /** A condition that is no {@code plainTest} may do a part of the iteration, and becomes an exit. */
  ConvergingLoop(
      MethodTrace trace, ForLoopTree tree, Supplier<Value> condition, boolean plainTest) {
    this.trace = trace;
    this.tree = tree;
    this.condition = condition;
    this.plainTest = plainTest;
    taken = new Slot.Exit(tree);
    statements = tree.getStatement() instanceof BlockTree block
        ? block.getStatements()
        : List.of(tree.getStatement());
  }

  /** Takes the variables from outside that the loop assigns, with their values on entry. */
  void trace(Map<Slot, Value> outer) {
    divide();
    List<VariableElement> counters = counting.stream()
        .flatMap(step -> new Usage(trace.javac, step).assigned().stream())
        .toList();
    Map<Slot, Value> carried = new LinkedHashMap<>(outer);
    ownVariables().forEach(variable -> carried.put(new Slot.Local(variable), trace.read(variable)));
    counters.forEach(counter -> carried.put(new Slot.Last(counter), trace.read(counter)));
    carried.put(taken, Value.integer(0));
    trace.loops.repeat(
        tree,
        new Control.While(false, Rerun.FIXED_POINT),
        carried,
        () ->
            plainTest ? trace.choose(tree, hasTaken(0), condition, () -> Value.FALSE) : hasTaken(0),
        () -> iteration(counters));
    for (VariableElement counter : counters) {
      trace.bindings.set(
          new Slot.Local(counter), trace.bindings.find(new Slot.Last(counter)).orElseThrow());
    }
    for (int exit = 1; exit < segments.size(); exit++) {
      Value here = hasTaken(exit);
      segments
          .get(exit)
          .departure()
          .ifPresent(way -> trace.branch(here, () -> trace.statements.trace(way), () -> {}));
    }
    carried.keySet().stream()
        .filter(slot -> !outer.containsKey(slot))
        .forEach(trace.bindings::remove);
    trace.bindings.remove(new Slot.Jump(tree, false));
  }

  private void iteration(List<VariableElement> counters) {
    for (int i = 0; i < segments.size(); i++) {
      List<Runnable> steps = segments.get(i).steps();
      trace.branch(guard(i, hasTaken(0)), () -> steps.forEach(Runnable::run), () -> {});
    }
    // Unguarded, a counter stays regular.
    counters.forEach(counter -> trace.bindings.set(new Slot.Last(counter), trace.read(counter)));
    counting.forEach(trace.statements::trace);
  }

  private void divide() {
    segments.add(new Segment(Optional.empty(), new ArrayList<>()));
    if (!plainTest) {
      addExit(tree, () -> trace.builder.not(condition.get()), Optional.empty());
    }
    statements.forEach(this::add);
    for (ExpressionStatementTree update : tree.getUpdate()) {
      if (trace.loops.stepsOwnVariable(tree, update)
          && !trace.typeOf(update.getExpression()).isFloating()) {
        counting.add(update);
      } else {
        add(update);
      }
    }
  }

  private void add(StatementTree statement) {
    if (trace.jumps.leaving(statement).isEmpty()) {
      addStep(() -> trace.statements.trace(statement));
    } else if (statement instanceof IfTree branch && leavesBy(branch.getThenStatement())) {
      addExit(
          branch,
          () -> trace.expressions.condition(branch.getCondition()),
          Optional.of(branch.getThenStatement()));
      Optional.ofNullable(branch.getElseStatement()).ifPresent(this::add);
    } else if (statement instanceof IfTree branch && leavesBy(branch.getElseStatement())) {
      addExit(
          branch,
          () -> trace.builder.not(trace.expressions.condition(branch.getCondition())),
          Optional.of(branch.getElseStatement()));
      add(branch.getThenStatement());
    } else {
      trace.tracer.problems.add(Message.FIXED_POINT_SHAPE.at(
          trace.source.origin(statement),
          "this statement jumps in a way that leaves open where an iteration ends"));
    }
  }

  private boolean leavesBy(@Nullable StatementTree arm) {
    return arm != null
        && trace.jumps.neverCompletes(arm)
        && trace.loops.exitsOf(tree, arm).equals(trace.jumps.leaving(arm));
  }

  private void addStep(Runnable step) {
    segments.get(segments.size() - 1).steps().add(step);
  }

  private void addExit(Tree place, Supplier<Value> leaves, Optional<StatementTree> departure) {
    Value number = Value.integer(segments.size());
    addStep(() -> trace.within(
        place,
        () -> trace.branch(
            guard(Steering.Guard.EXIT, leaves.get()),
            () -> trace.bindings.set(taken, number),
            () -> {})));
    segments.add(new Segment(departure, new ArrayList<>()));
  }

  private List<VariableElement> ownVariables() {
    List<VariableElement> variables = new ArrayList<>();
    for (StatementTree statement : statements) {
      if (statement instanceof VariableTree) {
        variables.add((VariableElement) trace.javac.elementOf(statement));
      }
      variables.addAll(new Usage(trace.javac, statement).bound());
    }
    return variables;
  }

  private Value hasTaken(int exit) {
    return trace.builder.compare(
        Primitive.EQUAL, trace.bindings.get(taken, Scalar.INT), Value.integer(exit));
  }

  private Value guard(int segment, Value holds) {
    return trace.builder.apply(
        new Steering.Guard(segment), holds, trace.bindings.get(taken, Scalar.INT));
  }
}
