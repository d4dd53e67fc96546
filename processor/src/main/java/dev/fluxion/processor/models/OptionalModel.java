package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The methods of optional objects that run functions. */
final class OptionalModel {
  private OptionalModel() {}

  static <T, R> Optional<R> map(Optional<T> self, Function<? super T, ? extends R> f) {
    requireNonNull(f);
    return self.isPresent() ? Optional.ofNullable(f.apply(self.get())) : Optional.empty();
  }

  static <T, R> Optional<? extends R> flatMap(
      Optional<T> self, Function<? super T, ? extends Optional<? extends R>> f) {
    requireNonNull(f);
    return self.isPresent() ? requireNonNull(f.apply(self.get())) : Optional.empty();
  }

  static <T> Optional<T> filter(Optional<T> self, Predicate<? super T> keeps) {
    requireNonNull(keeps);
    return self.isPresent() && keeps.test(self.get()) ? self : Optional.empty();
  }

  static <T> Optional<? extends T> or(
      Optional<T> self, Supplier<? extends Optional<? extends T>> other) {
    requireNonNull(other);
    return self.isPresent() ? self : requireNonNull(other.get());
  }

  static <T> T orElseGet(Optional<T> self, Supplier<? extends T> other) {
    return self.isPresent() ? self.get() : other.get();
  }

  static <T, X extends Throwable> T orElseThrow(Optional<T> self, Supplier<? extends X> failure)
      throws X {
    if (self.isEmpty()) {
      throw failure.get();
    }
    return self.get();
  }

  static <T> void ifPresent(Optional<T> self, Consumer<? super T> action) {
    if (self.isPresent()) {
      action.accept(self.get());
    }
  }

  static <T> void ifPresentOrElse(
      Optional<T> self, Consumer<? super T> action, Runnable otherwise) {
    if (self.isPresent()) {
      action.accept(self.get());
    } else {
      otherwise.run();
    }
  }

  static <T> Predicate<Predicate<T>> stream(Optional<T> self) {
    requireNonNull(self);
    return sink -> self.isEmpty() || sink.test(self.get());
  }
}
