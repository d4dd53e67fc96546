package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** When each location may be written. */
public final class WriteTimes {
  private final Timeline timeline;
  private final Map<Integer, NavigableSet<Integer>> moments = new HashMap<>();
  private final Map<Integer, Set<Timeline.Interval>> periods = new HashMap<>();

  public WriteTimes(Program program, Heap heap, Timeline timeline) {
    this(program, heap::writtenBy, timeline);
  }

  /** Takes what to count as written by each node. */
  public WriteTimes(Program program, Function<Node, BitSet> writtenBy, Timeline timeline) {
    this.timeline = timeline;
    program.forEachNode(node -> writtenBy.apply(node).stream().forEach(l -> note(node, l)));
  }

  private void note(Node write, int location) {
    Timeline.Interval extent = timeline.extent(write);
    if (extent.first() == extent.last()) {
      moments.computeIfAbsent(location, unused -> new TreeSet<>()).add(extent.first());
    } else {
      periods.computeIfAbsent(location, unused -> new HashSet<>()).add(extent);
    }
  }

  /** Whether a write may follow a read within one iteration of a span around the read. */
  public boolean isWrittenAfter(Node read, int location, Timeline.Span span) {
    Timeline.Span scope = span.orInner(timeline.scopeOf(location));
    int from = timeline.earliest(read, scope);
    Integer next =
        moments.getOrDefault(location, Collections.emptyNavigableSet()).ceiling(from);
    return (next != null && next <= scope.end())
        || periods.getOrDefault(location, Set.of()).stream()
            .anyMatch(period -> period.last() >= from && period.first() <= scope.end());
  }
}
