package example;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

public final class Model {
  @Differentiable
  public static double loss(double[] w, double bias, @Constant double[][] x, @Constant double[] y) {
    double total = 0;
    for (int i = 0; i < x.length; i++) {
      double error = bias - y[i];
      for (int j = 0; j < w.length; j++) {
        error += w[j] * x[i][j];
      }
      total += error * error;
    }
    return total;
  }

  @Differentiable
  static void decay(double rate, double[] state, int steps) {
    for (int step = 0; step < steps; step++) {
      relax(state, rate);
    }
  }

  private static void relax(double[] state, double rate) {
    for (int i = 1; i < state.length; i++) {
      double flow = rate * Math.sin(state[i - 1]);
      if (flow > 0) {
        state[i] -= flow;
      }
    }
  }
}
