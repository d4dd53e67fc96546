package dev.fluxion.processor.tape;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.WriteTimes;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the reads of the forward sweep that would give the same again in the backward sweep. */
public final class StableReads {
  private StableReads() {}

  /**
   * The results of those reads.
   *
   * @param fused the loops whose backward sweep follows each iteration
   */
  public static Set<Value> of(
      Program program, Heap heap, Timeline timeline, Predicate<Loop> fused) {
    WriteTimes writes = new WriteTimes(program, heap, timeline);
    Set<Value> stable = new HashSet<>();
    program.forEachEmittedNode(node -> {
      if (node.isRead() && node.role() != Role.LINEAR) {
        Timeline.Span sweep = timeline.innermost(node, loop -> fused.test(new Loop(loop)));
        if (heap.accessedBy(node).stream().noneMatch(l -> writes.isWrittenAfter(node, l, sweep))) {
          stable.add(node.result());
        }
      }
    });
    return stable;
  }
}
