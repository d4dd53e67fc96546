package dev.fluxion.tests.jacobians;

import dev.fluxion.Differentiable;

/** Two systems of equations whose Jacobians are tridiagonal. */
final class Stencils {
  private Stencils() {}

  /** Broyden's function, which does little but move memory. */
  @Differentiable
  static double[] broyden(double[] x) {
    int n = x.length;
    double[] f = new double[n];
    for (int i = 0; i < n; i++) {
      double left = i > 0 ? x[i - 1] : 0;
      double right = i < n - 1 ? x[i + 1] : 0;
      f[i] = (3 - 2 * x[i]) * x[i] - left - 2 * right + 1;
    }
    return f;
  }

  /** Bratu's problem on the unit interval, with an exponential at each point. */
  @Differentiable
  static double[] bratu(double[] u) {
    int n = u.length;
    double step = 1.0 / (n + 1);
    double[] f = new double[n];
    for (int i = 0; i < n; i++) {
      double left = i > 0 ? u[i - 1] : 0;
      double right = i < n - 1 ? u[i + 1] : 0;
      f[i] = left - 2 * u[i] + right + step * step * Math.exp(u[i]);
    }
    return f;
  }
}
