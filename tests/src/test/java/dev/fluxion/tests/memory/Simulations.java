package dev.fluxion.tests.memory;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;

/** Methods that record much. A comment names each line that a test looks for. */
final class Simulations {
  private Simulations() {}

  @Differentiable
  static double pendulum(double k, @Constant int from, @Constant int to) {
    double x = 1;
    double v = 0;
    for (int t = from; t < to; t++) { // swing
      v -= 0.01 * k * Math.sin(x);
      x += 0.01 * v * Math.cos(v) + 1e-4 * (t % 7);
    }
    for (int t = to; t > from; t--) {
      x += 1e-5 * Math.sin(x * k + t % 3);
    }
    return x;
  }

  @Differentiable
  static double twoFields(double[] large, double[] small, @Constant int steps) {
    for (int t = 0; t < steps; t++) { // time
      for (int i = 1; i < small.length; i++) { // small
        small[i] = Math.sin(small[i] * small[i - 1] + 1);
      }
      relax(large);
    }
    return large[large.length - 1] + small[small.length - 1];
  }

  private static void relax(double[] u) {
    for (int i = 1; i < u.length; i++) { // large
      u[i] = Math.sin(u[i] * u[i - 1] + 1);
    }
  }

  @Differentiable
  static double[] wander(double[] x, @Constant long steps) {
    double a = x[0];
    for (long t = 0; t < steps; t++) { // wander
      if (a > 0.5) {
        a -= 1e-3 * Math.sin(a * x[1]);
      } else {
        a += 1e-3 * Math.cos(a * x[1]);
      }
    }
    return new double[] {a, a * x[1]};
  }

  @Differentiable
  static double recursive(double x, @Constant int depth) {
    return depth == 0
        ? x
        : Math.sin(recursive(x, depth - 1)) * Math.cos(recursive(x / 2, depth - 1));
  }

  @Differentiable
  static double threaded(double[] x, @Constant int steps) {
    double[] u = x.clone();
    for (int t = 0; t < steps; t++) { // rounds
      for (@Parallel int i = 0; i < u.length; i++) {
        double v = u[i];
        for (long k = 0; k < 2 + i % 3; k++) {
          v += 0.01 * Math.sin(Math.exp(Math.cos(v)));
        }
        u[i] = v;
      }
    }
    return u[0] * u[u.length - 1];
  }

  /** It saves no number, but a new array for each step. */
  @Differentiable
  static double shifting(double[] x, @Constant int steps) {
    double[] u = x;
    for (int t = 0; t < steps; t++) { // shift
      double[] next = new double[u.length];
      for (int i = 1; i < u.length; i++) {
        next[i] = 0.5 * (u[i] + u[i - 1]);
      }
      u = next;
    }
    return u[u.length - 1];
  }

  /** It saves the same large arrays again and again: the caller's, and two of its own. */
  @Differentiable
  static double revisiting(double[] w, @Constant double[][] data, @Constant int steps) {
    double[][] own = new double[2][];
    for (int i = 0; i < 2; i++) {
      own[i] = w.clone();
    }
    double[] a = own[0];
    double[] b = own[1];
    double[] row = data[0];
    for (int t = 0; t < steps; t++) {
      for (int i = 0; i < 3; i++) {
        b[i] = a[i] * row[i];
      }
      row = data[b[0] > 0 ? t % data.length : 0];
      double[] spare = a;
      a = b;
      b = spare;
    }
    return a[0];
  }

  @Differentiable
  static double forgiving(double[] u, @Constant int steps) {
    try {
      for (int t = 0; t < steps; t++) {
        relax(u);
      }
    } catch (RuntimeException e) {
      return 0;
    }
    return u[1];
  }

  @Differentiable
  static double failing(double[] x, @Constant int steps, @Constant int failAt) {
    double[] u = x;
    for (int t = 0; t < steps; t++) {
      if (t == failAt) {
        throw new ArithmeticException();
      }
      u = new double[] {u[0] * u[1], u[1] * 0.5 + u[0]};
    }
    return u[0];
  }
}
