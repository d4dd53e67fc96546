package dev.fluxion.samples.gradbench;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Map;
import java.util.function.Supplier;

/** The eval {@code llsq}: how far a polynomial is from the sign function between -1 and 1. */
public final class LeastSquares {
  private LeastSquares() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    double[] x = input.get("x").vector();
    int n = input.get("n").integer(2);
    return Map.of(
        "primal",
        () -> misfit(x, n),
        "gradient",
        () -> LeastSquaresGrad.misfit(x, n).dCoefficients());
  }

  @Differentiable
  public static double misfit(double[] coefficients, int samples) {
    double total = 0;
    for (@Parallel int i = 0; i < samples; i++) {
      double t = -1 + 2.0 * i / (samples - 1);
      double residual = Math.signum(t);
      double power = 1;
      for (double coefficient : coefficients) {
        residual -= coefficient * power;
        power *= t;
      }
      total += residual * residual;
    }
    return total / 2;
  }
}
