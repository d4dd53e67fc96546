package dev.fluxion.processor.models;

import java.util.function.UnaryOperator;

/** The operator that changes nothing. */
final class UnaryOperatorModel {
  private UnaryOperatorModel() {}

  static <T> UnaryOperator<T> identity() {
    return value -> value;
  }
}
