package dev.fluxion.runtime;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's tapes, and the settings for those that it opens.
 *
 * <p>The pool holds its tapes weakly. A thread that keeps calling keeps its arrays, and the collector
 * takes those of a thread that has stopped, without a timer or a lock.
 */
final class TapePool {
  /** Calls that nest deeper get new tapes. */
  private static final int CAPACITY = 64;

  private static final ThreadLocal<TapePool> POOLS = ThreadLocal.withInitial(TapePool::new);

  private final List<WeakReference<Tape>> tapes = new ArrayList<>(1);
  private @Nullable TapeReport report;

  /** What takes the place of the default. */
  @Nullable
  TapeBudget budget;

  private TapePool() {}

  static TapePool ofThisThread() {
    return POOLS.get();
  }

  /** Returns the first tape that is not open, or a new one in its place if it does not suit. */
  Tape take() {
    TapeBudget wanted = budget == null ? TapeBudget.getDefault() : budget;
    TapeReport open = report();
    if (open != null) {
      return new Tape(new Ledger(wanted, open), null);
    }
    for (int i = 0; i < tapes.size(); i++) {
      Tape tape = tapes.get(i).get();
      if (tape == null || !tape.isOpen()) {
        return tape != null && tape.serves(wanted) ? tape : replace(i, wanted);
      }
    }
    return replace(tapes.size(), wanted);
  }

  private Tape replace(int index, TapeBudget wanted) {
    Tape tape = new Tape(new Ledger(wanted, null), null);
    if (index < tapes.size()) {
      tapes.set(index, new WeakReference<>(tape));
    } else if (index < CAPACITY) {
      tapes.add(new WeakReference<>(tape));
    }
    return tape;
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
