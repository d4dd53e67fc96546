package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.ListIterator;
import java.util.function.UnaryOperator;

/** Replacing elements by a function of them. */
final class ListModel {
  private ListModel() {}

  static <T> void replaceAll(List<T> self, UnaryOperator<T> f) {
    requireNonNull(f);
    for (ListIterator<T> at = self.listIterator(); at.hasNext(); ) {
      at.set(f.apply(at.next()));
    }
  }
}
