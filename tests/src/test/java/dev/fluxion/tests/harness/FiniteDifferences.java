package dev.fluxion.tests.harness;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** Central differences of fourth order. */
public final class FiniteDifferences {
  private FiniteDifferences() {}

  /** The derivative at 0 of each component of a curve. */
  public static double[] slope(DoubleFunction<double[]> curve, double step) {
    double[] farLeft = curve.apply(-2 * step);
    double[] left = curve.apply(-step);
    double[] right = curve.apply(step);
    double[] farRight = curve.apply(2 * step);
    double[] slope = new double[left.length];
    Arrays.setAll(
        slope, i -> (8 * (right[i] - left[i]) - (farRight[i] - farLeft[i])) / (12 * step));
    return slope;
  }

  public static double derivative(DoubleUnaryOperator function, double x, double step) {
    return slope(offset -> new double[] {function.applyAsDouble(x + offset)}, step)[0];
  }

  /** The function gets a fresh array each time, so it may overwrite it. */
  public static double[] gradient(ToDoubleFunction<double[]> function, double[] x, double step) {
    double[] gradient = new double[x.length];
    Arrays.setAll(
        gradient,
        i -> derivative(
            coordinate -> {
              double[] point = x.clone();
              point[i] = coordinate;
              return function.applyAsDouble(point);
            },
            x[i],
            step));
    return gradient;
  }
}
