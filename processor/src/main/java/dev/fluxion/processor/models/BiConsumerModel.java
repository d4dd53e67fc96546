package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.BiConsumer;

/** Chaining actions on two objects. */
final class BiConsumerModel {
  private BiConsumerModel() {}

  static <A, B> BiConsumer<A, B> andThen(
      BiConsumer<A, B> self, BiConsumer<? super A, ? super B> after) {
    requireNonNull(self);
    requireNonNull(after);
    return (a, b) -> {
      self.accept(a, b);
      after.accept(a, b);
    };
  }
}
