package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.IntPredicate;

/** Combining conditions on ints. */
final class IntPredicateModel {
  private IntPredicateModel() {}

  static IntPredicate and(IntPredicate self, IntPredicate other) {
    requireNonNull(self);
    requireNonNull(other);
    return value -> self.test(value) && other.test(value);
  }

  static IntPredicate or(IntPredicate self, IntPredicate other) {
    requireNonNull(self);
    requireNonNull(other);
    return value -> self.test(value) || other.test(value);
  }

  static IntPredicate negate(IntPredicate self) {
    requireNonNull(self);
    return value -> !self.test(value);
  }
}
