package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.DoublePredicate;

/** Combining conditions on doubles. */
final class DoublePredicateModel {
  private DoublePredicateModel() {}

  static DoublePredicate and(DoublePredicate self, DoublePredicate other) {
    requireNonNull(self);
    requireNonNull(other);
    return value -> self.test(value) && other.test(value);
  }

  static DoublePredicate or(DoublePredicate self, DoublePredicate other) {
    requireNonNull(self);
    requireNonNull(other);
    return value -> self.test(value) || other.test(value);
  }

  static DoublePredicate negate(DoublePredicate self) {
    requireNonNull(self);
    return value -> !self.test(value);
  }
}
