package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Optional doubles, in terms of {@code getAsDouble}, which the front end knows. */
final class OptionalDoubleModel {
  private OptionalDoubleModel() {}

  static double orElse(OptionalDouble self, double other) {
    return self.isPresent() ? self.getAsDouble() : other;
  }

  static double orElseGet(OptionalDouble self, DoubleSupplier other) {
    return self.isPresent() ? self.getAsDouble() : other.getAsDouble();
  }

  static double orElseThrow(OptionalDouble self) {
    return self.getAsDouble();
  }

  static <X extends Throwable> double orElseThrow(
      OptionalDouble self, Supplier<? extends X> failure) throws X {
    if (!self.isPresent()) {
      throw failure.get();
    }
    return self.getAsDouble();
  }

  static void ifPresent(OptionalDouble self, DoubleConsumer action) {
    if (self.isPresent()) {
      action.accept(self.getAsDouble());
    }
  }

  static void ifPresentOrElse(OptionalDouble self, DoubleConsumer action, Runnable otherwise) {
    if (self.isPresent()) {
      action.accept(self.getAsDouble());
    } else {
      otherwise.run();
    }
  }

  static Predicate<DoublePredicate> stream(OptionalDouble self) {
    requireNonNull(self);
    return sink -> !self.isPresent() || sink.test(self.getAsDouble());
  }
}
