package dev.fluxion.tests.hessians;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

/** Functions that Newton's method is used on. */
final class Objectives {
  private Objectives() {}

  @Differentiable(order = 2)
  static double rosenbrock(double[] x) {
    double sum = 0;
    for (int i = 1; i < x.length; i++) {
      double valley = x[i] - x[i - 1] * x[i - 1];
      sum += 100 * valley * valley + (1 - x[i - 1]) * (1 - x[i - 1]);
    }
    return sum;
  }

  @Differentiable(order = 2)
  static double logistic(double[] w, @Constant double[][] signedRows) {
    double loss = 0;
    for (double[] row : signedRows) {
      double margin = 0;
      for (int j = 0; j < w.length; j++) {
        margin += w[j] * row[j];
      }
      loss += Math.log1p(Math.exp(-margin));
    }
    return loss;
  }

  /** Where a pendulum ends up under a torque for each time step. */
  @Differentiable(order = 2)
  static double pendulum(double[] torque) {
    double angle = 0.1;
    double speed = 0;
    for (double push : torque) {
      speed += 0.01 * (push - Math.sin(angle) - 0.1 * speed);
      angle += 0.01 * speed;
    }
    return angle * angle + speed * speed;
  }
}
