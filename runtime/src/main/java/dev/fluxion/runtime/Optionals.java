package dev.fluxion.runtime;

import java.util.OptionalDouble;

/** Puts together an optional that generated code has held as two variables. For generated code only. */
public final class Optionals {
  private Optionals() {}

  /** Returns an optional of {@code value} if it is {@code present}, and otherwise an empty one. */
  public static OptionalDouble of(double value, boolean present) {
    return present ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
