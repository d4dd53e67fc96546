package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the caches that outlive the call and go by active values, or by their text, bits or hashes. A hit gives what an earlier call
 * computed, which has the right value and no derivative.
 */
public final class StaleCaches {
  private final Activity activity;
  private final Heap heap;

  /** The locations that each number was read from. */
  private final Map<Value, BitSet> readFrom = new HashMap<>();

  private final Map<Value, Value> uncast = new HashMap<>();
  private final List<Node> comparisons = new ArrayList<>();
  private final List<Node> keyed = new ArrayList<>();

  private boolean keepsActive;
  private @Nullable Spread spelt;

  public StaleCaches(Activity activity) {
    this.activity = activity;
    heap = activity.heap();
    activity.program.forEachNode(this::visit);
  }

  private void visit(Node node) {
    if (Heap.isLoad(node)) {
      readFrom.put(node.result(), heap.accessedBy(node));
    } else if (node.op() instanceof ObjectOp.Cast) {
      uncast.put(node.result(), node.operand(0));
    } else if (isComparison(node) && !activity.isUntraced(node)) {
      comparisons.add(node);
    } else if (node.is(Conduct.Trait.FILES_UNDER_KEY) || node.is(Conduct.Trait.SEEKS_KEY)) {
      Value key = node.operand(1);
      if (isOld(heap.pointsTo(node.operand(0))) && (isVariedKey(key) || isSpelt(key))) {
        keyed.add(node);
      }
    } else if (node.op().writes() && isOld(heap.writtenBy(node))) {
      keepsActive |= activity.writesDerivatives(node);
    }
  }

  private static boolean isComparison(Node node) {
    boolean onNumbers = node.is(Primitive.EQUAL)
        || node.is(Primitive.NOT_EQUAL)
        || (node.op() instanceof Library library && library.name().equals("compare"));
    return onNumbers
        ? node.operand(0).type() instanceof Scalar type && type != Scalar.BOOLEAN
        : node.is(Conduct.Trait.COMPARES_ARRAYS) || isCallOf(node, "(String|Objects)\\.equals");
  }

  private static boolean spells(Node node) {
    return node.results().size() == 1
        && (node.is(Conduct.Trait.SPELLS_BITS)
            || (node.is(Conduct.Trait.INSPECTS) && node.result().type().equals(ObjectType.STRING))
            || isCallOf(node, ".*\\.(\\w*[hH]ashCode|hash)")
            || (node.op() instanceof Library library && library.name().equals("hashCode")));
  }

  private static boolean isCallOf(Node node, String methods) {
    return node.op() instanceof Foreign foreign && foreign.description().matches(methods);
  }

  /** Where the text, the bits and the hashes of active values get to. */
  private Spread spelt() {
    if (spelt == null) {
      Spread spread = new Spread(activity.edges, activity.timeline);
      Set<Object> fed = activity.edges.stream()
          .filter(edge ->
              edge.kind() == Flows.Kind.LOSSY && activity.varied.arrival(edge).isPresent())
          .map(Flows.Edge::to)
          .collect(Collectors.toSet());
      activity.program.forEachNode(node -> {
        if (spells(node)
            && (fed.contains(node)
                || node.operands().stream().anyMatch(activity.varied::isMarked))) {
          spread.mark(node.result(), Spread.ALWAYS);
        }
      });
      spelt = spread;
    }
    return spelt;
  }

  /** Whether a key is, or a new one holds, the text, the bits or a hash of an active value. */
  private boolean isSpelt(Value key) {
    BitSet parts = new BitSet(0);
    heap.pointsTo(key).stream()
        .filter(location -> !heap.isMadeElsewhere(location))
        .forEach(location -> parts.or(heap.parts(location)));
    return spelt().isMarked(key) || Flows.elements(parts).stream().anyMatch(spelt()::isMarked);
  }

  private boolean isOld(BitSet locations) {
    return locations.stream().anyMatch(heap::isMadeElsewhere);
  }

  /** A new object that goes by its identity is in no old map. */
  private boolean isVariedKey(Value key) {
    return activity.mayHoldVaried(key)
        && heap.pointsTo(key).stream()
            .anyMatch(location -> !heap.isMadeElsewhere(location)
                && heap.classOf(location)
                    .map(type -> type.kind() == ClassInfo.Kind.VALUE
                        || !type.callbacks().get().isEmpty())
                    .orElse(true));
  }

  public List<Problem> problems() {
    List<Node> hits = new ArrayList<>(Lists.filter(
        comparisons,
        node -> keepsActive
            && (remembers(operandOf(node, 0), operandOf(node, 1))
                || remembers(operandOf(node, 1), operandOf(node, 0)))));
    hits.addAll(staleLookUps());
    return hits.isEmpty() ? List.of() : describe(hits);
  }

  private List<Node> staleLookUps() {
    List<Node> filings = Lists.filter(keyed, node -> node.is(Conduct.Trait.FILES_UNDER_KEY));
    if (filings.isEmpty()) {
      return List.of();
    }
    LastingMaps maps = new LastingMaps(activity.program);
    if (filings.stream().allMatch(maps::onlyReplaces)) {
      return List.of();
    }
    return Lists.filter(
        keyed,
        node -> node.is(Conduct.Trait.SEEKS_KEY)
            && holdsActive(node.operand(0))
            && !maps.isCleared(node));
  }

  private Value operandOf(Node comparison, int position) {
    return uncast.getOrDefault(comparison.operand(position), comparison.operand(position));
  }

  private List<Problem> describe(List<Node> hits) {
    CallGraph calls = new CallGraph(activity.program);
    return Lists.map(hits, node -> calls.withChain(Message.STALE_CACHE.at(node.origin()), node));
  }

  private boolean holdsActive(Value map) {
    return Flows.elements(heap.reachable(map)).stream().anyMatch(activity::isActivePlace);
  }

  /** Whether one side of a comparison comes from old memory, in which the call then keeps the other. */
  private boolean remembers(Value kept, Value key) {
    BitSet memory = placesOf(kept);
    if (!isOld(memory) || key.isConstant() || !(key.type().isDifferentiable() || isSpelt(key))) {
      return false;
    }
    List<Object> sources = Lists.concat(List.of(key), Flows.elements(placesOf(key)));
    return activity.edges.stream()
        .anyMatch(edge -> edge.to() instanceof Flows.Elements target
            && memory.get(target.location())
            && !target.equals(edge.from())
            && sources.contains(edge.from())
            && (key.type().isDifferentiable() ? activity.varied : spelt())
                .arrival(edge)
                .isPresent());
  }

  private BitSet placesOf(Value value) {
    return value.type().isArray()
        ? heap.pointsTo(value)
        : readFrom.getOrDefault(value, new BitSet(0));
  }
}
