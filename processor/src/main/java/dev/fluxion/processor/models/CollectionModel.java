package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.function.Predicate;

/** Collections as sources of streams. */
final class CollectionModel {
  private CollectionModel() {}

  static <T> Predicate<Predicate<T>> stream(Collection<T> self) {
    requireNonNull(self);
    return sink -> {
      for (T element : self) {
        if (!sink.test(element)) {
          return false;
        }
      }
      return true;
    };
  }

  static <T> Predicate<Predicate<T>> parallelStream(Collection<T> self) {
    return stream(self);
  }
}
