package dev.fluxion.processor.models;

/** The logarithm of the gamma function and its derivatives, above zero: by recurrence up to the series of Bernoulli numbers. */
final class Polygamma {
  private static final double LOG_ROOT_TWO_PI = 0.9189385332046728;

  /** From here on, the series are right to the last digit. */
  private static final double ASYMPTOTIC = 20;

  private Polygamma() {}

  static double logGamma(double x) {
    double product = 1;
    double y = x;
    for (; y < ASYMPTOTIC; y++) {
      product *= y;
    }
    double t = 1 / (y * y);
    return (y - 0.5) * Math.log(y)
        - y
        + LOG_ROOT_TWO_PI
        - Math.log(product)
        + (1.0 / 12 - t * (1.0 / 360 - t * (1.0 / 1260 - t * (1.0 / 1680 - t / 1188)))) / y;
  }

  static double psi(double x) {
    double sum = 0;
    double y = x;
    for (; y < ASYMPTOTIC; y++) {
      sum -= 1 / y;
    }
    return sum + Math.log(y) - 0.5 / y - psiTail(y);
  }

  /** The difference of psi(x + step) and psi(x), which may be far smaller than either. */
  static double psiRise(double x, double step) {
    double sum = 0;
    double y = x;
    for (; y < ASYMPTOTIC; y++) {
      sum += step / (y + step) / y;
    }
    return sum
        + Math.log1p(step / y)
        + 0.5 * step / (y + step) / y
        + (psiTail(y) - psiTail(y + step));
  }

  private static double psiTail(double y) {
    double t = 1 / (y * y);
    return t * (1.0 / 12 - t * (1.0 / 120 - t * (1.0 / 252 - t * (1.0 / 240 - t / 132))));
  }

  static double psi1(double x) {
    double sum = 0;
    double y = x;
    for (; y < ASYMPTOTIC; y++) {
      sum += 1 / (y * y);
    }
    double t = 1 / (y * y);
    return sum
        + (1
                + 0.5 / y
                + t * (1.0 / 6 - t * (1.0 / 30 - t * (1.0 / 42 - t * (1.0 / 30 - t * 5 / 66)))))
            / y;
  }

  static double psi2(double x) {
    double sum = 0;
    double y = x;
    for (; y < ASYMPTOTIC; y++) {
      sum -= 2 / (y * y * y);
    }
    double t = 1 / (y * y);
    return sum
        - t * (1 + 1 / y + t * (0.5 - t * (1.0 / 6 - t * (1.0 / 6 - t * (0.3 - t * 5 / 6)))));
  }
}
