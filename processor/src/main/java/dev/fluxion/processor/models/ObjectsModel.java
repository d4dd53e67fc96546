package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;

/** Defaults that are computed on demand. */
final class ObjectsModel {
  private ObjectsModel() {}

  static <T> T requireNonNullElseGet(T value, Supplier<? extends T> other) {
    return value != null
        ? value
        : requireNonNull(requireNonNull(other, "supplier").get(), "supplier.get()");
  }
}
