package dev.fluxion.runtime;

/**
 * Partial derivatives whose textbook formulas overflow, cancel or give NaN, and the arithmetic that
 * keeps a zero derivative zero. For generated code only.
 *
 * <p>Rare cases have methods of their own, so that the common ones are small enough to inline.
 */
public final class Partials {
  private Partials() {}

  /** Returns {@code a * b}, but 0 rather than NaN when either is zero. */
  public static double times(double a, double b) {
    double product = a * b;
    return Double.isNaN(product) && (a == 0 || b == 0) ? 0 : product;
  }

  /** Returns {@code a * b}, but 0 rather than NaN when either is zero. */
  public static float times(float a, float b) {
    float product = a * b;
    return Float.isNaN(product) && (a == 0 || b == 0) ? 0 : product;
  }

  /** Returns {@code a / b}, but 0 rather than NaN when {@code a} is zero. */
  public static double over(double a, double b) {
    double quotient = a / b;
    return Double.isNaN(quotient) && a == 0 ? 0 : quotient;
  }

  /** Returns {@code a / b}, but 0 rather than NaN when {@code a} is zero. */
  public static float over(float a, float b) {
    float quotient = a / b;
    return Float.isNaN(quotient) && a == 0 ? 0 : quotient;
  }

  /** Returns the derivative of {@code atan(x)}. */
  public static double atan(double x) {
    return Math.abs(x) < 1e150 ? 1 / (1 + x * x) : 1 / x / x;
  }

  /** Returns the derivative of {@code tanh(x)}, given {@code value = tanh(x)}. */
  public static double tanh(double x, double value) {
    return Math.abs(x) < 1.5 ? 1 - value * value : tanhInTail(x, value);
  }

  /** Avoids {@code 1 - value * value}, which loses every digit as the value nears 1. */
  private static double tanhInTail(double x, double value) {
    double sech = Math.exp(-Math.abs(x)) * (1 + Math.abs(value));
    return sech * sech;
  }

  /** Returns the derivative of {@code pow(x, y)} by {@code x}, given {@code value = pow(x, y)}. */
  public static double powBase(double x, double y, double value) {
    if (y == 2) {
      return 2 * x;
    }
    double quotient = value / x;
    return isNormal(value) && isNormal(quotient) ? y * quotient : powBaseAtExtremes(x, y, value);
  }

  private static double powBaseAtExtremes(double x, double y, double value) {
    if (x == 0 || !Double.isFinite(x) || !Double.isFinite(y) || Double.isNaN(value)) {
      return times(y, Math.pow(x, y - 1));
    }
    if (isNormal(value)) {
      // Only the quotient is out of range, and the factor y may bring it back.
      return y * value / x;
    }
    // The sign comes from the value, because y - 1 loses its parity when y is huge.
    double factor = y * Math.copySign(1, value) * Math.signum(x);
    double power = Math.pow(Math.abs(x), y - 1);
    if (isNormal(power)) {
      return factor * power;
    }
    double root = Math.pow(Math.abs(x), (y - 1) / 2);
    return factor * root * root;
  }

  /**
   * Returns the derivative of {@code pow(x, y)} by {@code y}, given {@code value = pow(x, y)}. It
   * is 0 for {@code x == 0} and {@code y >= 0}, and does not exist for a negative base.
   */
  public static double powExponent(double x, double y, double value) {
    return x != 0 && isNormal(value) ? value * Math.log(x) : powExponentAtExtremes(x, y);
  }

  private static double powExponentAtExtremes(double x, double y) {
    if (x == 0 && y >= 0) {
      return 0;
    }
    double root = Math.pow(Math.abs(x), y / 2);
    return times(times(root, Math.log(x)), root);
  }

  /**
   * Returns {@code b / (a * a + b * b)}, the derivative of {@code atan2(a, b)} by {@code a}, and 0
   * at the origin. The derivative by {@code b} is {@code -atan2(b, a)}.
   */
  public static double atan2(double a, double b) {
    double squares = a * a + b * b;
    return squares > 1e-290 && squares < 1e290 ? b / squares : atan2AtExtremes(a, b);
  }

  private static double atan2AtExtremes(double a, double b) {
    double larger = Math.max(Math.abs(a), Math.abs(b));
    if (larger == 0 || Double.isInfinite(larger)) {
      return 0;
    }
    int shift = -Math.getExponent(larger);
    double scaledA = Math.scalb(a, shift);
    double scaledB = Math.scalb(b, shift);
    return Math.scalb(scaledB / (scaledA * scaledA + scaledB * scaledB), shift);
  }

  /**
   * Returns the derivative of {@code hypot(a, b)} by {@code a}, given {@code value = hypot(a, b)},
   * and 0 at the origin.
   */
  public static double hypot(double a, double b, double value) {
    return isNormal(value) ? a / value : hypotAtExtremes(a, b, value);
  }

  private static double hypotAtExtremes(double a, double b, double value) {
    if (Double.isInfinite(a) && Double.isFinite(b)) {
      return Math.signum(a);
    }
    double scale = value > 1 ? 0.5 : 0x1p54;
    return over(a * scale, Math.hypot(a * scale, b * scale));
  }

  /** Whether {@code x} has full precision: not zero, subnormal, infinite or NaN. */
  private static boolean isNormal(double x) {
    double magnitude = Math.abs(x);
    return magnitude >= Double.MIN_NORMAL && magnitude <= Double.MAX_VALUE;
  }
}
