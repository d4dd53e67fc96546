package dev.fluxion.tests.parallel;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Arrays;

/** Loops that write the elements of long arrays, given a long x and a few weights w. */
final class Maps {
  private Maps() {}

  @Differentiable
  static double[] map(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      y[i] = Math.sin(x[i] * w[0]) * w[1];
    }
    return y;
  }

  @Differentiable
  static void inPlace(double[] x, double[] w) {
    for (@Parallel int i = 0; i < x.length; i++) {
      x[i] = Math.sin(x[i] * w[0]) * x[i];
    }
  }

  @Differentiable
  static void scaleInPlace(double[] x, double[] w) {
    double factor = w[0];
    for (@Parallel int i = 0; i < x.length; i++) {
      x[i] *= factor;
      x[i] += Math.sin(i);
    }
  }

  @Differentiable
  static double[] accumulate(double[] x, double[] w) {
    double[] y = x.clone();
    for (@Parallel int i = 0; i < x.length; i++) {
      y[i] += Math.sin(x[i] * w[0]);
    }
    return y;
  }

  @Differentiable
  static double[] gather(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      y[i] = Math.sin(x[i % 7]) * x[(i * 31) % x.length] * w[i % 3];
    }
    return y;
  }

  @Differentiable
  static double[] scatter(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      y[x.length - 1 - i] = Math.sin(x[i] * w[0]);
    }
    return y;
  }

  @Differentiable
  static double[] histogram(double[] x, double[] w) {
    double[] bins = new double[5];
    for (@Parallel int i = 0; i < x.length; i++) {
      bins[i % 5] += Math.sin(x[i] * w[0]);
    }
    return bins;
  }

  @Differentiable
  static double[] histogramByCall(double[] x, double[] w) {
    double[] bins = new double[5];
    for (@Parallel int i = 0; i < x.length; i++) {
      deposit(bins, i % 5, Math.sin(x[i] * w[0]));
      deposit(bins, (i + 1) % 5, x[i]);
    }
    return bins;
  }

  @Differentiable
  static double[] countsThenScale(double[] x, double[] w) {
    int[] counts = new int[3];
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      counts[i % 3]++;
      y[i] = Math.sin(x[i] * w[0]);
    }
    y[0] *= counts[1];
    return y;
  }

  @Differentiable
  static double[] forcesOnNeighbours(double[] x, double[] w) {
    double[] force = new double[x.length + 1];
    for (@Parallel int i = 0; i < x.length; i++) {
      double pull = Math.sin(x[i] * w[0]);
      force[i] += pull;
      force[i + 1] -= pull;
    }
    return force;
  }

  @Differentiable
  static double[] gradientOfWeights(double[] x, double[] w) {
    double[] g = new double[w.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      for (int j = 0; j < w.length; j++) {
        g[j] += Math.sin(x[i] * w[j]);
      }
    }
    return g;
  }

  @Differentiable
  static void pairs(double[] x, double[] w) {
    for (@Parallel int i = 0; i < x.length / 2; i++) {
      double first = x[2 * i];
      x[2 * i] = Math.sin(x[2 * i + 1] * w[0]);
      x[2 * i + 1] = first * first;
    }
  }

  @Differentiable
  static void reverse(double[] x, double[] w) {
    for (@Parallel int i = 0; i < x.length / 2; i++) {
      int j = x.length - 1 - i;
      double first = x[i];
      x[i] = Math.sin(x[j] * w[0]);
      x[j] = first * first;
    }
  }

  @Differentiable
  static void redBlack(double[] x, double[] w) {
    for (int colour = 1; colour <= 2; colour++) {
      for (@Parallel int i = colour; i < x.length - 1; i += 2) {
        x[i] = Math.sin(w[0] * x[i - 1] + w[1] * x[i + 1]);
      }
    }
  }

  @Differentiable
  static void scaleByFirst(double[] x, double[] w) {
    for (@Parallel int i = 1; i < x.length; i++) {
      x[i] = Math.sin(x[i] * x[0] * w[0]);
    }
  }

  @Differentiable
  static double[] swappedBuffers(double[] x, double[] w) {
    double[] now = x.clone();
    double[] next = new double[x.length];
    for (int step = 0; step < 3; step++) {
      for (@Parallel int i = 1; i < x.length - 1; i++) {
        next[i] = now[i] + w[0] * Math.sin(now[i - 1] - 2 * now[i] + now[i + 1]);
      }
      double[] spare = now;
      now = next;
      next = spare;
    }
    return now;
  }

  @Differentiable
  static double[] buffersInRows(double[] x, double[] w) {
    double[][] u = {x.clone(), new double[x.length]};
    for (int step = 0; step < 3; step++) {
      for (@Parallel int i = 1; i < x.length - 1; i++) {
        u[(step + 1) % 2][i] = w[0] * Math.sin(u[step % 2][i - 1] + u[step % 2][i + 1]);
      }
    }
    return u[1];
  }

  @Differentiable
  static double[] copiedBack(double[] x, double[] w) {
    double[] next = new double[x.length];
    for (int step = 0; step < 3; step++) {
      smooth(x, next, w[0]);
      System.arraycopy(next, 0, x, 0, x.length);
    }
    return next;
  }

  @Differentiable
  static void thereAndBack(double[] x, double[] w) {
    double[] other = new double[x.length];
    smooth(x, other, w[0]);
    smooth(other, x, w[1]);
  }

  @Differentiable
  static double[] ownScratch(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double[] scratch = w.clone();
      for (int j = 1; j < scratch.length; j++) {
        scratch[j] = Math.sin(scratch[j] * scratch[j - 1] + x[i]);
      }
      y[i] = scratch[2];
    }
    return y;
  }

  @Differentiable
  static double[] chosenArray(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double[] source = i % 2 == 0 ? x : w;
      y[i] = Math.sin(source[i % 3]) * x[i];
    }
    return y;
  }

  @Differentiable
  static double[] newtonSteps(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double target = 2 + x[i] * w[0];
      double root = target;
      while (Math.abs(root * root - target) > 1e-14) {
        root = (root + target / root) / 2;
      }
      y[i] = root;
    }
    return y;
  }

  @Differentiable
  static double[] sharedArraysInALocalTable(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double[][] table = {w, x};
      y[i] = Math.sin(table[i % 2][0] * x[i]);
    }
    return y;
  }

  @Differentiable
  static double[] scratchOrShared(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double[] source = w;
      if (i % 5 == 0) {
        source = new double[] {x[i], w[1]};
        source[1] *= source[0];
      }
      y[i] = Math.sin(source[0] * source[1]);
    }
    return y;
  }

  @Differentiable
  static double[] weightsFromTheSameHelper(double[] x, double[] w) {
    double[] shared = powers(w, 2);
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      y[i] = powers(new double[] {x[i], shared[0]}, i % 3)[0] * shared[1];
    }
    return y;
  }

  @Differentiable
  static double[] copiedWindows(double[] x, double[] w) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double[] window = Arrays.copyOfRange(x, i % 3, i % 3 + 2);
      y[i] = Math.sin(window[0] * window[1] * w[0]);
    }
    return y;
  }

  @Differentiable
  static double[] optionalWeights(double[] x, double[] w) {
    double[] weights = w[0] > 5 ? null : w;
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      y[i] = Math.sin(x[i] * (weights == null ? 1 : weights[0]));
    }
    return y;
  }

  private static double[] powers(double[] v, int depth) {
    if (depth == 0) {
      return v;
    }
    double[] next = new double[2];
    next[0] = Math.sin(v[0] * v[1]);
    next[1] = v[0];
    return powers(next, depth - 1);
  }

  private static void deposit(double[] bins, int bin, double amount) {
    bins[bin] += amount;
  }

  private static void smooth(double[] from, double[] to, double rate) {
    for (@Parallel int i = 1; i < from.length - 1; i++) {
      to[i] = rate * Math.sin(from[i - 1] + from[i + 1]);
    }
  }
}
