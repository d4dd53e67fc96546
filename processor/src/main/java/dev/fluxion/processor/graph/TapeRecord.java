package dev.fluxion.processor.graph;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Pairs a region of the forward sweep with its mirror image in the backward sweep. Records are
 * equal by identity.
 */
public final class TapeRecord {
  private final Map<Value, Value> counterparts;
  private final boolean adjacent;
  private final @Nullable Value iteration;

  public TapeRecord(Map<Value, Value> counterparts, boolean adjacent, @Nullable Value iteration) {
    this.counterparts = Map.copyOf(counterparts);
    this.adjacent = adjacent;
    this.iteration = iteration;
  }

  /** What the mirror image has for a forward value without any tape, such as a loop's index. */
  public Optional<Value> counterpart(Value forward) {
    return Optional.ofNullable(counterparts.get(forward));
  }

  /** Whether the mirror image follows at once in the same region, and so sees all its values. */
  public boolean isAdjacent() {
    return adjacent;
  }

  /** In the mirror image of an uncounted loop, how many iterations came before this one. */
  public Optional<Value> iteration() {
    return Optional.ofNullable(iteration);
  }
}
