package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Control.Try.Handling.RECOVERS;
import static dev.fluxion.processor.graph.Control.Try.Handling.RECOVERS_FROM_FAULTS;
import static dev.fluxion.processor.graph.Control.Try.Handling.RETHROWS;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * Traces {@code try} and {@code synchronized}.
 *
 * <p>The graph's {@link Control.Try} only gives what was thrown. Handlers are branches on that, and a
 * {@code finally} is code after it. A variable that a guarded region assigns is also kept in an
 * array if it may be read after an exception, as only memory shows how far the region got.
 */
final class Attempts {
  private static final Value NONE = Value.zero(ObjectType.THROWABLE);
  private static final Value FIRST = Value.integer(0);

  /** What the graph's own operations throw. */
  private static final List<String> FAULTS = List.of(
      "java.lang.NullPointerException",
      "java.lang.ArrayIndexOutOfBoundsException",
      "java.lang.ArithmeticException",
      "java.lang.ClassCastException",
      "java.lang.NegativeArraySizeException",
      "java.lang.ArrayStoreException",
      "java.util.NoSuchElementException");

  private final MethodTrace trace;
  private final Map<VariableElement, Value> cells = new HashMap<>();

  Attempts(MethodTrace trace) {
    this.trace = trace;
  }

  void noteAssignment(VariableElement variable, Value value) {
    Value cell = cells.get(variable);
    if (cell != null) {
      trace.builder.effect(Memory.STORE, cell, FIRST, value);
    }
  }

  void statement(TryTree tree) {
    Runnable handled = () -> {
      if (tree.getCatches().isEmpty()) {
        withResources(tree, 0);
      } else {
        boolean faults = tree.getCatches().stream()
            .flatMap(handler -> caught(handler).stream())
            .anyMatch(this::catchesFaults);
        Value failure = guarded(
            guardedParts(tree),
            faults ? RECOVERS_FROM_FAULTS : RECOVERS,
            variable -> true,
            () -> withResources(tree, 0));
        ifThrown(failure, () -> handle(failure, tree.getCatches()));
      }
    };
    BlockTree last = tree.getFinallyBlock();
    if (last == null) {
      handled.run();
      return;
    }
    List<Tree> parts = Lists.concat(guardedParts(tree), tree.getCatches());
    Value failure = trace.jumps.leaving(last).isEmpty()
        ? guarded(parts, RETHROWS, trace.tracer.captures.within(last)::contains, handled)
        : guarded(parts, RECOVERS_FROM_FAULTS, variable -> true, handled);
    Runnable resume = suspendJumps(parts);
    trace.statements.trace(last);
    trace.statements.unless(trace.jumps.leaving(last), () -> {
      ifThrown(failure, () -> trace.builder.effect(Control.THROW, failure));
      resume.run();
    });
  }

  private static List<Tree> guardedParts(TryTree tree) {
    return Lists.concat(tree.getResources(), List.of(tree.getBlock()));
  }

  /** Holds up the jumps that leave some trees, and gives the action that lets them go on. */
  private Runnable suspendJumps(List<Tree> parts) {
    Map<Slot, Value> pending = new LinkedHashMap<>();
    for (Slot.Jump jump : parts.stream()
        .flatMap(part -> trace.jumps.leaving(part).stream())
        .distinct()
        .toList()) {
      pending.put(jump, trace.bindings.get(jump, Scalar.BOOLEAN));
      trace
          .outcomeType(jump.target())
          .ifPresent(type ->
              pending.put(new Slot.Outcome(jump.target()), trace.outcome(jump.target(), type)));
      trace.bindings.set(jump, Value.FALSE);
    }
    return () -> pending.forEach(trace.bindings::set);
  }

  private void withResources(TryTree tree, int first) {
    if (first == tree.getResources().size()) {
      trace.statements.trace(tree.getBlock());
      return;
    }
    Tree declaration = tree.getResources().get(first);
    Value resource;
    if (declaration instanceof VariableTree variable) {
      trace.statements.trace(variable);
      resource = trace.read((VariableElement) trace.javac.elementOf(variable));
    } else {
      resource = trace.expressions.trace((ExpressionTree) declaration);
    }
    Value failure = guarded(
        Lists.from(guardedParts(tree), first + 1),
        RETHROWS,
        variable -> false,
        () -> withResources(tree, first + 1));
    TypeMirror type = trace.javac.typeOf(declaration);
    String closeable =
        TensorCalls.isTensor(type) ? TensorOp.TENSOR.binaryName() : "java.lang.AutoCloseable";
    CallSite site = CallSite.on(type, trace.javac.jdkMethod(closeable, "close", 0));
    Runnable close = () -> trace.branch(
        trace.builder.isNull(resource),
        () -> {},
        () -> trace.invoker.invoke(site, List.of(resource)));
    trace.branch(trace.builder.isNull(failure), close, () -> {
      Value second = guarded(List.of(), RETHROWS, variable -> false, close);
      CallSite suppress =
          CallSite.of(trace.javac.jdkMethod("java.lang.Throwable", "addSuppressed", 1));
      ifThrown(second, () -> trace.invoker.invoke(suppress, List.of(failure, second)));
      trace.builder.effect(Control.THROW, failure);
    });
  }

