package dev.fluxion.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The worker tapes of one run of a parallel loop. A crew always serves the same parent tape. */
final class Crew {
  private static final Tape[] NO_TAPES = {};

  /** The next in the parent's list of crews that are not in use. */
  @Nullable
  Crew nextSpare;

  private Tape[] tapes = NO_TAPES;
  private int size;
  private boolean spilled;

  int size() {
    return size;
  }

  Tape tape(int worker) {
    return tapes[worker];
  }

  void resize(int workers, Tape parent) {
    if (workers > tapes.length) {
      Tape[] grown = Arrays.copyOf(tapes, workers);
      for (int worker = tapes.length; worker < workers; worker++) {
        grown[worker] = new Tape(parent);
      }
      tapes = grown;
    }
    size = workers;
  }

  /** Moves the numbers of workers that have ended to the spill file. */
  void spill() {
    spilled = true;
    for (int worker = 0; worker < size; worker++) {
      tapes[worker].spill();
    }
  }

  boolean hasSpilled() {
    return spilled;
  }

  void clear() {
    for (int worker = 0; worker < size; worker++) {
      tapes[worker].clear();
    }
  }
}
