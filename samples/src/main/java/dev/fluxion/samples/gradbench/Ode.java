package dev.fluxion.samples.gradbench;

import dev.fluxion.Differentiable;
import java.util.Map;
import java.util.function.Supplier;

/** The eval {@code ode}: a chain of integrators, solved by the classical Runge-Kutta method. */
public final class Ode {
  public static final double END_TIME = 2;

  private Ode() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    double[] x = input.get("x").vector();
    int steps = input.get("s").integer(1);
    return Map.of(
        "primal",
        () -> solve(x, steps),
        "gradient",
        () -> OdeGrad.last(x, steps).dRates());
  }

  /** The last element of the solution. */
  @Differentiable
  public static double last(double[] rates, int steps) {
    return solve(rates, steps)[rates.length - 1];
  }

  private static double[] solve(double[] rates, int steps) {
    int n = rates.length;
    double h = END_TIME / steps;
    double[] y = new double[n];
    double[] k1 = new double[n];
    double[] k2 = new double[n];
    double[] k3 = new double[n];
    double[] k4 = new double[n];
    for (int step = 0; step < steps; step++) {
      slope(rates, y, 0, y, k1);
      slope(rates, y, h / 2, k1, k2);
      slope(rates, y, h / 2, k2, k3);
      slope(rates, y, h, k3, k4);
      for (int i = 0; i < n; i++) {
        y[i] += h / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
      }
    }
    return y;
  }

  /** Sets {@code slope} to the right-hand side at {@code y + h * direction}. */
  private static void slope(
      double[] rates, double[] y, double h, double[] direction, double[] slope) {
    slope[0] = rates[0];
    for (int i = 1; i < rates.length; i++) {
      slope[i] = rates[i] * (y[i - 1] + h * direction[i - 1]);
    }
  }
}
