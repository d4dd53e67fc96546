package dev.fluxion.processor.frontend;

import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Traces each kind of loop as a {@link Control.While}. A later pass finds the counted ones. */
final class Loops {
  private final MethodTrace trace;

  Loops(MethodTrace trace) {
    this.trace = trace;
  }

  /**
   * The parts of a loop.
   *
   * @param step runs after the body even when that has jumped, which keeps the counter regular
   * @param update runs after the body unless that has left the loop
   */
  private record Shape(
      StatementTree tree,
      LoopMarks marks,
      Supplier<Value> condition,
      Runnable start,
      StatementTree body,
      Runnable step,
      Optional<Runnable> update) {}

  void basicFor(ForLoopTree tree) {
    List<VariableTree> variables = new ArrayList<>();
    for (StatementTree initialiser : tree.getInitializer()) {
      if (initialiser instanceof VariableTree variable) {
        variables.add(variable);
        trace.statements.declare(variable, false);
      } else {
        trace.statements.trace(initialiser);
      }
    }
    Runnable update = () -> tree.getUpdate().forEach(trace.statements::trace);
    boolean harmless = tree.getUpdate().stream().allMatch(part -> stepsOwnVariable(tree, part));
    ExpressionTree condition = tree.getCondition();
    Supplier<Value> test =
        () -> condition == null ? Value.TRUE : trace.expressions.condition(condition);
    LoopMarks marks = LoopMarks.of(trace, variables, true);
    boolean converges = marks.rerun().equals(Rerun.FIXED_POINT);
    if (converges && (!exitsOf(tree, tree.getStatement()).isEmpty() || !isPlainTest(tree, test))) {
      new ConvergingLoop(trace, tree, test, isPlainTest(tree, test))
          .trace(carried(tree, tree.getStatement(), Set.of()));
    } else {
      trace(new Shape(
          tree,
          marks,
          test,
          () -> {},
          tree.getStatement(),
          harmless ? update : () -> {},
          harmless ? Optional.empty() : Optional.of(update)));
    }
    trace.statements.release(tree.getInitializer());
  }

  /** Whether an update cannot throw and only changes a number that dies with the loop. */
  boolean stepsOwnVariable(ForLoopTree loop, ExpressionStatementTree update) {
    ExpressionTree step = update.getExpression();
    boolean simple = step instanceof UnaryTree
        || (step instanceof CompoundAssignmentTree compound
            && (step.getKind() == Tree.Kind.PLUS_ASSIGNMENT
                || step.getKind() == Tree.Kind.MINUS_ASSIGNMENT)
            && (compound.getExpression() instanceof LiteralTree
                || compound.getExpression() instanceof IdentifierTree)
            && trace.typeOf(compound.getExpression()) instanceof Scalar);
    return simple && trace.typeOf(step) instanceof Scalar && assignsOwnVariable(loop, step);
  }

  void whileLoop(WhileLoopTree tree) {
    Supplier<Value> condition = () -> trace.expressions.condition(tree.getCondition());
    trace(new Shape(
        tree,
        LoopMarks.NONE,
        condition,
        () -> {},
        tree.getStatement(),
        () -> {},
        Optional.empty()));
  }

  void doWhile(DoWhileLoopTree tree) {
    Runnable decide = () -> trace.bindings.set(
        new Slot.Jump(tree, false),
        trace.builder.not(trace.expressions.condition(tree.getCondition())));
    trace(new Shape(
        tree,
        LoopMarks.NONE,
        () -> Value.TRUE,
        () -> {},
        tree.getStatement(),
        () -> {},
        Optional.of(decide)));
  }

