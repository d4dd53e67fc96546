package dev.fluxion.processor.models;

/**
 * The derivatives of the regularised lower gamma function P(a, x). A library ends its continued
 * fraction at a whole {@code a}, where the value is exact and the derivative is not.
 */
final class IncompleteGamma {
  private IncompleteGamma() {}

  static double density(double a, double x) {
    return x == 0
        ? Math.pow(x, a - 1)
        : Math.exp((a - 1) * Math.log(x) - x - Polygamma.logGamma(a));
  }

  static double byShape(double a, double x) {
    if (x == 0 || x == Double.POSITIVE_INFINITY) {
      return 0;
    }
    double front = Math.exp(a * Math.log(x) - x - Polygamma.logGamma(a));
    double logRate = Math.log(x) - Polygamma.psi(a);
    return x < a + 1 ? front * series(a, x, logRate) : -front * fraction(a, x, logRate);
  }

  /** P is the front times the sum of x^n / (a (a + 1) ... (a + n)). Takes the rate of the front's logarithm. */
  private static double series(double a, double x, double logRate) {
    double term = 1 / a;
    double rate = logRate - 1 / a;
    double sum = term * rate;
    for (int n = 1; term * a > 1e-19; n++) {
      term *= x / (a + n);
      rate -= 1 / (a + n);
      sum += term * rate;
    }
    return sum;
  }

  /** 1 - P is the front over Legendre's fraction, which is evaluated from its far end. */
  private static double fraction(double a, double x, double logRate) {
    int depth = depthFor(a);
    double tail = x + 2 * depth + 1 - a;
    double dTail = -1;
    for (int n = depth; n >= 1; n--) {
      double quotient = n * (a - n) / tail;
      dTail = (n - quotient * dTail) / tail - 1;
      tail = x + 2 * n - 1 - a + quotient;
    }
    return (logRate - dTail / tail) / tail;
  }

  /** Enough for this fraction and for the beta function's, where each converges most slowly. */
  static int depthFor(double shape) {
    return (int) Math.min(120 + 4 * Math.sqrt(shape), 1e7);
  }
}
