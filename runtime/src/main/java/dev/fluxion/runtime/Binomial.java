package dev.fluxion.runtime;

/** The schedule that reverses a loop of known length with the fewest steps, given a number of snapshots. */
final class Binomial {
  private Binomial() {}

  /**
   * How far to go from a snapshot before taking the next. If that is as far as the last step, none is due.
   *
   * @param steps how many are still to be reversed from here, at least 2
   * @param snapshots how many there may be from here on, this one included
   */
  static long stride(long steps, int snapshots) {
    if (snapshots == 1) {
      return steps - 1;
    }
    // With r repetitions, s snapshots cover C(s + r, s) steps. These are for the largest r that
    // falls short.
    long covered = 1;
    long withOneFewer = 1;
    for (long r = 1; ; r++) {
      long next = withOneFewer * (snapshots - 1 + r) / r;
      if (covered + next >= steps) {
        return Math.min(covered, steps - withOneFewer);
      }
      withOneFewer = next;
      covered += next;
    }
  }

  /** The number of snapshots for a loop of some length, where the user names none. */
  static int defaultSnapshots(long steps) {
    return 2 * (Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, steps)));
  }
}
