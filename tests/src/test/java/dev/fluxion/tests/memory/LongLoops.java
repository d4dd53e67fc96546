package dev.fluxion.tests.memory;

import dev.fluxion.Checkpoint;
import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.FixedPoint;

/** Loops whose iterations run again. */
final class LongLoops {
  private LongLoops() {}

  @Differentiable
  static double fiveSnapshots(double u, int steps) {
    for (@Checkpoint(snapshots = 5) int t = 0; t < steps; t++) {
      u += 1e-3 * Math.sin(u);
    }
    return u;
  }

  @Differentiable
  static double recorded(double u, int steps) {
    for (int t = 0; t < steps; t++) {
      u += 1e-3 * Math.sin(u);
    }
    return u;
  }

  @Differentiable
  static double[] field(double[] u, int steps) {
    for (@Checkpoint(snapshots = 50) int t = 0; t < steps; t++) {
      relax(u, 1);
    }
    return u.clone();
  }

  @Differentiable
  static double calls(double[] u, int calls, int sweeps) {
    for (int call = 0; call < calls; call++) {
      relaxAgain(u, sweeps);
    }
    return u[0];
  }

  @Differentiable
  static double replacing(double[] start, int steps) {
    double[] u = start;
    for (@Checkpoint(snapshots = 10) int t = 0; t < steps; t++) {
      u = u.clone();
      u[0] = Math.sin(u[1]);
    }
    return u[0];
  }

  @Checkpoint
  private static void relaxAgain(double[] u, int sweeps) {
    relax(u, sweeps);
  }

  private static void relax(double[] u, int sweeps) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int i = 0; i < u.length; i++) {
        u[i] += 1e-3 * Math.sin(u[(i + 1) % u.length]);
      }
    }
  }

  /** The solution is {@code x / (1 - rate)}. */
  @Differentiable
  static double geometric(double x, @Constant double rate, @Constant double start, int iterations) {
    double[] y = {start};
    for (@FixedPoint int k = 0; k < iterations; k++) {
      y[0] = rate * y[0] + x;
    }
    return y[0];
  }

  /** Any two equal numbers are a fixed point of this. */
  @Differentiable
  static double arithmeticGeometricMean(double a, double b) {
    for (@FixedPoint int k = 0; k < 20; k++) {
      double mean = (a + b) / 2;
      b = Math.sqrt(a * b);
      a = mean;
    }
    return a;
  }

  @Differentiable
  static double oneCellAtATime(double[] u) {
    int cell = 0;
    for (@FixedPoint int k = 0; k < 200; k++) {
      u[cell] = 0.5 * Math.cos(u[0] + u[1]) + u[2];
      cell = 1 - cell;
    }
    return u[0];
  }

  @Differentiable
  static double catching(double x) {
    double y = -1;
    try {
      for (@FixedPoint int k = 0; k < 9 && y != 2 * y + x; k++) {
        y = 2 * y + x + Math.sin(y + x);
      }
    } catch (ArithmeticException e) {
      return 0;
    }
    return y;
  }
}
