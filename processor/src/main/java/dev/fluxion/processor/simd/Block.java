package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.tape.TapeEnd;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One region of a strip's function under construction: its steps, and the loops over lanes that run them. */
final class Block {
  final Widen widen;
  final Draft draft;
  final Builder builder;
  final Storage storage;
  final Variance variance;
  final Frame frame;
  /** The arrays in which the branches and loops of this region leave their results. */
  final Map<Value, Value> cells = new HashMap<>();

  private final Schedule schedule = new Schedule();

  Block(Widen widen, Draft draft, Builder builder, Storage storage, Frame frame) {
    this.widen = widen;
    this.draft = draft;
    this.builder = builder;
    this.storage = storage;
    this.frame = frame;
    variance = widen.variance;
  }

  /** A block for a region within this one. */
  Block inner(Frame innerFrame) {
    return new Block(widen, draft, builder, storage, innerFrame);
  }

  /** Plans the nodes of a region. */
  void add(Region region) {
    Accesses accesses = new Accesses(this, region);
    for (Node node : accesses.nodes()) {
      if (node.is(StripRoutine.IN_ORDER)) {
        once(node, () -> inOrder(node));
      } else if (variance.runsLaneByLane(node)) {
        eachLane(node);
      } else if (node.isTape()) {
        once(node, () -> new Transfer(this, new TapeEnd(node)).emit());
      } else if (!node.regions().isEmpty()) {
        new Nest(this, node).plan(region);
      } else if (!accesses.plan(node)) {
        addSimple(node);
      }
    }
  }

  private void addSimple(Node node) {
    Optional<StripRoutine> kernel = Kernels.of(node)
        .filter(found -> found != StripRoutine.SELECT || variance.varies(node.operand(0)));
    if (node.is(StripRoutine.ANY) || node.is(StripRoutine.MOST)) {
      Node dense = withDenseOperands(node, 0);
      once(dense, () -> builder.append(dense.withOperands(arguments(dense.operands()))));
    } else if (node.is(StripRoutine.ADD_TO_BATCH) && variance.varies(node.lastOperand())) {
      int last = node.operands().size() - 1;
      Node dense = withDenseOperands(node, last);
      once(
          dense,
          () -> builder.append(dense.withOperands(Lists.concat(
              node.operands().subList(0, last),
              List.of(storage.homeOf(dense.lastOperand()).array())))));
    } else if (variance.isUniform(node)) {
      once(node, () -> builder.append(node));
    } else if (kernel.isPresent()) {
      Node dense = withDenseOperands(node, 0);
      once(dense, () -> {
        storage.allocate(node.result(), frame);
        List<Value> all = arguments(Lists.concat(dense.operands(), node.results()));
        builder.node(kernel.get(), all, List.of());
      });
    } else if (!storage.tryRecipe(node) || node.hasEffect()) {
      eachLane(node);
    }
  }

  private void inOrder(Node node) {
    node.results().forEach(result -> storage.allocate(result, frame));
    overLanes(draft.standIn().backward(), lane -> {
      lane.run(node);
      node.results().forEach(lane::write);
    });
  }

  /** The arrays of some values, and then the number of lanes, as kernels take them. */
  List<Value> arguments(List<Value> values) {
    return Lists.concat(
        Lists.map(values, value -> storage.homeOf(value).array()), List.of(frame.count()));
  }

  /** A node whose operands from a position on each have an array in this frame. */
  Node withDenseOperands(Node node, int from) {
    return node.withOperands(Lists.concat(
        node.operands().subList(0, from),
        Lists.map(
            Lists.from(node.operands(), from), v -> isDense(v) ? v : copy(v, node.origin()))));
  }

  boolean isDense(Value value) {
    return frame.equals(widen.frames.get(value)) && storage.recipeOf(value).isEmpty();
  }

  /** Plans a copy of a value. */
  Value copy(Value value, Origin origin) {
    Value copy = variance.add(Value.of(value.type()).suggestHint(value.label()));
    eachLane(Lane.copy(value, copy, origin));
    return copy;
  }

  /** Plans the store of a value in an array of lanes. */
  void assign(Value array, Value position, Value value, Origin origin) {
    eachLane(Node.derived(Memory.STORE, List.of(array, position, value), List.of(), origin));
  }

