package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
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
  private final boolean mayCopy;
  private final BitSet everWritten;
  private final Map<Value, Node> definitions;
  private final Map<Value, List<Value>> found = new HashMap<>();

  /** Takes whether a loop may have accumulators of its own. */
  SumFinder(Linearised linear, Heap heap, Timeline timeline, boolean mayCopy) {
    this.mayCopy = mayCopy;
    this.linear = linear;
    this.heap = heap;
    this.timeline = timeline;
    program = linear.program();
    writes = new Writes(program, heap);
    everWritten = writes.of(program.entry());
    definitions = program.definitions();
  }

  /** Callers come before callees, and loops before those inside them. */
  Sums find() {
    Forecasts forecasts = new Forecasts(
        program, heap, timeline, loop -> loop.carried().stream().anyMatch(found::containsKey));
    for (Procedure procedure : program.emitted()) {
      procedure.body().forEachNode(node -> {
        if (node.isLoop()) {
          consider(new Loop(node), procedure, forecasts);
        }
      });
    }
    return new Sums(found, forecasts.found);
  }

  private void consider(Loop loop, Procedure home, Forecasts forecasts) {
    List<Value> totals = Lists.filter(loop.carried(), linear.derivatives()::contains);
    if (totals.isEmpty()
        || !totals.stream().allMatch(total -> isSummed(total, loop))
        || !needsTape(loop, totals.size())) {
      return;
    }
    Optional<List<Value>> copied = mayCopy && totals.size() == 1 && !storesLessThanCopies(loop)
        ? shadowsToCopy(loop)
        : Optional.empty();
    if (copied.isPresent() || forecasts.admit(home, loop, totals)) {
      totals.forEach(total -> found.put(total, copied.orElse(List.of())));
    }
  }

  private boolean isSummed(Value derivative, Loop loop) {
    return linear.isTangent(derivative)
        && TangentPath.isSum(loop.node(), loop.carried().indexOf(derivative));
  }

  /**
   * Whether a loop walks once along active arrays and has one number to store for each element. That is
   * no more than accumulators would hold, and the tape's memory is reused, where theirs is made anew.
   */
  private boolean storesLessThanCopies(Loop loop) {
    List<Node> nodes = loop.body().nodes();
    List<Node> reads =
        Lists.filter(nodes, node -> node.operands().stream().anyMatch(linear::isShadow));
    return loop.node().is(Control.For.by(1))
        && loop.from().is(0)
        && loop.carried().size() == 2
        && timeline.innermost(loop.node(), outer -> true).equals(timeline.root())
        && nodes.stream().allMatch(node -> node.isRepeatable() || node.isRead())
        && Lists.filter(nodes, node -> node.role() == Role.PRIMAL && isCostly(node))
                .size()
            == 1
        && !reads.isEmpty()
        && reads.stream()
            .allMatch(read -> read.role() == Role.LINEAR
                && read.is(Memory.LOAD)
                && read.operand(1).equals(loop.index()));
  }

  /** The shadows that a loop only reads, if it can have accumulators of its own for them. */
  private Optional<List<Value>> shadowsToCopy(Loop loop) {
    List<Value> shadows = Lists.filter(loop.node().captured(), linear::isShadow);
    // Each shadow is copied whole, which must not happen more often than the gradient is made.
    if ((!shadows.isEmpty() && !timeline.runsOnce(loop.node()))
        || !shadows.stream().allMatch(shadow -> shadow.type().isDifferentiable())
        || Reach.nodesUnder(loop.node().regions(), program).stream()
            .anyMatch(SumFinder::findsShadow)) {
      return Optional.empty();
    }
    BitSet written = writes.of(loop.node());
    List<Value> read = Lists.filter(shadows, shadow -> !heap.reachable(shadow).intersects(written));
    return shadows.stream().allMatch(s -> read.contains(s) ? keepsItsRows(s) : isScratch(s, loop))
        ? Optional.of(read)
        : Optional.empty();
  }

  /** A shadow that goes by identity cannot be exchanged for an accumulator. */
  private static boolean findsShadow(Node node) {
    return node.op() instanceof ObjectOp.Resolve
        || node.is(Routine.FIND)
        || node.is(Routine.REGISTER);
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
    // A seed may reach a shadow through the tape, if the result holds the array in a collection.
    Predicate<Node> registers = node -> node.is(Routine.REGISTER)
        && heap.reachable(node.lastOperand()).intersects(heap.pointsTo(shadow));
    return scratch.isWrittenFirstIn(loop)
        && program.procedures().stream().noneMatch(p -> p.body().anyNode(usesLater.or(registers)));
  }

  /** Whether the backward sweep would need anything that it cannot simply compute again. */
  private boolean needsTape(Loop loop, int totals) {
    long numbers =
        loop.carried().stream().filter(value -> value.type().isFloating()).count();
    // A total and its tangent are two.
    return numbers > 2L * totals || loop.body().anyNode(this::isCostly) || carriesState(loop);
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
    return node.isSlowFunction() || !node.isRepeatable();
  }
}
