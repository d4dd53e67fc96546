package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/** Composing functions of objects. */
final class FunctionModel {
  private FunctionModel() {}

  static <T> Function<T, T> identity() {
    return value -> value;
  }

  static <T, U, R> Function<T, R> andThen(
      Function<? super T, U> self, Function<? super U, ? extends R> after) {
    requireNonNull(self);
    requireNonNull(after);
    return value -> after.apply(self.apply(value));
  }

  static <T, U, R> Function<T, R> compose(
      Function<U, R> self, Function<? super T, ? extends U> before) {
    return andThen(before, self);
  }
}
