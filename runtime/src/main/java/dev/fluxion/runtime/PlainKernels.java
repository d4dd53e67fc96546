package dev.fluxion.runtime;

/** The kernels as plain loops. Sums keep four partial results, so additions need not queue up. */
final class PlainKernels {
  private PlainKernels() {}

  static double dot(double[] x, int xAt, double[] y, int yAt, int n) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = 0;
    for (; i < n - 3; i += 4) {
      sum0 += x[xAt + i] * y[yAt + i];
      sum1 += x[xAt + i + 1] * y[yAt + i + 1];
      sum2 += x[xAt + i + 2] * y[yAt + i + 2];
      sum3 += x[xAt + i + 3] * y[yAt + i + 3];
    }
    for (; i < n; i++) {
      sum0 += x[xAt + i] * y[yAt + i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  /** For when a zero may have met an infinity. */
  static double carefulDot(double[] x, int xAt, double[] y, int yAt, int n) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += Partials.times(x[xAt + i], y[yAt + i]);
    }
    return sum;
  }

  static double sum(double[] x, int xAt, int n) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = 0;
    for (; i < n - 3; i += 4) {
      sum0 += x[xAt + i];
      sum1 += x[xAt + i + 1];
      sum2 += x[xAt + i + 2];
      sum3 += x[xAt + i + 3];
    }
    for (; i < n; i++) {
      sum0 += x[xAt + i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  static void axpy(double a, double[] x, int xAt, double[] y, int yAt, int n) {
    for (int i = 0; i < n; i++) {
      y[yAt + i] += a * x[xAt + i];
    }
  }

  /** For a factor that is zero or not finite. */
  static void carefulAxpy(double a, double[] x, int xAt, double[] y, int yAt, int n) {
    for (int i = 0; a != 0 && i < n; i++) {
      y[yAt + i] += Partials.times(a, x[xAt + i]);
    }
  }

  static void multiplyAdd(
      double a, double[] x, int xAt, double[] z, int zAt, double[] y, int yAt, int n) {
    for (int i = 0; i < n; i++) {
      y[yAt + i] += Partials.times(a, Partials.times(x[xAt + i], z[zAt + i]));
    }
  }

  static void add(double a, double[] y, int yAt, int n) {
    for (int i = 0; i < n; i++) {
      y[yAt + i] += a;
    }
  }
}
