package dev.fluxion.runtime;

/**
 * One claimed slope against its estimate.
 *
 * @param from the first input that was moved
 * @param to the input after the last, or {@code from} if they moved along the user's direction
 * @param tolerance by how much the two may differ
 */
record Finding(
    int from,
    int to,
    int output,
    double claimed,
    double estimated,
    double tolerance,
    Verdict verdict) {
  private static final double SAFETY = 10;
  private static final double COARSE = 0.01;

  /** From the least alarming to the most. */
  enum Verdict {
    /** Differences say nothing here. */
    UNKNOWN,
    /** The slopes on the two sides differ, and the claim is not beyond them. */
    KINK,
    RIGHT,
    WRONG
  }

  /**
   * Judges a claim.
   *
   * @param precision the relative error that the claim's own rounding may have
   * @param oneInput whether no two kinks can have partly cancelled
   */
  static Finding of(
      int from,
      int to,
      int output,
      double claimed,
      Estimate estimate,
      double precision,
      boolean oneInput) {
    double slope = estimate.slope();
    double tolerance = SAFETY * estimate.error() + precision * Math.abs(slope);
    double gap = Math.abs(claimed - slope);
    boolean coarse = tolerance > COARSE * Math.max(Math.abs(slope), estimate.steepest());
    Verdict verdict = Verdict.WRONG;
    if (!Double.isFinite(tolerance) || (Double.isInfinite(claimed) && coarse)) {
      verdict = Verdict.UNKNOWN;
    } else if (gap <= tolerance) {
      verdict = coarse && (claimed != 0 || slope != 0) ? Verdict.UNKNOWN : Verdict.RIGHT;
    } else if (gap <= tolerance + estimate.kink() * (oneInput ? 0.501 : SAFETY)) {
      verdict = Verdict.KINK;
    }
    return new Finding(from, to, output, claimed, slope, tolerance, verdict);
  }

  /** Whether no other steps could make it much more certain. */
  boolean isSettled(double precision, Estimate estimate) {
    return verdict == Verdict.RIGHT
        && (tolerance < SAFETY * precision * Math.abs(claimed)
            || (claimed == 0 && estimate.steepest() == 0));
  }

  /** The difference, relative to the larger number. Infinite if either is not finite. */
  double error() {
    double error = Math.abs(claimed - estimated) / Math.max(Math.abs(claimed), Math.abs(estimated));
    return claimed == estimated ? 0 : Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
  }

  /** Ranks findings of one verdict. Between numbers that agree, a relative error may be all noise. */
  double badness() {
    return verdict == Verdict.RIGHT && tolerance > 0
        ? Math.abs(claimed - estimated) / tolerance
        : error();
  }
}
