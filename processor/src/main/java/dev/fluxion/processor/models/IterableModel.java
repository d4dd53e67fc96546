package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;

/** Running an action on every element. */
final class IterableModel {
  private IterableModel() {}

  static <T> void forEach(Iterable<T> self, Consumer<? super T> action) {
    requireNonNull(action);
    for (T element : self) {
      action.accept(element);
    }
  }
}
