package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.BiFunction;
import java.util.function.Function;

/** Composing functions of two objects. */
final class BiFunctionModel {
  private BiFunctionModel() {}

  static <A, B, U, R> BiFunction<A, B, R> andThen(
      BiFunction<A, B, U> self, Function<? super U, ? extends R> after) {
    requireNonNull(self);
    requireNonNull(after);
    return (a, b) -> after.apply(self.apply(a, b));
  }
}
