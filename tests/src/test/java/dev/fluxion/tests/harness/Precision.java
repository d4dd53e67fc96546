package dev.fluxion.tests.harness;

import java.util.stream.IntStream;

/** Step sizes and tolerances for the narrowest floating-point type that a method computes in. */
public enum Precision {
  DOUBLE(1e-10, 1e-5, 1e-6),
  FLOAT(1e-4, 1e-3, 1e-2);

  /** Between two exact computations of one quantity. */
  final double rounding;

  final double step;

  /** Between an exact derivative and finite differences. */
  final double differences;

  Precision(double rounding, double step, double differences) {
    this.rounding = rounding;
    this.step = step;
    this.differences = differences;
  }

  /** Relative for large numbers and absolute for small ones. Nothing is close to a NaN or an infinity. */
  static boolean close(double[] expected, double[] actual, double tolerance) {
    return expected.length == actual.length
        && IntStream.range(0, expected.length)
            .allMatch(
                i -> Math.abs(expected[i] - actual[i]) / (1 + Math.abs(expected[i])) <= tolerance);
  }
}
