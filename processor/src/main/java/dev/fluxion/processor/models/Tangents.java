package dev.fluxion.processor.models;

/**
 * The derivatives of the library functions that Fluxion has rules for. Each method takes the
 * function's parameters, a tangent after each one that is a {@code double}, and then its value.
 */
final class Tangents {
  private static final double TWO_OVER_ROOT_PI = 1.1283791670955126;

  /** Beyond this, the square of a number swallows 1, and further on it overflows. */
  private static final double LARGE = 1e9;

  private Tangents() {}

  static double asinh(double x, double dX, double value) {
    return dX / Math.hypot(x, 1);
  }

  static double acosh(double x, double dX, double value) {
    return dX / (x > LARGE ? x : Math.sqrt((x - 1) * (x + 1)));
  }

  static double atanh(double x, double dX, double value) {
    return dX / ((1 - x) * (1 + x));
  }

  static double logToBase(double base, double dBase, double x, double dX, double value) {
    return (dX / x - value * (dBase / base)) / Math.log(base);
  }

  static double integerPower(double x, double dX, long n, double value) {
    return n == 0 ? 0 : scale(n * Math.pow(x, n - 1.0), dX);
  }

  static double sin(double x, double dX, double sin, double cos) {
    return cos * dX;
  }

  static double cos(double x, double dX, double sin, double cos) {
    return -sin * dX;
  }

  static double sinh(double x, double dX, double sinh, double cosh) {
    return cosh * dX;
  }

  static double cosh(double x, double dX, double sinh, double cosh) {
    return sinh * dX;
  }

  static double erf(double x, double dX, double value) {
    return TWO_OVER_ROOT_PI * Math.exp(-x * x) * dX;
  }

  static double erfc(double x, double dX, double value) {
    return -erf(x, dX, value);
  }

  static double erfBetween(double from, double dFrom, double to, double dTo, double value) {
    return erf(to, dTo, value) - erf(from, dFrom, value);
  }

  static double inverseErf(double x, double dX, double value) {
    return dX / (TWO_OVER_ROOT_PI * Math.exp(-value * value));
  }

  static double inverseErfc(double x, double dX, double value) {
    return -inverseErf(x, dX, value);
  }

  static double gamma(double x, double dX, double value) {
    return value * logGamma(x, dX, value);
  }

  static double logGamma(double x, double dX, double value) {
    double psi = Polygamma.psi(x < 0 ? 1 - x : x);
    return scale(x < 0 ? psi - Math.PI / Math.tan(angle(x)) : psi, dX);
  }

  static double digamma(double x, double dX, double value) {
    double psi1 = Polygamma.psi1(x < 0 ? 1 - x : x);
    return scale(x < 0 ? Math.pow(Math.PI / Math.sin(angle(x)), 2) - psi1 : psi1, dX);
  }

  static double trigamma(double x, double dX, double value) {
    double psi2 = Polygamma.psi2(x < 0 ? 1 - x : x);
    double reflection = 2 * Math.pow(Math.PI / Math.sin(angle(x)), 3) * Math.cos(angle(x));
    return scale(x < 0 ? psi2 - reflection : psi2, dX);
  }

  static double logBeta(double a, double dA, double b, double dB, double value) {
    return scale(-Polygamma.psiRise(a, b), dA) + scale(-Polygamma.psiRise(b, a), dB);
  }

  static double lowerGamma(double a, double dA, double x, double dX, double value) {
    return scale(IncompleteGamma.byShape(a, x), dA) + scale(IncompleteGamma.density(a, x), dX);
  }

  static double upperGamma(double a, double dA, double x, double dX, double value) {
    return -lowerGamma(a, dA, x, dX, value);
  }

  static double incompleteBeta(
      double x, double dX, double a, double dA, double b, double dB, double value) {
    return scale(IncompleteBeta.density(x, a, b), dX)
        + scale(IncompleteBeta.byShapes(x, a, b, 1, 0), dA)
        + scale(IncompleteBeta.byShapes(x, a, b, 0, 1), dB);
  }

  static double betaComplement(
      double x, double dX, double a, double dA, double b, double dB, double value) {
    return -incompleteBeta(x, dX, a, dA, b, dB, value);
  }

  static double normalProbability(
      double mean, double deviation, double x, double dX, double value) {
    return density(mean, deviation, x) * dX;
  }

  static double normalProbabilityBetween(
      double mean,
      double deviation,
      double from,
      double dFrom,
      double to,
      double dTo,
      double value) {
    return density(mean, deviation, to) * dTo - density(mean, deviation, from) * dFrom;
  }

  static double normalQuantile(double mean, double deviation, double p, double dP, double value) {
    return dP / density(mean, deviation, value);
  }

  static double normalDensity(double mean, double deviation, double x, double dX, double value) {
    return value == 0 ? 0 : value * normalLogDensity(mean, deviation, x, dX, value);
  }

  static double normalLogDensity(double mean, double deviation, double x, double dX, double value) {
    return (mean - x) / deviation / deviation * dX;
  }

  /** Dividing keeps a zero tangent zero where the slope is infinite. Elsewhere it would lose a small slope's own derivative. */
  private static double scale(double slope, double tangent) {
    return Double.isFinite(slope) ? slope * tangent : tangent / (1 / slope);
  }

  private static double density(double mean, double deviation, double x) {
    double z = (x - mean) / deviation;
    return Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) / deviation;
  }

  /** The reflection formulas have period 1, and lose no digits near 0. */
  private static double angle(double x) {
    return Math.PI * (x - Math.rint(x));
  }
}
