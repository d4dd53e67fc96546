package dev.fluxion.runtime;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One thread's closed tapes, and the settings for those that it opens.
 *
 * <p>The pool holds its tapes weakly. A thread that keeps calling keeps its arrays, and the collector
 * takes those of a thread that has stopped, without a timer or a lock.
 */
final class TapePool {
  /** Bounds the pool of a thread that closes tapes which other threads opened. */
  private static final int CAPACITY = 64;

  private static final ThreadLocal<TapePool> POOLS = ThreadLocal.withInitial(TapePool::new);

  private final ArrayDeque<WeakReference<Tape>> spares = new ArrayDeque<>(2);
  private @Nullable TapeReport report;

  /** What takes the place of the default. */
  @Nullable
  TapeBudget budget;

  private TapePool() {}

  static TapePool ofThisThread() {
    return POOLS.get();
  }

  /** Returns the most recently closed tape that has the settings of the moment, or else a new one. */
  Tape take() {
    TapeBudget wanted = budget == null ? TapeBudget.getDefault() : budget;
    TapeReport open = report();
    while (open == null && !spares.isEmpty()) {
      Tape spare = spares.removeLast().get();
      if (spare != null && spare.account().ledger.hasBudget(wanted)) {
        return spare;
      }
    }
    return new Tape(new Ledger(wanted, open), null);
  }

  void put(WeakReference<Tape> tape) {
    if (spares.size() < CAPACITY) {
      spares.addLast(tape);
    }
  }

  @Nullable
  TapeReport report() {
    if (report != null) {
      report = report.innermostOpen();
    }
    return report;
  }

  void setReport(TapeReport innermost) {
    report = innermost;
  }
}
