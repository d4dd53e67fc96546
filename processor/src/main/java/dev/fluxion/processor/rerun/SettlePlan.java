package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Bits;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What an iteration of a fixed-point loop at its solution runs, and the state that it has. */
final class SettlePlan {
  final LoopBody body;
  final Demand demand;
  final Routes routes;

  /** The carried values that go from one such iteration to the next. Counters stay as the loop left them. */
  final List<Value> state;

  /** The static fields that it writes. */
  final Set<Field> statics = new LinkedHashSet<>();

  /** The loop's own guards, and not those of a loop inside it. */
  final Set<Node> guards = new HashSet<>();

  private final Activity activity;
  private final Heap heap;
  private final Loop loop;
  private final Iterators iterators;
  private final Set<Value> counters;
  private final Map<Node, String> faults = new LinkedHashMap<>();

  SettlePlan(Program program, Activity activity, Loop loop) {
    this.activity = activity;
    this.loop = loop;
    heap = activity.heap();
    body = new LoopBody(program, heap, loop, attempt -> true);
    iterators = new Iterators(body);
    counters = new HashSet<>(Induction.of(loop).keySet());
    findGuards(loop.body());
    List<Object> wanted = new ArrayList<>(Lists.filter(loop.carried(), activity::isActive));
    wanted.addAll(Lists.filter(
        body.steps.keySet(),
        step -> Maps.get(body.steps, step).stream().anyMatch(this::changesState)));
    demand = new Demand(
        body,
        iterators,
        wanted,
        item -> counters.contains(item) || guards.contains(item),
        this::writtenBy);
    state = Lists.filter(loop.carried(), value -> demand.has(value) && !counters.contains(value));
    List<Node> writes = Lists.filter(
        demand.parts(),
        node -> !node.is(Conduct.Trait.INDEXES_SHADOWS)
            && !body.lasting(writtenBy(node)).isEmpty());
    List<Value> references = new ArrayList<>(Lists.filter(state, activity::isActive));
    writes.forEach(write -> references.addAll(Effects.targetsOf(write)));
    routes = new Routes(body, references, demand, node -> false);
    writes.forEach(this::noteWrite);
    demand.parts().forEach(this::noteMade);
    demand.parts().forEach(this::checkRepeatable);
    routes.lost.stream()
        .filter(value ->
            writes.stream().anyMatch(write -> writtenBy(write).intersects(heap.reachable(value))))
        .forEach(value -> faults.put(
            body.definitionOf(value).orElseThrow(), "it changes what this compiled code gives it"));
    checkCounters();
    checkFlags();
  }

  boolean hasDerivative() {
    return !demand.steps().isEmpty() || !state.isEmpty();
  }

  List<Problem> problems() {
    CallGraph calls = new CallGraph(body.program);
    return Lists.map(
        faults.entrySet(),
        fault -> calls.withChain(
            Message.FIXED_POINT_SHAPE.at(fault.getKey().origin(), fault.getValue()),
            fault.getKey()));
  }

  /** The carried value that tells which exit the loop has taken. */
  Optional<Value> exit() {
    return guards.stream()
        .map(Node::lastOperand)
        .filter(loop.carried()::contains)
        .findAny();
  }

  private void findGuards(Region region) {
    for (Node node : region.nodes()) {
      if (node.op() instanceof Steering.Guard) {
        guards.add(node);
      } else if (!new Loop(node).is(Rerun.Stage.FIXED_POINT)) {
        node.regions().forEach(this::findGuards);
      }
    }
  }

  /** A library whose answers an iteration needs is taken to give them without changing its own state. */
  private BitSet writtenBy(Node node) {
    if (node.is(Conduct.Trait.CLOBBERS)) {
      BitSet handed =
          node.operands().stream().map(heap::pointsTo).reduce(new BitSet(), Bits::union);
      return Bits.filter(
          heap.reachOf(node).changed(),
          location ->
              heap.typeOf(location).isArray() ? handed.get(location) : body.made.get(location));
    }
    return node.is(Control.LOCK) ? new BitSet(0) : Effects.writtenBy(node, heap);
  }

