package dev.fluxion.runtime;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** A pullback's copy of a tape, with the file that holds its numbers if the budget has no room for them. */
final class KeptTape {
  private final TapeImage image;
  private final @Nullable SpillFile file;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private boolean closed;

  KeptTape(Tape tape, Copier copier) {
    file = tape.account().ledger.placeCopy();
    try {
      image = tape.image(copier, file);
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  /** Fills an empty tape, unless the file is closed. Returns whether it has. */
  boolean load(Tape tape, Copier copier) {
    Lock reading = lock.readLock();
    reading.lock();
    try {
      if (!closed) {
        image.load(tape, copier);
      }
      return !closed;
    } finally {
      reading.unlock();
    }
  }

  /** Deletes the file, once the loads that have started are done. */
  void close() {
    if (file != null) {
      Lock writing = lock.writeLock();
      writing.lock();
      try {
        closed = true;
        file.close();
      } finally {
        writing.unlock();
      }
    }
  }
}