  void once(Node node, Runnable emit) {
    once(node, List.of(), emit);
  }

  /** Plans a step that runs once, and that also writes some arrays of lanes. */
  void once(Node node, List<Value> arrays, Runnable emit) {
    Schedule.Step step = step(Schedule.Kind.ONCE, node, emit);
    step.inputs().addAll(arrays);
    arrays.forEach(array -> step.touch().written().or(widen.places.elementsOf(array)));
    schedule.add(step);
  }

  private void eachLane(Node node) {
    schedule.add(step(isSimd(node) ? Schedule.Kind.SIMD : Schedule.Kind.SCALAR, node, () -> {}));
  }

  private boolean isSimd(Node node) {
    List<Value> numbers = node.operands();
    if (node.op() instanceof Memory op && op.isElementAccess()) {
      if (variance.varies(node.operand(0))
          || !node.operand(1).equals(frame.position())
          || !node.operand(0).type().element().isFloating()) {
        return false;
      }
      numbers = Lists.from(numbers, 2);
    } else if (!Kernels.isVectorisedByJit(node)
        && !(Lane.isCopy(node) && node.result().type().isFloating())) {
      return false;
    }
    return numbers.stream().allMatch(value -> !variance.varies(value) || isDense(value));
  }

  private Schedule.Step step(Schedule.Kind kind, Node node, Runnable emit) {
    Set<Value> inputs = storage.leaves(node.inputs());
    Places.Touch touch = widen.places.of(node);
    inputs.stream().map(widen.borrowed::get).filter(Objects::nonNull).forEach(touch.read()::or);
    Lists.filter(node.results(), variance::varies).forEach(value -> widen.frames.put(value, frame));
    return new Schedule.Step(kind, node, inputs, touch, emit);
  }

  /** Emits all that has been planned. */
  void emit() {
    List<Schedule.Group> groups = schedule.groups();
    Map<Value, Integer> lastUse = new HashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      for (Schedule.Step step : groups.get(i).steps()) {
        for (Value input : step.inputs()) {
          lastUse.put(input, i);
        }
      }
    }
    for (int i = 0; i < groups.size(); i++) {
      int now = i;
      Schedule.Group group = groups.get(i);
      if (group.kind() != Schedule.Kind.ONCE) {
        emitLoop(group, value -> lastUse.getOrDefault(value, now) > now);
        continue;
      }
      for (Schedule.Step step : group.steps()) {
        builder.at(step.node().origin());
        step.emit().run();
      }
    }
  }

  private void emitLoop(Schedule.Group group, Predicate<Value> isNeededLater) {
    List<Node> nodes = Lists.map(group.steps(), Schedule.Step::node);
    builder.at(nodes.get(0).origin());
    List<Value> exports = nodes.stream()
        .flatMap(node -> node.results().stream())
        .filter(isNeededLater)
        .toList();
    exports.forEach(value -> storage.allocate(value, frame));
    Optional<List<Node>> calls = widen.fuses && group.kind() == Schedule.Kind.SIMD
        ? Fusion.of(this, group.steps(), exports)
        : Optional.empty();
    if (calls.isPresent()) {
      calls.get().forEach(builder::append);
      return;
    }
    Value index = overLanes(
        false,
        lane -> nodes.forEach(node -> {
          lane.run(node);
          Lists.filter(node.results(), isNeededLater).forEach(lane::write);
        }));
    widen.noteLoop(index, group.kind());
  }

  /** Emits a loop over the lanes, and gives its index. */
  Value overLanes(boolean lastFirst, Consumer<Lane> body) {
    Value index = Value.named(Scalar.INT, frame.whole() ? "lane" : "active");
    List<Value> bounds = lastFirst
        ? List.of(builder.subtract(frame.count(), Value.integer(1)), Value.integer(-1))
        : List.of(Value.integer(0), frame.count());
    List<Node> nodes = builder.collect(() -> body.accept(laneAt(index)));
    builder.loop(
        Control.For.by(lastFirst ? -1 : 1), bounds, List.of(index), new Region(nodes, List.of()));
    widen.noteLoop(index, Schedule.Kind.SCALAR);
    return index;
  }

  Lane laneAt(Value position) {
    return new Lane(builder, storage, variance, frame, position);
  }
}
