package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;

/** Combining conditions on objects. */
final class PredicateModel {
  private PredicateModel() {}

  static <T> Predicate<T> and(Predicate<T> self, Predicate<? super T> other) {
    requireNonNull(self);
    requireNonNull(other);
    return value -> self.test(value) && other.test(value);
  }

  static <T> Predicate<T> or(Predicate<T> self, Predicate<? super T> other) {
    requireNonNull(self);
    requireNonNull(other);
    return value -> self.test(value) || other.test(value);
  }

  static <T> Predicate<T> negate(Predicate<? super T> self) {
    requireNonNull(self);
    return value -> !self.test(value);
  }

  static <T> Predicate<T> not(Predicate<? super T> target) {
    return negate(target);
  }
}
