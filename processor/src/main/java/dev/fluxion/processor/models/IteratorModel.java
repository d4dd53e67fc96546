package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.function.Consumer;

/** Running an action on the elements that are left. */
final class IteratorModel {
  private IteratorModel() {}

  static <T> void forEachRemaining(Iterator<T> self, Consumer<? super T> action) {
    requireNonNull(action);
    while (self.hasNext()) {
      action.accept(self.next());
    }
  }
}
