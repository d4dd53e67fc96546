package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What needs a derivative: whatever both varies with an active input and affects an output.
 *
 * <p>An active number gets a tangent. An array that may hold active numbers gets a shadow: an array
 * of the same shape that holds their derivatives, and whose reference travels beside the array's
 * own. Foreign code never holds a shadow, and {@link #losses} finds where that would matter.
 */
public final class Activity {
  private final Program program;
  private final Heap heap;
  private final Timeline timeline;
  private final List<Flows.Edge> edges;
  private final Spread varied;
  private final List<Object> outputs = new ArrayList<>();
  private final Set<Object> useful;
  private final BitSet shadowed = new BitSet();

  public Activity(Program program, Signature signature) {
    this.program = program;
    heap = new Heap(program);
    timeline = new Timeline(program, heap);
    edges = new Flows(program, heap).edges();
    List<Flows.Edge> differentiable =
        Lists.filter(edges, e -> e.kind() == Flows.Kind.DIFFERENTIABLE);
    varied = new Spread(differentiable, timeline);
    for (Value input : inputs(program, signature)) {
      places(input).forEach(place -> varied.mark(place, Spread.ALWAYS));
      shadowed.or(heap.reachable(input));
      if (input.type().isArray()) {
        outputs.addAll(places(input));
      }
    }
    program.entry().body().yields().forEach(result -> outputs.addAll(places(result)));
    useful = sourcesOf(outputs, differentiable);
    findShadowed();
  }

  /** The entry's parameters to differentiate by. */
  public static List<Value> inputs(Program program, Signature signature) {
    return Lists.at(
        program.entry().parameters(), i -> signature.parameters().get(i).active());
  }

  /** A value, and the elements of every array that it reaches. */
  private List<Object> places(Value value) {
    return Lists.concat(
        List.of(value),
        heap.reachable(value).stream().mapToObj(Flows.Elements::new).toList());
  }

  private static Set<Object> sourcesOf(List<Object> targets, List<Flows.Edge> edges) {
    Map<Object, List<Object>> sources = new HashMap<>();
    edges.forEach(edge -> Maps.add(sources, edge.to(), edge.from()));
    Set<Object> found = new HashSet<>(targets);
    Deque<Object> pending = new ArrayDeque<>(targets);
    while (!pending.isEmpty()) {
      sources.getOrDefault(pending.remove(), List.of()).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }

  private void findShadowed() {
    IntStream.range(0, heap.size())
        .filter(location -> isActivePlace(new Flows.Elements(location)))
        .forEach(shadowed::set);
    // Arrays of rows that one reference may refer to are shadowed together, or rows would go stale.
    List<BitSet> alternatives = new ArrayList<>();
    program.forEachCopy((from, to) -> alternatives.add(heap.pointsTo(to)));
    IntStream.range(0, heap.size()).mapToObj(heap::contents).forEach(alternatives::add);
    alternatives.removeIf(
        set -> set.cardinality() < 2 || heap.typeOf(set.nextSetBit(0)).rank() < 2);
    int before;
    do {
      before = shadowed.cardinality();
      IntStream.range(0, heap.size())
          .filter(location -> heap.contents(location).intersects(shadowed))
          .forEach(this::shadow);
      alternatives.stream()
          .filter(shadowed::intersects)
          .forEach(set -> set.stream().forEach(this::shadow));
    } while (shadowed.cardinality() > before);
  }

  private void shadow(int location) {
    if (!heap.isOutside(location)) {
      shadowed.set(location);
    }
  }

  private boolean isActivePlace(Object place) {
    return varied.isMarked(place) && useful.contains(place);
  }

  public Heap heap() {
    return heap;
  }

  /** Whether a number needs a tangent, or an array a shadow. */
  public boolean isActive(Value value) {
    return value.type().isArray()
        ? heap.pointsTo(value).intersects(shadowed)
        : isActivePlace(value);
  }

  /** Whether an array may receive numbers that vary with the inputs, useful or not. */
  public boolean mayHoldVaried(Value array) {
    return places(array).stream().anyMatch(varied::isMarked);
  }

  /** Whether an array's shadow may hold anything but zeros when a node runs. */
  public boolean hasDerivativesAt(Value array, Node node) {
    if (array.type().rank() > 1) {
      return isActive(array);
    }
    return heap.pointsTo(array).stream()
        .anyMatch(l -> shadowed.get(l) && varied.isMarkedAt(new Flows.Elements(l), node));
  }

  /** Whether a node's own write must also be made to a shadow. */
  public boolean writesDerivatives(Node node) {
    return node.op().written().stream().anyMatch(i -> hasDerivativesAt(node.operand(i), node));
  }

  /** An error for each place where a derivative is lost and an output may depend on it. */
  public List<Problem> losses() {
    Set<Object> influential = sourcesOf(outputs, edges);
    List<Flows.Edge> relevant = Lists.filter(edges, edge -> influential.contains(edge.to()));
    Map<Node, List<Flows.Edge>> suspects = new LinkedHashMap<>();
    for (Flows.Edge edge : relevant) {
      boolean loses = edge.kind() == Flows.Kind.LOSSY || edge.kind() == Flows.Kind.LASTING;
      if (loses && edge.node() != null && varied.arrival(edge).isPresent()) {
        Maps.add(suspects, edge.node(), edge);
      }
    }
    // One spread clears all the suspects at once. Only a program with an error pays for one each.
    if (!reachesOutput(suspects.values().stream().flatMap(List::stream).toList(), relevant)) {
      return List.of();
    }
    CallGraph calls = new CallGraph(program);
    return suspects.entrySet().stream()
        .filter(suspect -> reachesOutput(suspect.getValue(), relevant))
        .limit(100)
        .map(suspect ->
            calls.withChain(describe(suspect.getKey(), suspect.getValue()), suspect.getKey()))
        .toList();
  }

  private boolean reachesOutput(List<Flows.Edge> losses, List<Flows.Edge> relevant) {
    Spread lost = new Spread(relevant, timeline);
    losses.forEach(edge -> lost.mark(edge.to(), varied.arrival(edge).orElseThrow()));
    return outputs.stream().anyMatch(lost::isMarked);
  }

  private static Problem describe(Node node, List<Flows.Edge> losses) {
    if (!(node.op() instanceof Foreign foreign)) {
      return Message.STORED_OUTSIDE.at(
          node.origin(), "an array that belongs to a field or an object");
    }
    if (foreign.conduct().has(Conduct.Trait.WRITES_FIELD)) {
      return Message.STORED_OUTSIDE.at(node.origin(), foreign.description());
    }
    boolean onlyKept = losses.stream().allMatch(edge -> edge.to() == Flows.World.ANYWHERE);
    return (onlyKept ? Message.SHARED_ARRAY : Message.OPAQUE_CODE)
        .at(node.origin(), foreign.description());
  }
}
