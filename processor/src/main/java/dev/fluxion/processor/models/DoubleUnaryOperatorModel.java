package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.DoubleUnaryOperator;

/** Composing functions of doubles. */
final class DoubleUnaryOperatorModel {
  private DoubleUnaryOperatorModel() {}

  static DoubleUnaryOperator identity() {
    return value -> value;
  }

  static DoubleUnaryOperator andThen(DoubleUnaryOperator self, DoubleUnaryOperator after) {
    requireNonNull(self);
    requireNonNull(after);
    return value -> after.applyAsDouble(self.applyAsDouble(value));
  }

  static DoubleUnaryOperator compose(DoubleUnaryOperator self, DoubleUnaryOperator before) {
    return andThen(before, self);
  }
}
