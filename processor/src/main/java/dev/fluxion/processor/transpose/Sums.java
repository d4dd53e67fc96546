package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.List;
import java.util.Map;

/**
 * The loops that add independent terms and would otherwise fill the tape. See {@link FusedSum}.
 *
 * @param shadowsRead the shadows that each loop only reads, by the tangent of its total
 */
public record Sums(Map<Value, List<Value>> shadowsRead) {
  public static final Sums NONE = new Sums(Map.of());

  public static Sums in(Linearised linear, Heap heap, Timeline timeline) {
    return new Sums(new SumFinder(linear, heap, timeline).find());
  }

  /** Whether a loop is one of them. This still holds for a copy of it with other operands. */
  public boolean contains(Loop loop) {
    return loop.carried().stream().anyMatch(shadowsRead::containsKey);
  }
}
