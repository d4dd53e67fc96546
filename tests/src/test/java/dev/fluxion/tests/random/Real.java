package dev.fluxion.tests.random;

/** A floating-point expression, safe to use as an operand, with a bound on its magnitude. */
record Real(String text, double bound) {
  /** The bound on stored values. As every statement restores it, no loop can overflow. */
  static final double LIMIT = 2;

  Real plus(Real other) {
    return new Real("(" + this + " + " + other + ")", bound + other.bound);
  }

  Real minus(Real other) {
    return new Real("(" + this + " - " + other + ")", bound + other.bound);
  }

  Real times(Real other) {
    return new Real("(" + this + " * " + other + ")", bound * other.bound);
  }

  /** Multiplied, if need be, by a round factor that brings it within the limit. */
  Real scaledTo(double limit) {
    if (bound <= limit) {
      return this;
    }
    double factor = Math.floor(1000 * limit / bound) / 1000;
    return new Real("(" + factor + " * " + this + ")", limit);
  }

  @Override
  public String toString() {
    return text;
  }
}
