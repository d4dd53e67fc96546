package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;

/** Chaining actions on an object. */
final class ConsumerModel {
  private ConsumerModel() {}

  static <T> Consumer<T> andThen(Consumer<T> self, Consumer<? super T> after) {
    requireNonNull(self);
    requireNonNull(after);
    return value -> {
      self.accept(value);
      after.accept(value);
    };
  }
}