  void forEach(EnhancedForLoopTree tree) {
    Value sequence = trace.expressions.trace(tree.getExpression());
    VariableElement variable = (VariableElement) trace.javac.elementOf(tree.getVariable());
    Supplier<Value> hasNext;
    Supplier<Value> next;
    Runnable step;
    Slot cursor = new Slot.Cursor(tree);
    if (sequence.type().isArray()) {
      Builder builder = trace.builder;
      Value length = builder.length(sequence);
      Supplier<Value> index = () -> trace.bindings.get(cursor, Scalar.INT);
      trace.bindings.set(cursor, Value.integer(0));
      hasNext = () -> builder.compare(Primitive.LESS, index.get(), length);
      next = () -> builder.load(sequence, index.get());
      step = () -> trace.bindings.set(cursor, builder.add(index.get(), Value.integer(1)));
    } else {
      TypeMirror iterable = trace.javac.typeOf(tree.getExpression());
      Value iterator = trace
          .invoker
          .invoke(
              CallSite.on(iterable, trace.javac.jdkMethod("java.lang.Iterable", "iterator", 0)),
              List.of(sequence))
          .get(0);
      hasNext = () -> advance(iterator, "hasNext");
      next = () -> trace.conversions.coerce(advance(iterator, "next"), elementType(iterable));
      step = () -> {};
    }
    Runnable start = () -> trace.assign(variable, next.get());
    LoopMarks marks = LoopMarks.of(trace, List.of(tree.getVariable()), false);
    trace(new Shape(tree, marks, hasNext, start, tree.getStatement(), step, Optional.empty()));
    trace.bindings.remove(cursor);
  }

  private Value advance(Value iterator, String name) {
    return trace
        .invoker
        .invoke(
            CallSite.of(trace.javac.jdkMethod("java.util.Iterator", name, 0)), List.of(iterator))
        .get(0);
  }

  private Type elementType(TypeMirror iterable) {
    Deque<TypeMirror> pending = new ArrayDeque<>(List.of(iterable));
    while (!pending.isEmpty()) {
      TypeMirror type = pending.remove();
      if (type instanceof DeclaredType declared
          && declared.asElement().toString().equals("java.lang.Iterable")) {
        return declared.getTypeArguments().isEmpty()
            ? ObjectType.OBJECT
            : trace.types.erasure(declared.getTypeArguments().get(0));
      }
      if (type instanceof TypeVariable variable) {
        pending.add(variable.getUpperBound());
      } else {
        pending.addAll(trace.javac.types.directSupertypes(type));
      }
    }
    return ObjectType.OBJECT;
  }

  private void trace(Shape loop) {
    Slot.Jump done = new Slot.Jump(loop.tree(), false);
    Set<Slot.Jump> exits = exitsOf(loop.tree(), loop.body());
    boolean parallel = loop.marks().parallel()
        && runsInFull(loop, exits)
        && !trace.attempts.watchesAny(new Usage(trace.javac, loop.tree()).assigned());
    boolean testsInBody = !isPlainTest(loop.tree(), loop.condition());
    Set<Slot.Jump> stops = new LinkedHashSet<>(exits);
    if (testsInBody || loop.tree() instanceof DoWhileLoopTree) {
      stops.add(done);
    }

    Supplier<Value> condition = testsInBody ? () -> Value.TRUE : loop.condition();
    Runnable body = () -> {
      if (testsInBody) {
        trace.branch(
            loop.condition().get(),
            () -> iteration(loop, exits),
            () -> trace.bindings.set(done, Value.TRUE));
      } else {
        iteration(loop, exits);
      }
      loop.step().run();
    };
    repeat(
        loop.tree(),
        new Control.While(parallel, loop.marks().rerun()),
        carried(loop.tree(), loop.body(), stops),
        () -> goesOn(loop.tree(), stops, condition),
        body);
    trace.bindings.remove(done);
  }

  /** Builds a loop that carries some slots, from their values on entry. */
  void repeat(
      Tree tree,
      Control.While op,
      Map<Slot, Value> initial,
      Supplier<Value> goesOn,
      Runnable iteration) {
    List<Slot> slots = List.copyOf(initial.keySet());
    List<Value> carried = Lists.map(slots, s -> Value.named(Maps.get(initial, s).type(), s.name()));
    Lists.forEachPair(slots, carried, trace.bindings::set);
    Region test = region(() -> List.of(goesOn.get()));
    Region body = region(() -> {
      iteration.run();
      return Lists.map(slots, s -> trace.bindings.get(s, Maps.get(initial, s).type()));
    });
    trace.at(tree);
    Node node = trace.builder.loop(op, List.copyOf(initial.values()), carried, test, body);
    Lists.forEachPair(slots, node.results(), trace.bindings::set);
  }

