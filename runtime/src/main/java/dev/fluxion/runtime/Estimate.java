package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A slope from central differences over a ladder of steps.
 *
 * @param slope NaN if there are too few finite differences
 * @param error how far the slope may be off
 * @param kink by how much the slopes on the two sides differ, or zero
 * @param steepest the most that the function changes, for each unit of the longest step
 */
record Estimate(double slope, double error, double kink, double steepest) {
  private static final Estimate NONE = new Estimate(Double.NaN, Double.NaN, 0, 0);

  /** At shorter steps than this part of the longest, a function may stand still only by rounding. */
  private static final double TRUSTED_FLAT = 1e-4;

  private static final double SIGNIFICANT = 1e-3;
  private static final int NOISE_RUNGS = 4;

  /** The function on either side of the point. */
  record Rung(double step, double below, double above) {
    double slope() {
      return (above - below) / (2 * step);
    }

    /** The slope above the point, less that below it. */
    double bend(double centre) {
      return ((above - centre) - (centre - below)) / step;
    }
  }

  /**
   * Estimates a slope.
   *
   * @param ladder the rungs, longest first
   * @param reach the longest step that suits the point
   * @param epsilon the relative rounding error of the function's values
   */
  static Estimate of(List<Rung> ladder, double centre, double reach, double epsilon) {
    List<Rung> rungs = new ArrayList<>();
    double change = 0;
    for (Rung rung : ladder) {
      if (rung.below() == centre && rung.above() == centre && Double.isFinite(centre)) {
        if (rung.step() >= TRUSTED_FLAT * reach) {
          return new Estimate(0, epsilon * Math.abs(centre) / rung.step(), 0, change / reach);
        }
        break;
      } else if (Double.isFinite(rung.slope()) && Double.isFinite(centre)) {
        rungs.add(rung);
        change = Math.max(
            change, Math.max(Math.abs(rung.above() - centre), Math.abs(rung.below() - centre)));
      }
    }
    return rungs.size() < 4 ? NONE : best(rungs, centre, epsilon, change);
  }

  /**
   * Climbs from the shortest step while the error falls. A long step can pass over a narrow feature
   * and still look accurate, so it counts only if it agrees with the shorter ones that say anything.
   */
  private static Estimate best(List<Rung> rungs, double centre, double epsilon, double change) {
    double[] slopes = new double[rungs.size() - 1];
    Arrays.setAll(slopes, k -> atZero(rungs.get(k), rungs.get(k + 1), Rung::slope, 2));
    double noise = 0;
    for (int k = Math.max(1, slopes.length - NOISE_RUNGS); k < slopes.length; k++) {
      noise =
          Math.max(noise, Math.abs(slopes[k] - slopes[k - 1]) * rungs.get(k + 1).step());
    }
    Estimate best = NONE;
    for (int k = slopes.length - 2; k > 0; k--) {
      Rung rung = rungs.get(k + 1);
      double rounding = noise + epsilon * Math.max(Math.abs(rung.above()), Math.abs(rung.below()));
      double error = rounding / rung.step()
          + Math.max(Math.abs(slopes[k] - slopes[k - 1]), Math.abs(slopes[k] - slopes[k + 1]));
      if (best.says() && Math.abs(slopes[k] - best.slope) > 4 * (error + best.error)) {
        break;
      } else if (Double.isNaN(best.error) || error < best.error) {
        best = new Estimate(
            slopes[k], error, kink(rungs, k, centre), change / rungs.get(0).step());
      }
    }
    return best;
  }

  private boolean says() {
    return error < SIGNIFICANT * Math.max(Math.abs(slope), kink);
  }

  /** A smooth function's bend vanishes with the step, and a kink's stays the same. */
  private static double kink(List<Rung> rungs, int k, double centre) {
    double longer = atZero(rungs.get(k), rungs.get(k + 1), rung -> rung.bend(centre), 1);
    double shorter = atZero(rungs.get(k + 1), rungs.get(k + 2), rung -> rung.bend(centre), 1);
    return Math.abs(longer - shorter) < 0.1 * Math.abs(shorter) ? Math.abs(shorter) : 0;
  }

  /** Extrapolates to a step of zero, for a quantity whose error goes with a power of the step. */
  private static double atZero(
      Rung longer, Rung shorter, ToDoubleFunction<Rung> quantity, int power) {
    double near = quantity.applyAsDouble(shorter);
    return near
        + (near - quantity.applyAsDouble(longer))
            / (Math.pow(longer.step() / shorter.step(), power) - 1);
  }
}
