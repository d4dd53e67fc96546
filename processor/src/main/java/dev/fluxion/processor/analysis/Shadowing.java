package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which locations have shadows, and how a reference finds its own.
 *
 * <p>A shadow's reference travels beside the primal's, through variables and through the elements and
 * fields of other shadows. Where that chain breaks, as in a {@code HashMap}, the tape finds the shadow
 * by the primal's identity, and so it is registered there when it is made.
 */
final class Shadowing {
  final BitSet shadowed;

  /** The shadowed locations but for the objects from outside, which only ever go by identity. */
  final BitSet travelling;

  /** The arrays and fields whose references change without their shadows' doing the same. */
  final BitSet unmirrored = new BitSet();

  final BitSet registered = new BitSet();

  private final Program program;
  private final Heap heap;

  /** Takes the locations of the active numbers, and the nodes that foreign code runs. */
  Shadowing(Program program, Heap heap, BitSet active, Set<Node> untraced) {
    this.program = program;
    this.heap = heap;
    shadowed = (BitSet) active.clone();
    spreadToHolders();
    travelling = Bits.filter(shadowed, this::travels);
    findUnmirrored(untraced);
    program.forEachNode(node -> {
      if (!untraced.contains(node)) {
        register(node);
      }
    });
    Lists.concat(
            program.entry().body().yields(),
            Lists.filter(program.entry().parameters(), program.exclusive()::contains))
        .forEach(this::registerOutput);
    registered.and(shadowed);
  }

  /** What the call leaves in a collection is read out by its identity. An input's own elements are registered already. */
  private void registerOutput(Value output) {
    heap.reachable(output).stream()
        .filter(location -> heap.isObject(location) || unmirrored.get(location))
        .forEach(
            holder -> registered.or(Bits.filter(heap.contents(holder), held -> held != holder)));
  }

  private boolean travels(int location) {
    return !(heap.isOutside(location) && heap.isObject(location));
  }

  private void spreadToHolders() {
    Map<Integer, List<Integer>> followers = new HashMap<>();
    List<BitSet> alternatives = new ArrayList<>();
    for (int l = 0; l < heap.size(); l++) {
      int holder = l;
      if (heap.isObject(holder)) {
        heap.parts(holder).stream().forEach(part -> Maps.add(followers, part, holder));
      } else {
        // A field's slot may be left empty for what the tape can find, but a row's may not.
        heap.contents(holder).stream()
            .filter(held -> heap.typeOf(holder).isArray() ? travels(held) : !heap.isOutside(held))
            .forEach(held -> Maps.add(followers, held, holder));
        alternatives.add(heap.contents(holder));
      }
    }
    // Arrays of references that one reference may refer to are shadowed together, or rows would go
    // stale.
    program.forEachCopy((from, to) -> alternatives.add(heap.pointsTo(to)));
    program.forEachNode(
        node -> node.results().forEach(result -> alternatives.add(heap.pointsTo(result))));
    for (BitSet set : new HashSet<>(Lists.filter(alternatives, set -> set.cardinality() > 1))) {
      int[] tables = set.stream()
          .filter(l -> heap.typeOf(l).isArray() && heap.heldBy(l).isReference())
          .toArray();
      for (int i = 0; i < tables.length; i++) {
        Maps.add(followers, tables[i], tables[(i + 1) % tables.length]);
      }
    }
    Reach.along(shadowed.stream().boxed().toList(), followers).forEach(shadowed::set);
  }

  private void findUnmirrored(Set<Node> untraced) {
    Map<Integer, List<Integer>> copies = new HashMap<>();
    program.forEachNode(node -> {
      boolean copy = node.op() instanceof Memory op && op.isCopy();
      if (node.op() instanceof Foreign) {
        unmirrored.or(heap.reachOf(node).changed());
      } else if (untraced.contains(node)) {
        unmirrored.or(node.op().writes() ? heap.writtenBy(node) : filledBy(node));
      } else if (copy || node.is(Memory.ARRAYCOPY)) {
        BitSet targets = heap.pointsTo(copy ? node.result() : node.operand(2));
        heap.pointsTo(node.operand(0)).stream()
            .forEach(from -> targets.stream().forEach(to -> Maps.add(copies, from, to)));
      }
    });
    Reach.along(unmirrored.stream().boxed().toList(), copies).forEach(unmirrored::set);
    unmirrored.and(
        Bits.filter(unmirrored, l -> !heap.isObject(l) && heap.heldBy(l).isReference()));
  }

  /** The arrays and fields that a node gives their first contents. */
  private BitSet filledBy(Node node) {
    if (node.op() instanceof ObjectOp.New) {
      return heap.parts(heap.pointsTo(node.result()).nextSetBit(0));
    }
    boolean fills = node.op() instanceof Memory op && (op == Memory.LITERAL || op.isCopy());
    return fills ? heap.pointsTo(node.result()) : new BitSet(0);
  }

  /** Registers whatever a node may give without its shadow. */
  private void register(Node node) {
    if (node.results().isEmpty() || !node.result().type().isReference()) {
      return;
    }
    if (Heap.isLoad(node)
        ? heap.accessedBy(node).intersects(unmirrored)
        : node.is(Control.CAUGHT) || node.op() instanceof Foreign) {
      registered.or(heap.pointsTo(node.result()));
    }
    if (node.is(Conduct.Trait.GIVES_ELEMENT) && node.result().type().isArray()) {
      registered.or(heap.reachOf(node).held());
    }
  }
}
