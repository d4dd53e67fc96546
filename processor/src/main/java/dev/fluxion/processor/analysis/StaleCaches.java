package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the caches that outlive the call and go by active values. A hit gives what an earlier call
 * computed, which has the right value and no derivative.
 */
public final class StaleCaches {
  private final Activity activity;
  private final Heap heap;

  /** The locations that each number was read from. */
  private final Map<Value, BitSet> readFrom = new HashMap<>();

  private final List<Node> comparisons = new ArrayList<>();
  private final List<Node> keyed = new ArrayList<>();
  private boolean clears;
  private boolean keepsActive;

  public StaleCaches(Activity activity) {
    this.activity = activity;
    heap = activity.heap();
    activity.program.forEachNode(this::visit);
  }

  private void visit(Node node) {
    if (node.is(Memory.LOAD) || node.op() instanceof ObjectOp.Get) {
      readFrom.put(node.result(), heap.accessedBy(node));
    } else if (isComparison(node) && !activity.isUntraced(node)) {
      comparisons.add(node);
    } else if (node.is(Conduct.Trait.FILES_UNDER_KEY) || node.is(Conduct.Trait.SEEKS_KEY)) {
      if (isOld(heap.pointsTo(node.operand(0))) && isVariedKey(node.operand(1))) {
        keyed.add(node);
      }
    } else if (node.is(Conduct.Trait.CLEARS)) {
      clears |= isOld(heap.pointsTo(node.operand(0)));
    } else if (node.op().writes() && isOld(heap.writtenBy(node))) {
      keepsActive |= activity.writesDerivatives(node);
    }
  }

  private static boolean isComparison(Node node) {
    boolean onNumbers = node.is(Primitive.EQUAL)
        || node.is(Primitive.NOT_EQUAL)
        || (node.op() instanceof Library library && library.name().equals("compare"));
    return onNumbers ? node.operand(0).type().isFloating() : node.is(Conduct.Trait.COMPARES_ARRAYS);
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
            && (remembers(node.operand(0), node.operand(1))
                || remembers(node.operand(1), node.operand(0)))));
    if (!clears && keyed.stream().anyMatch(node -> node.is(Conduct.Trait.FILES_UNDER_KEY))) {
      keyed.stream()
          .filter(node -> node.is(Conduct.Trait.SEEKS_KEY) && holdsActive(node.operand(0)))
          .forEach(hits::add);
    }
    return hits.isEmpty() ? List.of() : describe(hits);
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
    if (!isOld(memory) || key.isConstant()) {
      return false;
    }
    List<Object> sources = Lists.concat(List.of(key), Flows.elements(placesOf(key)));
    return activity.edges.stream()
        .anyMatch(edge -> edge.to() instanceof Flows.Elements target
            && memory.get(target.location())
            && !target.equals(edge.from())
            && sources.contains(edge.from())
            && activity.varied.arrival(edge).isPresent());
  }

  private BitSet placesOf(Value value) {
    return value.type().isArray()
        ? heap.pointsTo(value)
        : readFrom.getOrDefault(value, new BitSet(0));
  }
}
