package dev.fluxion.processor.graph;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Pairs a region of the forward sweep with its mirror image in the backward sweep. Records are
 * equal by identity.
 */
public final class TapeRecord {
  private static final AtomicInteger MADE = new AtomicInteger();

  private final int serial = MADE.getAndIncrement();
  private final Map<Value, Value> counterparts;
  private final boolean adjacent;

  /** One whose mirror image is elsewhere, and knows none of its values. */
  public TapeRecord() {
    this(Map.of(), false);
  }

  public TapeRecord(Map<Value, Value> counterparts, boolean adjacent) {
    this.counterparts = Map.copyOf(counterparts);
    this.adjacent = adjacent;
  }

  /** A number that puts records in the order in which they were made. */
  public int serial() {
    return serial;
  }

  /** What the mirror image has for a forward value without any tape, such as a loop's index. */
  public Optional<Value> counterpart(Value forward) {
    return Optional.ofNullable(counterparts.get(forward));
  }

  /** Whether the mirror image follows at once in the same region, and so sees all its values. */
  public boolean isAdjacent() {
    return adjacent;
  }
}
