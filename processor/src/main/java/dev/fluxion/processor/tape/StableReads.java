package dev.fluxion.processor.tape;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds the reads of the forward sweep that would give the same again in the backward sweep. */
public final class StableReads {
  private final Heap heap;
  private final Timeline timeline;
  private final Map<Integer, NavigableSet<Integer>> writeTimes = new HashMap<>();
  private final Map<Integer, Set<Timeline.Interval>> writePeriods = new HashMap<>();

  private StableReads(Heap heap, Timeline timeline) {
    this.heap = heap;
    this.timeline = timeline;
  }

  /**
   * The results of those reads.
   *
   * @param fused the loops whose backward sweep follows each iteration
   */
  public static Set<Value> of(
      Program program, Heap heap, Timeline timeline, Predicate<Loop> fused) {
    StableReads analysis = new StableReads(heap, timeline);
    program.forEachNode(analysis::noteWrites);
    Set<Value> stable = new HashSet<>();
    program.forEachEmittedNode(node -> {
      if (node.isRead() && node.role() != Role.LINEAR) {
        Timeline.Span sweep = timeline.innermost(node, loop -> fused.test(new Loop(loop)));
        if (heap.accessedBy(node).stream()
            .noneMatch(l -> analysis.isWrittenAfter(node, l, sweep))) {
          stable.add(node.result());
        }
      }
    });
    return stable;
  }

  private void noteWrites(Node node) {
    Timeline.Interval extent = timeline.extent(node);
    for (int location : heap.writtenBy(node).stream().toArray()) {
      if (extent.first() == extent.last()) {
        writeTimes.computeIfAbsent(location, unused -> new TreeSet<>()).add(extent.first());
      } else {
        writePeriods.computeIfAbsent(location, unused -> new HashSet<>()).add(extent);
      }
    }
  }

  private boolean isWrittenAfter(Node read, int location, Timeline.Span sweep) {
    Timeline.Span scope = sweep.orInner(timeline.scopeOf(location));
    int from = timeline.earliest(read, scope);
    Integer next =
        writeTimes.getOrDefault(location, Collections.emptyNavigableSet()).ceiling(from);
    return (next != null && next <= scope.end())
        || writePeriods.getOrDefault(location, Set.of()).stream()
            .anyMatch(period -> period.last() >= from && period.first() <= scope.end());
  }
}