  private boolean changesState(Node node) {
    boolean keepsActive = node.op() instanceof Foreign
        && node.operands().stream()
            .anyMatch(v -> activity.isActive(v) && heap.pointsTo(v).intersects(body.made));
    return (keepsActive || activity.writesDerivatives(node))
        && !body.lasting(writtenBy(node)).isEmpty();
  }

  private void noteWrite(Node write) {
    if (write.op() instanceof ObjectOp.Access access && !access.field().isStatic()) {
      routes.fields.add(access.field());
    } else if (write.op() instanceof ObjectOp.Access access && !activity.writesDerivatives(write)) {
      statics.add(access.field());
    } else if (write.op() instanceof ObjectOp.Access access) {
      faults.put(write, "its state is in the static field " + access.field());
    } else if (body.lasting(writtenBy(write)).stream().anyMatch(heap::isObject)) {
      faults.put(write, "it depends on what this changes in a collection or a compiled object");
    }
  }

  /** The numbers in an object that is passed on are a part of the state, even if nothing writes them. */
  private void noteMade(Node node) {
    if (node.op() instanceof ObjectOp.New made
        && !body.lasting(heap.pointsTo(node.result())).isEmpty()) {
      routes.fields.addAll(made.fields());
    }
  }

  private void checkRepeatable(Node node) {
    if (node.is(Conduct.Trait.DRAWS)
        || (node.op() instanceof Foreign call && call.description().endsWith("Math.random"))) {
      faults.put(node, "it depends on this random draw");
    } else if (iterators.stepsAnother(node)
        && body.definitionOf(node.operand(0)).isEmpty()) {
      faults.put(node, "it depends on this step of an iterator");
    } else if (node.is(Conduct.Trait.LOGS)) {
      faults.put(node, "this output would be repeated, as a value that it needs comes with it");
    }
  }

  /** A comparison holds from some iteration on. Anything else may give each iteration a part of the work. */
  private void checkCounters() {
    Set<Value> copies = new HashSet<>(counters);
    for (int known = -1; known < copies.size(); ) {
      known = copies.size();
      Lists.concat(body.structures, body.parts())
          .forEach(node -> body.program.forEachCopyAt(node, (from, to) -> {
            if (copies.contains(from)) {
              copies.add(to);
            }
          }));
    }
    for (Node node : demand.parts()) {
      boolean compares = node.op() instanceof Primitive op && op.isComparison();
      if (!compares
          && !(node.op() instanceof Control)
          && !Collections.disjoint(node.operands(), copies)) {
        faults.put(node, "this computes with the number of the iteration");
      }
    }
  }

  /** At the solution, a branch that ends the loop by a flag would skip the update that it is the other arm of. */
  private void checkFlags() {
    Set<Value> tested = new HashSet<>();
    loop.test().forEachUse(tested::add);
    for (Value flag : Lists.filter(
        loop.carried(), value -> value.type() == Scalar.BOOLEAN && tested.contains(value))) {
      Set<Value> forms = Reach.from(List.of(flag), this::booleansBehind);
      body.structures.stream()
          .filter(node -> node.is(Control.IF) && demand.has(node))
          .filter(node ->
              !Collections.disjoint(forms, node.results()) || decides(forms, node.operand(0)))
          .forEach(node ->
              faults.put(node, "this branch decides both the update and the end of the loop"));
    }
  }

  private List<Value> booleansBehind(Value value) {
    return body.definitionOf(value)
        .filter(node -> node.op() instanceof Primitive)
        .map(node -> Lists.filter(
            node.operands(), operand -> operand.type() == Scalar.BOOLEAN && !operand.isConstant()))
        .orElseGet(() -> Lists.filter(body.sourcesOf(value), source -> !source.isConstant()));
  }

  private boolean decides(Set<Value> forms, Value condition) {
    return forms.contains(condition)
        || body.definitionOf(condition)
            .filter(node -> node.is(Primitive.NOT) && forms.contains(node.operand(0)))
            .isPresent();
  }
}
