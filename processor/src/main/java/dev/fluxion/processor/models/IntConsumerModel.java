package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.IntConsumer;

/** Chaining actions on an int. */
final class IntConsumerModel {
  private IntConsumerModel() {}

  static IntConsumer andThen(IntConsumer self, IntConsumer after) {
    requireNonNull(self);
    requireNonNull(after);
    return value -> {
      self.accept(value);
      after.accept(value);
    };
  }
}
