package dev.fluxion.processor.models;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Updating a reference by a function, which runs again if another thread comes between. */
@SuppressWarnings("NullAway") // Models cannot import JSpecify.
final class AtomicReferenceModel {
  private AtomicReferenceModel() {}

  static <T> T updateAndGet(AtomicReference<T> self, UnaryOperator<T> f) {
    while (true) {
      T old = self.get();
      T updated = f.apply(old);
      if (self.compareAndSet(old, updated)) {
        return updated;
      }
    }
  }

  static <T> T getAndUpdate(AtomicReference<T> self, UnaryOperator<T> f) {
    while (true) {
      T old = self.get();
      if (self.compareAndSet(old, f.apply(old))) {
        return old;
      }
    }
  }

  static <T> T accumulateAndGet(AtomicReference<T> self, T value, BinaryOperator<T> f) {
    return updateAndGet(self, old -> f.apply(old, value));
  }

  static <T> T getAndAccumulate(AtomicReference<T> self, T value, BinaryOperator<T> f) {
    return getAndUpdate(self, old -> f.apply(old, value));
  }
}
