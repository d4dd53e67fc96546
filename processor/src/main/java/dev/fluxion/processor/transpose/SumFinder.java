package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the {@link Sums} of a program. */
final class SumFinder {
  private final Linearised linear;
  private final Program program;
  private final Heap heap;
  private final Timeline timeline;
  private final Writes writes;
  private final BitSet everWritten;
  private final Map<Value, Node> definitions = new HashMap<>();
  private final Map<Value, List<Value>> found = new HashMap<>();

  SumFinder(Linearised linear, Heap heap, Timeline timeline) {
    this.linear = linear;
    this.heap = heap;
    this.timeline = timeline;
    program = linear.program();
    writes = new Writes(program, heap);
    everWritten = writes.of(program.entry());
    program
        .procedures()
        .forEach(procedure -> definitions.putAll(procedure.body().definitions()));
  }

  Map<Value, List<Value>> find() {
    program.forEachEmittedNode(node -> {
      if (node.isLoop()) {
        consider(new Loop(node));
      }
    });
    return found;
  }

  private void consider(Loop loop) {
    List<Value> derivatives = Lists.filter(loop.carried(), linear.derivatives()::contains);
    if (derivatives.size() != 1 || !linear.isTangent(derivatives.get(0))) {
      return;
    }
    Value total = derivatives.get(0);
    List<Value> shadows = Lists.filter(loop.node().captured(), linear::isShadow);
    // Each shadow is copied whole, which must not happen more often than the gradient is made.
    if (!Reduction.of(loop, loop.carried().indexOf(total)).equals(Optional.of(Reduction.SUM))
        || !(shadows.isEmpty() || timeline.runsOnce(loop.node()))
        || !needsTape(loop)
        || !shadows.stream().allMatch(shadow -> shadow.type().isDifferentiable())
        || Reach.nodesUnder(loop.node().regions(), program).stream().anyMatch(SumFinder::findsShadow)) {
      return;
    }
    BitSet written = writes.of(loop.node());
    List<Value> read = Lists.filter(shadows, shadow -> !heap.reachable(shadow).intersects(written));
    if (shadows.stream()
        .allMatch(
            shadow -> read.contains(shadow) ? keepsItsRows(shadow) : isScratch(shadow, loop))) {
      found.put(total, read);
    }
  }

  /** A shadow that goes by identity cannot be exchanged for an accumulator. */
  private static boolean findsShadow(Node node) {
    return node.op() instanceof ObjectOp.Resolve || node.is(Routine.FIND) || node.is(Routine.REGISTER);
  }

  private boolean keepsItsRows(Value shadow) {
    return heap.reachable(shadow).stream()
        .noneMatch(l -> heap.typeOf(l).rank() > 1 && everWritten.get(l));
  }

  /** Such a shadow is all zeros between iterations, so the loop can use it as it is. */
  private boolean isScratch(Value shadow, Loop loop) {
    Node allocation = definitions.get(shadow);
    if (allocation == null
        || !allocation.is(Memory.NEW)
        || shadow.type().rank() > 1
        || Lists.concat(program.entry().parameters(), program.entry().body().yields()).stream()
            .anyMatch(output -> heap.reachable(output).intersects(heap.pointsTo(shadow)))) {
      return false;
    }
    Scratch scratch = new Scratch(allocation, program, heap, definitions);
    int end = timeline.latest(loop.body().nodes().get(0), timeline.root());
    Predicate<Node> usesLater =
        node -> scratch.isTouchedBy(node) && timeline.extent(node).last() > end;
    return scratch.isWrittenFirstIn(loop)
        && program.procedures().stream().noneMatch(p -> p.body().anyNode(usesLater));
  }

  /** Whether the backward sweep would need anything that it cannot simply compute again. */
  private boolean needsTape(Loop loop) {
    long numbers =
        loop.carried().stream().filter(value -> value.type().isFloating()).count();
    // The total and its tangent are two.
    return numbers > 2 || loop.body().anyNode(this::isCostly) || carriesState(loop);
  }

  /** Whether it carries something other than numbers to sum and counters to reverse. */
  private static boolean carriesState(Loop loop) {
    Set<Value> counters = Induction.of(loop).keySet();
    return loop.carried().stream()
        .anyMatch(value -> !value.type().isFloating() && !counters.contains(value));
  }

  private boolean isCostly(Node node) {
    if (node.isRead()) {
      return node.role() == Role.PRIMAL && heap.accessedBy(node).intersects(everWritten);
    }
    if (node.op() instanceof Library library) {
      return library.function().filter(function -> !function.isCheap()).isPresent();
    }
    return !node.isRepeatable();
  }
}
