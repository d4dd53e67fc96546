package dev.fluxion.tests.api;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

/** Methods with each kind of argument and result. */
final class Shapes {
  private Shapes() {}

  @Differentiable
  static double dot(double[] x, double[] y) {
    double total = 0;
    for (int i = 0; i < x.length; i++) {
      total += x[i] * y[i];
    }
    return total;
  }

  @Differentiable
  static void rhs(double t, double[] y, double[] yDot) {
    yDot[0] = t * y[1];
    yDot[1] = -y[0] * y[0];
  }

  @Differentiable
  static double[] same(double[] x) {
    return x;
  }

  @Differentiable
  static double[] squareInPlace(double[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] *= x[i];
    }
    return x;
  }

  @Differentiable
  static double[] squares(double[] x) {
    return squareInPlace(x.clone());
  }

  @Differentiable
  static double[] squaresOrNull(double[] x) {
    return x[0] > 0 ? squares(x) : null;
  }

  @Differentiable
  static double[] table(double x, @Constant double[] table) {
    return x > 0 ? table : new double[] {x};
  }

  @Differentiable
  static double[] lastRow(double[][] m) {
    m[1][0] *= m[0][0];
    return m[1];
  }

  @Differentiable
  static double[][] twice(double[] x) {
    double[] y = squares(x);
    return new double[][] {y, y, x, null};
  }

  @Differentiable
  static double[][] swapRows(double[][] m) {
    double[] first = m[0];
    m[0] = m[1];
    m[1] = first;
    m[0][0] *= m[1][0];
    return m;
  }

  @Differentiable
  static void replaceRow(double[][] m) {
    m[0] = squares(m[1]);
  }

  @Differentiable
  static double sparseSum(double[][] m) {
    double total = 0;
    for (double[] row : m) {
      if (row != null) {
        total += dot(row, row);
      }
    }
    return total;
  }

  @Differentiable
  static double viaWorkspace(double x, @Constant double[] work) {
    work[0] = x * x;
    return work[0] * work[1];
  }

  @Differentiable(wrt = "b")
  static double line(double a, double b, double[] x) {
    return a * b * x[0];
  }

  @Differentiable
  static double weighted(double[] x, @Constant double[] weights) {
    return weights == null ? x[0] : dot(x, weights);
  }

  @Differentiable
  static double product(double... factors) {
    double total = 1;
    for (double factor : factors) {
      total *= factor;
    }
    return total;
  }

  @Differentiable
  static float product(float x, int n) {
    return x * n;
  }

  @Differentiable
  static double labelled(double[] x, String label, @Constant double[] data) {
    x[0] *= 2;
    return x[0] * label.length() * data[0];
  }
}