  private void handle(Value failure, List<? extends CatchTree> handlers) {
    if (handlers.isEmpty()) {
      trace.builder.effect(Control.THROW, failure);
      return;
    }
    CatchTree handler = handlers.get(0);
    Value matches = caught(handler).stream()
        .map(type -> trace.patterns.isInstance(failure, type))
        .reduce((left, right) -> trace.builder.apply(Primitive.OR, left, right))
        .orElseThrow();
    trace.branch(
        matches,
        () -> {
          trace.assign((VariableElement) trace.javac.elementOf(handler.getParameter()), failure);
          trace.statements.trace(handler.getBlock());
          trace.statements.release(List.of(handler.getParameter()));
        },
        () -> handle(failure, Lists.from(handlers, 1)));
  }

  private List<TypeMirror> caught(CatchTree handler) {
    Tree type = handler.getParameter().getType();
    List<? extends Tree> alternatives =
        type instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(type);
    return Lists.map(alternatives, trace.javac::typeOf);
  }

  private boolean catchesFaults(TypeMirror caught) {
    return FAULTS.stream()
        .anyMatch(fault -> trace.javac.types.isSubtype(
            trace.javac.findType(fault).orElseThrow().asType(), caught));
  }

  private void ifThrown(Value failure, Runnable action) {
    trace.branch(trace.builder.isNull(failure), () -> {}, action);
  }

  /** Whether a loop here would have to keep a variable in memory from step to step. */
  boolean watchesAny(Collection<VariableElement> variables) {
    return variables.stream().anyMatch(cells::containsKey);
  }

  /** Runs the action that traces some trees, and gives what it throws, or null. */
  private Value guarded(
      List<Tree> parts,
      Control.Try.Handling handling,
      Predicate<VariableElement> readAfterThrow,
      Runnable action) {
    Builder builder = trace.builder;
    List<VariableElement> watched = parts.stream()
        .flatMap(part -> new Usage(trace.javac, part).assigned().stream())
        .distinct()
        .filter(readAfterThrow)
        .toList();
    List<VariableElement> own = Lists.filter(watched, variable -> !cells.containsKey(variable));
    for (VariableElement variable : own) {
      Value value = trace.read(variable);
      cells.put(
          variable,
          builder
              .value(Memory.LITERAL, new ArrayType(value.type()), value)
              .suggestName(Syntax.name(variable) + "Cell"));
    }
    Builder.Built<Map<Slot, Value>> body = builder.build(() -> trace.bindings.tentatively(action));
    Map<Slot, Value> changes = new LinkedHashMap<>(body.result());
    watched.forEach(variable -> changes.remove(new Slot.Local(variable)));
    List<Value> results =
        attempt(builder, handling, new Region(body.nodes(), List.copyOf(changes.values())));
    Lists.forEachPair(
        List.copyOf(changes.keySet()),
        Lists.from(results, 1),
        (slot, value) -> trace.bindings.set(slot, value.suggestName(slot.name())));
    for (VariableElement variable : watched) {
      Value value = builder.as(Role.DERIVED, () -> builder.load(Maps.get(cells, variable), FIRST));
      trace.bindings.set(new Slot.Local(variable), value.suggestName(Syntax.name(variable)));
    }
    own.forEach(cells::remove);
    return results.get(0);
  }

  /** Gives what a region throws, and then what it yields, or zeros if it throws. */
  private static List<Value> attempt(Builder builder, Control.Try.Handling handling, Region body) {
    List<Value> zeros = Lists.map(body.yields(), value -> Value.zero(value.type()));
    Region handler = builder.region(
        () -> Lists.concat(List.of(builder.value(Control.CAUGHT, ObjectType.THROWABLE)), zeros));
    List<Value> results = Lists.concat(
        List.of(Value.named(ObjectType.THROWABLE, "failure")),
        Lists.map(zeros, zero -> Value.of(zero.type())));
    return builder
        .choice(
            new Control.Try(handling),
            List.of(),
            List.of(body.withYields(Lists.concat(List.of(NONE), body.yields())), handler),
            results)
        .results();
  }

  /** Traces a call whose erased signature declares more than it throws, so that javac does not object. */
  static List<Value> unchecked(Builder builder, Supplier<List<Value>> call) {
    return rethrowing(builder, call, failure -> builder.effect(Control.THROW, failure));
  }

  /** Traces a call, and an action that throws in its turn if the call has. */
  static List<Value> rethrowing(
      Builder builder, Supplier<List<Value>> call, Consumer<Value> thrower) {
    List<Value> results = attempt(builder, RETHROWS, builder.region(call));
    Value fine = builder.isNull(results.get(0));
    Region rethrow = new Region(builder.collect(() -> thrower.accept(results.get(0))), List.of());
    builder.branch(fine, Region.EMPTY, rethrow, List.of());
    return Lists.from(results, 1);
  }

  void synchronised(SynchronizedTree tree) {
    Value monitor = trace.expressions.trace(tree.getExpression(), ObjectType.OBJECT);
    trace.builder.effect(ObjectOp.REQUIRE_NON_NULL, monitor);
    Builder.Built<Map<Slot, Value>> body = trace.builder.build(
        () -> trace.bindings.tentatively(() -> trace.statements.trace(tree.getBlock())));
    Map<Slot, Value> changes = body.result();
    List<Value> results = Lists.map(
        changes.keySet(), slot -> Value.named(Maps.get(changes, slot).type(), slot.name()));
    trace.builder.choice(
        Control.LOCK,
        List.of(monitor),
        List.of(new Region(body.nodes(), List.copyOf(changes.values()))),
        results);
    Lists.forEachPair(List.copyOf(changes.keySet()), results, trace.bindings::set);
  }
}
