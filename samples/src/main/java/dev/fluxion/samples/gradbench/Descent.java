package dev.fluxion.samples.gradbench;

import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** Gradient descent with an adaptive step, which {@link Saddle} also differentiates through. */
final class Descent {
  private static final double TOLERANCE = 1e-5;
  private static final double FIRST_RATE = 1e-5;
  private static final int SUCCESSES_BEFORE_DOUBLING = 10;

  private Descent() {}

  static double[] argmin(
      ToDoubleFunction<double[]> f, UnaryOperator<double[]> gradient, double[] start) {
    double[] x = start;
    double value = f.applyAsDouble(x);
    double[] slope = gradient.apply(x);
    double rate = FIRST_RATE;
    int successes = 0;
    while (norm(slope) > TOLERANCE && rate * norm(slope) > TOLERANCE) {
      double[] next = new double[x.length];
      for (int i = 0; i < x.length; i++) {
        next[i] = x[i] - rate * slope[i];
      }
      double nextValue = f.applyAsDouble(next);
      if (nextValue < value) {
        x = next;
        value = nextValue;
        slope = gradient.apply(x);
        if (++successes == SUCCESSES_BEFORE_DOUBLING) {
          rate *= 2;
          successes = 0;
        }
      } else {
        rate /= 2;
        successes = 0;
      }
    }
    return x;
  }

  private static double norm(double[] v) {
    double squares = 0;
    for (double element : v) {
      squares += element * element;
    }
    return Math.sqrt(squares);
  }
}
