package dev.fluxion.runtime;

import java.util.ArrayDeque;

/** Each thread's closed tapes, the most recently closed first. */
final class TapePool {
  /** Bounds the pool of a thread that closes tapes which other threads opened. */
  private static final int CAPACITY = 64;

  private static final ThreadLocal<ArrayDeque<Tape>> SPARES =
      ThreadLocal.withInitial(ArrayDeque::new);

  private TapePool() {}

  static Tape take() {
    Tape spare = SPARES.get().pollLast();
    return spare == null ? new Tape(null) : spare;
  }

  static void put(Tape tape) {
    ArrayDeque<Tape> spares = SPARES.get();
    if (spares.size() < CAPACITY) {
      spares.addLast(tape);
    }
  }
}
