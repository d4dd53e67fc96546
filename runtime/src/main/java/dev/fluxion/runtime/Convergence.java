package dev.fluxion.runtime;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decides when a sequence of vectors has come as near to its limit as rounding allows. */
final class Convergence {
  static final double EPSILON = 0x1p-50;

  /** A change that has stopped shrinking is put down to rounding only if it is this small. */
  private static final double DOUBLE_NOISE = 1e-9;

  private static final double FLOAT_NOISE = 1e-4;

  /** The change must halve in this many steps, or in four times as many as it has taken so far. */
  private static final int PATIENCE = 20_000;

  private final String loop;
  private final double memory;
  private double @Nullable [] last;
  private double[] peaks = {};
  private long steps;
  private double least = Double.POSITIVE_INFINITY;
  private long leastAt;
  private double halved = Double.POSITIVE_INFINITY;
  private long halvedAt;

  /** An element is measured against its own size, or {@code memory} times the largest that it has had. */
  Convergence(String loop, double memory) {
    this.loop = loop;
    this.memory = memory;
  }

  double peak(int element) {
    return peaks[element];
  }

  /**
   * Takes the next vector, and tells whether it is the limit.
   *
   * @throws ConvergenceException if there is none in sight
   */
  boolean isLimit(double[] next, boolean hasFloats) {
    double[] before = last != null && last.length == next.length ? last : null;
    last = next;
    peaks = before == null ? new double[next.length] : peaks;
    boolean still = before != null;
    double change = 0;
    double scale = 0;
    for (int i = 0; i < next.length; i++) {
      if (!Double.isFinite(next[i])) {
        throw new ConvergenceException(
            loop, "it is " + next[i] + " after " + (steps + 1) + " iterations");
      }
      peaks[i] = Math.max(peaks[i], Math.abs(next[i]));
      double size = Math.max(Math.abs(next[i]), memory * peaks[i]);
      double difference = before == null ? Double.POSITIVE_INFINITY : Math.abs(next[i] - before[i]);
      still &= difference <= EPSILON * size;
      change = Math.max(change, difference);
      scale = Math.max(scale, size);
    }
    steps++;
    return still || hasStalled(change, scale * (hasFloats ? FLOAT_NOISE : DOUBLE_NOISE));
  }

  private boolean hasStalled(double change, double noise) {
    if (change < least) {
      least = change;
      leastAt = steps;
    }
    if (change < halved / 2) {
      halved = change;
      halvedAt = steps;
    }
    if (change <= noise && steps - leastAt > 10 + steps / 10) {
      return true;
    } else if (steps - halvedAt > Math.max(PATIENCE, 4 * halvedAt)) {
      throw new ConvergenceException(
          loop,
          String.format(
              Locale.ROOT, "it still changes by %.3g after %d iterations", change, steps));
    }
    return false;
  }
}
