package dev.fluxion.processor.models;

/** The derivatives of the regularised beta function I(x; a, b), for the reason given in {@link IncompleteGamma}. */
final class IncompleteBeta {
  private IncompleteBeta() {}

  static double density(double x, double a, double b) {
    if (IncompleteGamma.isTooLarge(Math.max(a, b))) {
      return Double.NaN;
    }
    return x == 0 || x == 1
        ? Math.pow(x, a - 1) * Math.pow(1 - x, b - 1) * Math.exp(-logBeta(a, b))
        : Math.exp((a - 1) * Math.log(x) + (b - 1) * Math.log1p(-x) - logBeta(a, b));
  }

  /** The derivative where the shapes grow at two rates. */
  static double byShapes(double x, double a, double b, double aRate, double bRate) {
    if (x == 0 || x == 1) {
      return 0;
    } else if (IncompleteGamma.isTooLarge(Math.max(a, b))) {
      return Double.NaN;
    }
    boolean mirrored = x > (a + 1) / (a + b + 2);
    double slope =
        mirrored ? belowMean(1 - x, b, a, bRate, aRate) : belowMean(x, a, b, aRate, bRate);
    return mirrored ? -slope : slope;
  }

  /** I is a front over the fraction 1 + d1 / (1 + d2 / ...), which is evaluated from its far end. */
  private static double belowMean(double x, double a, double b, double aRate, double bRate) {
    double tail = 1;
    double dTail = 0;
    for (int n = 2 * IncompleteGamma.depthFor(Math.max(a, b)); n >= 2; n--) {
      int m = n / 2;
      boolean even = n % 2 == 0;
      double above = even ? m * (b - m) : -(a + m) * (a + b + m);
      double dAbove = even ? m * bRate : -aRate * (a + b + m) - (a + m) * (aRate + bRate);
      double below = (a + n - 1) * (a + n) * tail;
      double dLogBelow = aRate / (a + n - 1) + aRate / (a + n) + dTail / tail;
      dTail = x * (dAbove - above * dLogBelow) / below;
      tail = 1 + x * above / below;
    }
    // The general form of d1 has a above and below, which would cancel badly if that is small.
    double first = -x * (a + b) / ((a + 1) * tail);
    dTail = -x * (aRate + bRate) / ((a + 1) * tail) - first * (aRate / (a + 1) + dTail / tail);
    tail = 1 + first;

    double logRate = aRate * (Math.log(x) - Polygamma.psi(a + 1) + Polygamma.psi(a + b))
        + bRate * (Math.log1p(-x) + Polygamma.psiRise(b, a));
    double logGammas =
        Polygamma.logGamma(a + b) - Polygamma.logGamma(a + 1) - Polygamma.logGamma(b);
    double front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logGammas);
    return front * (logRate - dTail / tail) / tail;
  }

  private static double logBeta(double a, double b) {
    return Polygamma.logGamma(a) + Polygamma.logGamma(b) - Polygamma.logGamma(a + b);
  }
}
