package dev.fluxion.tests.parallel;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;

/** Loops in single precision, over a long x with a few weights w. */
final class Floats {
  private Floats() {}

  @Differentiable
  static float[] map(float[] x, float[] w) {
    float[] y = new float[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      y[i] = (float) Math.sin(x[i] * w[0]) * x[i];
    }
    return y;
  }

  @Differentiable
  static float mean(float[] x, float[] w) {
    float total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += (float) Math.sin(x[i] * w[0]) * x[i] / x.length;
    }
    return total;
  }

  @Differentiable
  static float largest(float[] x, float[] w) {
    float best = -Float.MAX_VALUE;
    for (@Parallel int i = 0; i < x.length; i++) {
      best = Math.max(best, (float) Math.exp(x[i]) * w[0]);
    }
    return best;
  }
}