  /** The jumps in a part of a loop that end the loop. */
  Set<Slot.Jump> exitsOf(Tree loop, Tree part) {
    Set<Slot.Jump> exits = new LinkedHashSet<>(trace.jumps.leaving(part));
    exits.remove(new Slot.Jump(loop, true));
    return exits;
  }

  /** The graph has no jumps and no variables, so these two dependences only show here. */
  private boolean runsInFull(Shape loop, Set<Slot.Jump> exits) {
    int earlier = trace.tracer.problems.size();
    Syntax.forEach(loop.body(), tree -> {
      boolean leaves = trace.jumps.takenBy(tree).filter(exits::contains).isPresent();
      boolean steps = loop.tree() instanceof ForLoopTree header && assignsOwnVariable(header, tree);
      if (leaves || steps) {
        String why =
            leaves ? "this jump leaves the loop early" : "this changes the loop's variable";
        trace.tracer.problems.add(Message.PARALLEL_DEPENDENCE.at(trace.source.origin(tree), why));
      }
    });
    return trace.tracer.problems.size() == earlier;
  }

  private boolean assignsOwnVariable(ForLoopTree loop, Tree tree) {
    Optional<Element> target = Syntax.assignedBy(tree)
        .filter(t -> t instanceof IdentifierTree)
        .map(trace.javac::elementOf);
    return loop.getInitializer().stream()
        .filter(part -> part instanceof VariableTree)
        .anyMatch(part -> target.equals(trace.javac.findElement(part)));
  }

  private void iteration(Shape loop, Set<Slot.Jump> exits) {
    loop.start().run();
    trace.statements.trace(loop.body());
    trace.bindings.remove(new Slot.Jump(loop.tree(), true));
    loop.update().ifPresent(update -> trace.statements.unless(exits, update));
  }

  private Value goesOn(Tree loop, Set<Slot.Jump> stops, Supplier<Value> condition) {
    return stops.isEmpty()
        ? condition.get()
        : trace.choose(loop, trace.statements.noneTaken(stops), condition, () -> Value.FALSE);
  }

  /** What a loop may change and something may read afterwards, with its value on entry. */
  private Map<Slot, Value> carried(Tree loop, Tree body, Set<Slot.Jump> stops) {
    Map<Slot, Value> carried = new LinkedHashMap<>();
    Slot cursor = new Slot.Cursor(loop);
    trace.bindings.find(cursor).ifPresent(value -> carried.put(cursor, value));
    for (Tree part : Syntax.children(loop)) {
      Usage usage = new Usage(trace.javac, part);
      // Only a pattern in the header can be in scope after the loop.
      for (VariableElement variable :
          Lists.concat(usage.assigned(), part.equals(body) ? Set.of() : usage.bound())) {
        carried.put(new Slot.Local(variable), trace.read(variable));
      }
    }
    for (Slot.Jump stop : stops) {
      // No jump is under way where a loop starts.
      carried.put(stop, Value.FALSE);
      trace
          .outcomeType(stop.target())
          .ifPresent(type -> carried.put(new Slot.Outcome(stop.target()), Value.zero(type)));
    }
    return carried;
  }

  /** Whether a condition changes no variable, makes and writes nothing, and calls no traced method. */
  private boolean isPlainTest(Tree loop, Supplier<Value> condition) {
    Slot answer = new Slot.Choice(loop);
    Builder.Built<Map<Slot, Value>> test = trace.builder.build(
        () -> trace.bindings.tentatively(() -> trace.bindings.set(answer, condition.get())));
    return test.result().keySet().equals(Set.of(answer))
        && !new Region(test.nodes(), List.of())
            .anyNode(node -> (node.op() instanceof Control && !node.is(Control.IF))
                || node.op() instanceof ObjectOp.New
                || node.op().writes());
  }

  /** Builds a region whose changes to variables leave it only through its yields. */
  private Region region(Supplier<List<Value>> action) {
    List<Value> yields = new ArrayList<>();
    List<Node> nodes =
        trace.builder.collect(() -> trace.bindings.tentatively(() -> yields.addAll(action.get())));
    return new Region(nodes, yields);
  }
}
