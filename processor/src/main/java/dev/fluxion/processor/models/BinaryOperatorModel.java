package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.function.BinaryOperator;

/** Choosing one of two objects. A tie goes to the first. */
final class BinaryOperatorModel {
  private BinaryOperatorModel() {}

  static <T> BinaryOperator<T> minBy(Comparator<? super T> order) {
    requireNonNull(order);
    return (a, b) -> order.compare(a, b) > 0 ? b : a;
  }

  static <T> BinaryOperator<T> maxBy(Comparator<? super T> order) {
    requireNonNull(order);
    return (a, b) -> order.compare(a, b) < 0 ? b : a;
  }
}
