package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the loops that add independent terms and would otherwise fill the tape. */
public final class Sums {
  private final Linearised linear;
  private final Heap heap;
  private final Timeline timeline;
  private final Writes writes;
  private final BitSet everWritten;
  private final Set<Value> totals = new HashSet<>();

  public Sums(Linearised linear, Heap heap, Timeline timeline) {
    this.linear = linear;
    this.heap = heap;
    this.timeline = timeline;
    writes = new Writes(linear.program(), heap);
    everWritten = writes.of(linear.program().entry());
    linear.program().forEachEmittedNode(node -> {
      if (node.isLoop()) {
        consider(new Loop(node));
      }
    });
  }

  /** Whether a loop is one of them. This still holds for a copy of it with other operands. */
  public boolean contains(Loop loop) {
    return loop.carried().stream().anyMatch(totals::contains);
  }

  private void consider(Loop loop) {
    List<Value> derivatives = Lists.filter(loop.carried(), linear.derivatives()::contains);
    if (derivatives.size() != 1 || !linear.isTangent(derivatives.get(0))) {
      return;
    }
    Node node = loop.node();
    Value total = derivatives.get(0);
    List<Value> shadows = Lists.filter(node.captured(), linear::isShadow);
    // Each shadow is copied whole, which must not happen more often than the gradient is made.
    if (Reduction.of(loop, loop.carried().indexOf(total)).equals(Optional.of(Reduction.SUM))
        && (shadows.isEmpty() || timeline.runsOnce(node))
        && shadows.stream().allMatch(shadow -> staysAsItIs(shadow, node))
        && needsTape(loop)) {
      totals.add(total);
    }
  }

  /** Whether the loop only reads a shadow, and nothing ever replaces one of its rows. */
  private boolean staysAsItIs(Value shadow, Node loop) {
    BitSet locations = heap.reachable(shadow);
    return !locations.intersects(writes.of(loop))
        && locations.stream().noneMatch(l -> heap.typeOf(l).rank() > 1 && everWritten.get(l));
  }

  /** Whether the backward sweep would need anything that it cannot simply compute again. */
  private boolean needsTape(Loop loop) {
    // The total and its tangent are two, and an uncounted loop's counter may be a third.
    return loop.carried().size() > (loop.isCounted() ? 2 : 3)
        || loop.body().anyNode(this::isCostly);
  }

  private boolean isCostly(Node node) {
    if (node.is(Memory.LOAD)) {
      return node.role() == Role.PRIMAL && heap.pointsTo(node.operand(0)).intersects(everWritten);
    }
    if (node.op() instanceof Library library) {
      return library.function().filter(function -> !function.isCheap()).isPresent();
    }
    return !node.isRepeatable();
  }
}
