package dev.fluxion.runtime;

/** Work on the bits of a number that keeps its derivative. For generated code only. */
public final class Rounding {
  private Rounding() {}

  /** Returns the number whose bits are those of {@code x} under a mask, which clears the last few. */
  public static double shorten(double x, long mask) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & mask);
  }
}
