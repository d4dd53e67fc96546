package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/** The adjoint of an object that a method returns or leaves behind. For generated code only. */
@FunctionalInterface
public interface Seed {
  /** Adds nothing. */
  Seed ZERO = (value, shadow) -> {};

  /** Adds this to a value's shadow, or if that is null, to the one that the tape has for it. */
  void addTo(Object value, @Nullable Object shadow);

  /** Is called between the two sweeps. A null value has no derivative. */
  static void sow(Seed seed, @Nullable Object value, @Nullable Object shadow) {
    if (value != null) {
      seed.addTo(value, shadow);
    }
  }
}
