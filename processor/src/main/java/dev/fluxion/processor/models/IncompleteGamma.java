package dev.fluxion.processor.models;

/**
 * The derivatives of the regularised lower gamma function P(a, x). A library ends its continued
 * fraction at a whole {@code a}, where the value is exact and the derivative is not.
 */
final class IncompleteGamma {
  /** Beyond this shape, fewer than five digits would be right. */
  private static final double LARGEST = 1e10;

  private IncompleteGamma() {}

  static boolean isTooLarge(double shape) {
    return !(shape <= LARGEST);
  }

  static double density(double a, double x) {
    if (x == Double.POSITIVE_INFINITY) {
      return 0;
    } else if (isTooLarge(a)) {
      return Double.NaN;
    }
    return x == 0
        ? Math.pow(x, a - 1) * Math.exp(-x - Polygamma.logGamma(a))
        : a * Math.exp((a - 1) * Math.log(x) - x - Polygamma.logGamma(a + 1));
  }

  /** Both expansions have the factor x^a exp(-x) / Gamma(a + 1), in which nothing cancels at a small shape. */
  static double byShape(double a, double x) {
    if (x == 0 || x == Double.POSITIVE_INFINITY) {
      return 0;
    } else if (isTooLarge(a)) {
      return Double.NaN;
    }
    double factor = Math.exp(a * Math.log(x) - x - Polygamma.logGamma(a + 1));
    double logRate = Math.log(x) - Polygamma.psi(a + 1);
    return factor * (x < a + 1 ? series(a, x, logRate) : -fraction(a, x, logRate));
  }

  /** P is the factor times the sum of x^n / ((a + 1) ... (a + n)). Takes the rate of the factor's logarithm. */
  private static double series(double a, double x, double logRate) {
    double term = 1;
    double rate = logRate;
    double sum = rate;
    for (int n = 1; term > 1e-19; n++) {
      term *= x / (a + n);
      rate -= 1 / (a + n);
      sum += term * rate;
    }
    return sum;
  }

  /** 1 - P is the factor times a, over Legendre's fraction. That is evaluated from its far end. */
  private static double fraction(double a, double x, double logRate) {
    int depth = depthFor(a);
    double tail = x + 2 * depth + 1 - a;
    double dTail = -1;
    for (int n = depth; n >= 1; n--) {
      double quotient = n * (a - n) / tail;
      dTail = (n - quotient * dTail) / tail - 1;
      tail = x + 2 * n - 1 - a + quotient;
    }
    return (1 + a * (logRate - dTail / tail)) / tail;
  }

  /** Enough for this fraction and for the beta function's, where each converges most slowly. */
  static int depthFor(double shape) {
    return (int) (120 + 4 * Math.sqrt(shape));
  }
}
