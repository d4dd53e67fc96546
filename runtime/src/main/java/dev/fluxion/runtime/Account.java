package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one tape: the chains behind its stacks, and its workers' tapes. It counts without a lock, and
 * settles with the call's {@link Ledger} only when it has changed by some slack.
 */
final class Account {
  private static final int BASE_LENGTH = 1024;

  /** Small, because a parallel loop inside a long serial one keeps many worker tapes at once. */
  private static final int WORKER_BASE_LENGTH = 8;

  /** About the size of an empty worker tape. */
  private static final long WORKER_BYTES = 900;

  private static final long MOST_SLACK = 1 << 16;

  final Ledger ledger;
  final Chain<double[]> doubles;
  final Chain<int[]> ints;
  final Chain<@Nullable Object[]> objects;

  private final @Nullable Account parent;
  private final long slack;

  /** The crews on the object stack, oldest first. The first {@code spilledCrews} are in the file. */
  private final List<Crew> keptCrews = new ArrayList<>();

  private int spilledCrews;
  private @Nullable Crew spareCrew;

  /** Whether anything has been counted since it was cleared. Small calls leave it untouched. */
  private boolean used;

  private long recorded;
  private long pinned;
  private long settledRecorded;
  private long settledPinned;

  Account(Ledger ledger, @Nullable Account parent) {
    this.ledger = ledger;
    this.parent = parent;
    slack = ledger.isReporting() ? 0 : Math.min(MOST_SLACK, ledger.limit() / 256);
    int baseLength = ledger.isReporting() ? 0 : parent == null ? BASE_LENGTH : WORKER_BASE_LENGTH;
    doubles = new Chain<>(Chain.Kind.DOUBLES, this, baseLength);
    ints = new Chain<>(Chain.Kind.INTS, this, baseLength);
    objects = new Chain<>(Chain.Kind.OBJECTS, this, baseLength);
  }

  /**
   * Counts some bytes, or if they are negative gives them back.
   *
   * @param isPinned whether they must stay in the heap
   */
  void add(long bytes, boolean isPinned) {
    used = true;
    recorded += bytes;
    pinned += isPinned ? bytes : 0;
    long unsettled = recorded - settledRecorded;
    if (bytes > 0 ? unsettled > slack : unsettled < -slack) {
      settle();
    }
  }

  private void settle() {
    long moreRecorded = recorded - settledRecorded;
    long morePinned = pinned - settledPinned;
    settledRecorded = recorded;
    settledPinned = pinned;
    ledger.settle(this, moreRecorded, morePinned);
  }

  /** Spills until the budget has room, or nothing in reach is left. The tapes that wait for this one go first. */
  void spillOldest() {
    if (parent != null) {
      parent.spillOldest();
    }
    spill(false);
  }

  /** Spills until the budget has room, or with {@code all} until nothing is left. */
  void spill(boolean all) {
    for (; spilledCrews < keptCrews.size() && (all || ledger.room() < 0); spilledCrews++) {
      keptCrews.get(spilledCrews).spill();
    }
    while ((all || ledger.room() < 0) && doubles.spillableBytes() + ints.spillableBytes() > 0) {
      (doubles.spillableBytes() > ints.spillableBytes() ? doubles : ints).spillOldest();
    }
  }

  /** Comes before an array is made. Spares are not counted, so they go if the budget has no room for them. */
  void limitSpares() {
    if (doubles.spareBytes() + ints.spareBytes() + objects.spareBytes() > ledger.room()) {
      dropSpares();
    }
  }

  TapeException outOfHeap(OutOfMemoryError cause) {
    dropSpares();
    return ledger.outOfHeap(cause);
  }

  private void dropSpares() {
    doubles.dropSpares();
    ints.dropSpares();
    objects.dropSpares();
    spareCrew = null;
  }

  /**
   * Returns a crew that is not in use. Crews come back in the reverse of the order they left, so on the
   * next call each loop gets the tapes that have already grown to fit it.
   */
  Crew takeCrew() {
    Crew crew = spareCrew == null ? new Crew() : spareCrew;
    spareCrew = crew.nextSpare;
    crew.nextSpare = null;
    return crew;
  }

  /** Notes that a crew whose workers have ended is on top of the object stack. */
  void keep(Crew crew) {
    keptCrews.add(crew);
    for (int worker = 0; worker < crew.size(); worker++) {
      crew.tape(worker).account().settle();
    }
    add(crew.size() * WORKER_BYTES, true);
  }

  /** Undoes the latest {@link #keep}, and returns its crew. */
  Crew unkeep() {
    Crew crew = keptCrews.remove(keptCrews.size() - 1);
    spilledCrews = Math.min(spilledCrews, keptCrews.size());
    add(-crew.size() * WORKER_BYTES, true);
    return crew;
  }

  void recycle(Crew crew) {
    crew.clear();
    // The crews that come back from the file one by one would not all fit in the heap.
    if (!crew.hasSpilled()) {
      crew.nextSpare = spareCrew;
      spareCrew = crew;
    }
  }

  boolean isUsed() {
    return used;
  }

  /** Empties the chains and gives everything back. */
  void clear() {
    doubles.clear();
    ints.clear();
    objects.clear();
    while (!keptCrews.isEmpty()) {
      recycle(unkeep());
    }
    recorded = 0;
    pinned = 0;
    if ((settledRecorded | settledPinned) != 0) {
      settle();
    }
    used = false;
  }
}
