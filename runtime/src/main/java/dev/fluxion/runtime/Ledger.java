package dev.fluxion.runtime;

import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one call, which its tape and its workers' tapes share, and the budget that bounds it.
 * Each tape's {@link Account} settles with it now and then.
 */
final class Ledger {
  /** After this many calls in a row that need a fraction of a tape's arrays, the arrays go. */
  private static final int MOST_LEAN_CALLS = 1000;

  /** About how many looks at the call stack it takes to fill the budget, or to reach a report's peak. */
  private static final int BLAME_SAMPLES = 128;

  private static final int REPORT_SAMPLES = 512;

  private final TapeBudget budget;
  private final @Nullable TapeReport report;
  private final Tally blame = new Tally();
  private final Tally profile = new Tally();
  private @Nullable Set<Object> weighed;
  private @Nullable SpillFile file;

  /** The bytes that the call holds, in the heap or the file. */
  private long recorded;

  /** Those of them that cannot go to the file. */
  private long pinned;

  private long spilled;
  private long written;
  private long recomputed;
  private long peak;
  private boolean failed;

  /** The peak of the largest call that this tape has served, and so the size of its arrays. */
  private long retained;

  private int leanCalls;

  Ledger(TapeBudget budget, @Nullable TapeReport report) {
    this.budget = budget;
    this.report = report;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean hasBudget(TapeBudget wanted) {
    return budget == wanted || budget.equals(wanted);
  }

  long limit() {
    return budget.bytes();
  }

  boolean isReporting() {
    return report != null;
  }

  /** What is left of the budget. */
  synchronized long room() {
    return limit() - (recorded - spilled);
  }

  /**
   * Takes in how an account has changed. Past the budget, it spills from the tapes that no other thread
   * is using: the account's own, and those whose workers are running.
   *
   * @throws TapeException if that is not allowed, or cannot help
   */
  synchronized void settle(Account account, long moreRecorded, long morePinned) {
    recorded += moreRecorded;
    pinned += morePinned;
    peak = Math.max(peak, recorded);
    boolean spills = budget.spillDirectory().isPresent();
    blame.add(spills ? morePinned : moreRecorded, limit() / BLAME_SAMPLES);
    if (report != null) {
      profile.add(moreRecorded, peak / REPORT_SAMPLES);
    }
    if (moreRecorded > 0 && room() < 0) {
      if (!spills) {
        throw failure(Shortage.overBudget(limit()), null);
      } else if (pinned > limit()) {
        throw failure(Shortage.cannotSpill(limit()), null);
      }
      account.spillOldest();
    }
  }

  /**
   * Makes room for a pullback's copy of the tape.
   *
   * @return the file for the copy, if it does not fit in the heap
   */
  synchronized @Nullable SpillFile placeCopy() {
    if (recorded <= limit() / 2) {
      return null;
    }
    Path directory =
        budget.spillDirectory().orElseThrow(() -> failure(Shortage.noRoomForCopy(limit()), null));
    written += recorded - pinned;
    return SpillFile.in(directory);
  }

  synchronized TapeException outOfHeap(OutOfMemoryError cause) {
    return failure(Shortage.heapFull(recorded - spilled), cause);
  }

  private TapeException failure(Shortage shortage, @Nullable Throwable cause) {
    failed = true;
    return new TapeException(shortage.explain(blame.largest()), cause);
  }

  /** Moves the entries in use of a chunk to the file, which frees some bytes of the heap. */
  synchronized SpillFile.Extent spill(Object entries, int used, long bytes) {
    if (file == null) {
      file = SpillFile.in(budget.spillDirectory().orElseThrow());
    }
    SpillFile.Extent extent = file.write(entries, used);
    spilled += bytes;
    written += extent.bytes();
    return extent;
  }

  /** Undoes {@link #spill}. */
  synchronized void unspill(SpillFile.Extent extent, long bytes) {
    extent.free();
    spilled -= bytes;
  }

  /** Notes that an object has been counted, and returns whether it is new. */
  synchronized boolean weigh(Object object) {
    if (weighed == null) {
      weighed = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    return weighed.add(object);
  }

  synchronized void unweigh(Object object) {
    if (weighed != null) {
      weighed.remove(object);
    }
  }

  synchronized void recomputed(long steps) {
    recomputed += steps;
  }

  /** Ends a call whose tapes are empty, and returns whether they are worth keeping for another. */
  boolean close() {
    if (file != null) {
      file.close();
    }
    if (report != null) {
      report.add(profile.peaks(), peak, written, recomputed);
    }
    leanCalls = peak < retained / 4 ? leanCalls + 1 : 0;
    if (peak > 0) {
      retained = Math.max(retained, peak);
      peak = 0;
      weighed = null;
      blame.clear();
    }
    boolean sound = !failed && recorded == 0;
    return sound && report == null && file == null && leanCalls < MOST_LEAN_CALLS;
  }
}
