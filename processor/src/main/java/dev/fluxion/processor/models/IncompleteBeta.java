package dev.fluxion.processor.models;

/** The derivatives of the regularised beta function I(x; a, b), for the reason given in {@link IncompleteGamma}. */
final class IncompleteBeta {
  private IncompleteBeta() {}

  static double density(double x, double a, double b) {
    return x == 0 || x == 1
        ? Math.pow(x, a - 1) * Math.pow(1 - x, b - 1) * Math.exp(-logBeta(a, b))
        : Math.exp((a - 1) * Math.log(x) + (b - 1) * Math.log1p(-x) - logBeta(a, b));
  }

  /** The derivative where the shapes grow at two rates. */
  static double byShapes(double x, double a, double b, double aRate, double bRate) {
    if (x == 0 || x == 1) {
      return 0;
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
    for (int n = 2 * IncompleteGamma.depthFor(Math.max(a, b)); n >= 1; n--) {
      int m = n / 2;
      boolean even = n % 2 == 0;
      double above = even ? m * (b - m) : -(a + m) * (a + b + m);
      double dAbove = even ? m * bRate : -aRate * (a + b + m) - (a + m) * (aRate + bRate);
      double below = (a + n - 1) * (a + n) * tail;
      double dLogBelow = aRate / (a + n - 1) + aRate / (a + n) + dTail / tail;
      dTail = x * (dAbove - above * dLogBelow) / below;
      tail = 1 + x * above / below;
    }
    double ofSum = Polygamma.psi(a + b);
    double logRate = aRate * (Math.log(x) - Polygamma.psi(a + 1) + ofSum)
        + bRate * (Math.log1p(-x) - Polygamma.psi(b) + ofSum);
    double front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta(a, b)) / a;
    return front * (logRate - dTail / tail) / tail;
  }

  private static double logBeta(double a, double b) {
    return Polygamma.logGamma(a) + Polygamma.logGamma(b) - Polygamma.logGamma(a + b);
  }
}
