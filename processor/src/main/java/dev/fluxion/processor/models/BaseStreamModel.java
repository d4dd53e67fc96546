package dev.fluxion.processor.models;

import java.util.function.Predicate;

/** The modes of streams. Models run in order on one thread, which every mode allows. */
final class BaseStreamModel {
  private BaseStreamModel() {}

  static <S> Predicate<S> parallel(Predicate<S> in) {
    return in;
  }

  static <S> Predicate<S> sequential(Predicate<S> in) {
    return in;
  }

  static <S> Predicate<S> unordered(Predicate<S> in) {
    return in;
  }
}
