package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * What needs a derivative: whatever both varies with an active input and affects an output.
 *
 * <p>An active number gets a tangent. An array or object that may hold active numbers gets a shadow
 * of the same shape, which holds their derivatives; see {@link Shadowing}. Foreign code never holds a
 * shadow, and {@link Losses} finds where that would matter.
 */
public final class Activity {
  final Program program;
  final Timeline timeline;
  final List<Flows.Edge> edges;
  final Spread varied;
  final List<Object> outputs = new ArrayList<>();
  private final Heap heap;
  private final Set<Node> untraced;
  private final Set<Object> useful;
  private final Shadowing shadowing;

  public Activity(Program program, Signature signature) {
    this.program = program;
    heap = new Heap(program);
    timeline = new Timeline(program, heap);
    untraced = Reach.nodesUnderKinds(Set.of(Procedure.Kind.GHOST), program);
    edges = new Flows(program, heap, untraced).edges();
    List<Flows.Edge> differentiable =
        Lists.filter(edges, e -> e.kind() == Flows.Kind.DIFFERENTIABLE);
    varied = new Spread(differentiable, timeline);
    BitSet active = new BitSet();
    for (Value input : inputs(program, signature)) {
      BitSet numbers = numbersIn(input);
      active.or(numbers);
      List<Object> places =
          input.type().isFloating() ? List.of(input) : List.copyOf(Flows.elements(numbers));
      places.forEach(place -> varied.mark(place, Spread.ALWAYS));
      if (input.type().isReference()) {
        outputs.addAll(places(input));
      }
    }
    program.entry().body().yields().forEach(result -> outputs.addAll(places(result)));
    useful = Flows.sourcesOf(outputs, differentiable);
    active.or(heap.where(location -> isActivePlace(new Flows.Elements(location))));
    shadowing = new Shadowing(program, heap, active, untraced);
  }

  /** The entry's parameters to differentiate by. */
  public static List<Value> inputs(Program program, Signature signature) {
    return Lists.at(
        program.entry().parameters(), i -> signature.parameters().get(i).active());
  }

  /** The locations of the numbers that come in with an input. */
  private BitSet numbersIn(Value input) {
    return Bits.filter(
        heap.comingWith(input),
        location -> heap.heldBy(location).isFloating()
            && heap.fieldOf(location).map(Field::input).orElse(true));
  }

  /** A value, and whatever it reaches. */
  List<Object> places(Value value) {
    return Lists.concat(List.of(value), Flows.elements(heap.reachable(value)));
  }

  boolean isActivePlace(Object place) {
    return varied.isMarked(place) && useful.contains(place);
  }

  /** The places from which data of any kind gets to an output, with its derivative or without. */
  Set<Object> influential() {
    return Flows.sourcesOf(outputs, edges);
  }

  /** Whether any of some locations holds numbers that vary with the inputs. */
  boolean anyVaries(BitSet locations) {
    return Flows.elements(locations).stream().anyMatch(varied::isMarked);
  }

  public Program program() {
    return program;
  }

  public Heap heap() {
    return heap;
  }

  /** Whether a number needs a tangent, or a reference a shadow beside it. */
  public boolean isActive(Value value) {
    return value.type().isReference()
        ? heap.pointsTo(value).intersects(shadowing.travelling)
        : isActivePlace(value);
  }

  /** Whether an output depends on a number, whether or not that varies. */
  public boolean isUseful(Value number) {
    return useful.contains(number);
  }

  /** Whether a value is, or may come to hold, numbers that vary with the inputs, useful or not. */
  public boolean mayHoldVaried(Value value) {
    return places(value).stream().anyMatch(varied::isMarked);
  }

  /** Whether an array from outside may receive such numbers. */
  boolean variesOutsideArrays() {
    return anyVaries(heap.where(l -> heap.isOutside(l) && heap.typeOf(l).isArray()));
  }

  /** Whether the tape must be able to find by identity the shadow of a value, or of anything in it. */
  public boolean isRegistered(Value value) {
    return Bits.union(heap.reachable(value), heap.realmOf(value)).intersects(shadowing.registered);
  }

  /** Whether a node makes an array or an object whose shadow the tape must be able to find. */
  public boolean registers(Node node) {
    boolean makes = node.op() instanceof ObjectOp.New
        || TensorClass.computes(node)
        || node.is(TensorOp.TO_ARRAY)
        || (node.op() instanceof Memory op
            && (op == Memory.NEW || op == Memory.LITERAL || op.isCopy()));
    return makes && allocatedBy(node).intersects(shadowing.registered);
  }

  /** What such a node makes, which for {@code new T[a][b]} includes the rows. */
  BitSet allocatedBy(Node maker) {
    return maker.is(Memory.NEW) && maker.operands().size() > 1
        ? heap.reachable(maker.result())
        : heap.pointsTo(maker.result());
  }

  /** Whether a read of a reference finds that one's shadow in the shadow of what it reads from. */
  public boolean findsShadowInHolder(Node read) {
    BitSet accessed = heap.accessedBy(read);
    return accessed.intersects(shadowing.shadowed) && !accessed.intersects(shadowing.unmirrored);
  }

  /** Whether an array's shadow may hold anything but zeros when a node runs. */
  public boolean hasDerivativesAt(Value array, Node node) {
    return hasDerivativesAt(heap.pointsTo(array), node);
  }

  private boolean hasDerivativesAt(BitSet locations, Node node) {
    return locations.stream()
        .anyMatch(l -> shadowing.shadowed.get(l)
            && (heap.heldBy(l).isReference() || varied.isMarkedAt(new Flows.Elements(l), node)));
  }

  /** Whether a node's own write must also be made to a shadow. */
  public boolean writesDerivatives(Node node) {
    return node.op().writes() && hasDerivativesAt(heap.writtenBy(node), node);
  }

  /** Whether a node puts an active box into a collection of unknown class, which might unbox it. */
  public boolean entrustsBox(Node node) {
    return node.op() instanceof Foreign foreign
        && node.is(Conduct.Trait.MUTATES)
        && foreign.code().dereferencesFirstOperand()
        && heap.pointsTo(node.operand(0)).stream().anyMatch(heap::isMadeElsewhere)
        && foreign.conduct().held().stream()
            .flatMapToInt(i -> heap.pointsTo(node.operand(i)).stream())
            .anyMatch(l -> shadowing.registered.get(l)
                && heap.classOf(l).filter(c -> c.name().startsWith("java.")).isPresent());
  }

  /** Whether only foreign code runs a node, so that no generated code can stand in for it. */
  public boolean isUntraced(Node node) {
    return untraced.contains(node);
  }
}
