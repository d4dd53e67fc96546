package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.DoubleConsumer;

/** Chaining actions on a double. */
final class DoubleConsumerModel {
  private DoubleConsumerModel() {}

  static DoubleConsumer andThen(DoubleConsumer self, DoubleConsumer after) {
    requireNonNull(self);
    requireNonNull(after);
    return value -> {
      self.accept(value);
      after.accept(value);
    };
  }
}
