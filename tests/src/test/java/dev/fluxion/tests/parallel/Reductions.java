package dev.fluxion.tests.parallel;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;

/** Loops that combine the elements of a long x, with a few weights w. */
final class Reductions {
  private Reductions() {}

  @Differentiable
  static double sum(double[] x, double[] w) {
    double total = w[2];
    for (@Parallel int i = 0; i < x.length; i++) {
      total += Math.sin(w[0] * x[i]) * w[1];
    }
    return total;
  }

  @Differentiable
  static double difference(double[] x, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total -= Math.exp(w[0] * x[i]);
      total += x[i];
    }
    return total;
  }

  @Differentiable
  static double product(double[] x, double[] w) {
    double total = w[1];
    for (@Parallel int i = 0; i < x.length; i++) {
      total *= 1 + 1e-3 * Math.sin(w[0] * x[i]);
    }
    return total;
  }

  @Differentiable
  static double quotient(double[] x, double[] w) {
    double total = w[1];
    for (@Parallel int i = 0; i < x.length; i++) {
      total /= 1 + 1e-3 * Math.sin(w[0] * x[i]);
    }
    return total;
  }

  @Differentiable
  static double range(double[] x, double[] w) {
    double low = Double.POSITIVE_INFINITY;
    double high = w[1];
    for (@Parallel int i = 0; i < x.length; i++) {
      double v = Math.exp(w[0] * x[i]);
      low = Math.min(v, low);
      high = Math.max(high, v);
    }
    return high * low;
  }

  @Differentiable
  static double bestByComparison(double[] x, double[] w) {
    double best = Double.NEGATIVE_INFINITY;
    for (@Parallel int i = 0; i < x.length; i++) {
      double v = Math.exp(w[0] * x[i]);
      if (v > best) {
        best = v;
      }
    }
    return best;
  }

  @Differentiable
  static double bestByRepeatedExpression(double[] x, double[] w) {
    double best = Double.NEGATIVE_INFINITY;
    for (@Parallel int i = 0; i < x.length; i++) {
      if (w[0] * Math.exp(x[i]) > best) {
        best = w[0] * Math.exp(x[i]);
      }
    }
    return best;
  }

  @Differentiable
  static double bestElement(double[] x, double[] w) {
    double best = x[0];
    for (@Parallel int i = 0; i < x.length; i++) {
      best = x[i] < best ? x[i] : best;
    }
    return best * w[0];
  }

  @Differentiable
  static double bestAmongSome(double[] x, double[] w) {
    double best = -1;
    for (@Parallel int i = 0; i < x.length; i++) {
      double v = Math.exp(w[0] * x[i]);
      if (i % 2 == 0 && v > best) {
        best = v;
      }
    }
    return best;
  }

  @Differentiable
  static double sumByFma(double[] x, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total = Math.fma(Math.sin(x[i]), w[0], total);
    }
    return total;
  }

  @Differentiable
  static double sumByHelper(double[] x, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total = Double.sum(total, Math.sin(x[i]) * w[0]);
    }
    return total;
  }

  @Differentiable
  static double meanOfSome(double[] x, double[] w) {
    double total = 0;
    double squares = 0;
    int count = 0;
    boolean anyLarge = false;
    for (@Parallel int i = 0; i < x.length; i++) {
      if (i % 3 == 0) {
        continue;
      }
      double v = Math.tanh(x[i] + w[0]);
      total += v;
      squares += v * v;
      count++;
      anyLarge |= v > 0.5;
    }
    return (anyLarge ? total : -total) / count + squares / count;
  }

  @Differentiable
  static double flags(double[] x, double[] w) {
    double total = 0;
    boolean seen = false;
    boolean allSmall = true;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += Math.sin(x[i] * w[0]);
      if (x[i] > 0.99) {
        seen = true;
      }
      allSmall = allSmall && x[i] < 2;
    }
    return seen && allSmall ? total : -total;
  }

  @Differentiable
  static double narrowTotals(double[] x, double[] w) {
    float total = 0;
    long count = 0;
    int largest = Integer.MIN_VALUE;
    double exact = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += (float) (i % 2);
      count += i;
      largest = Math.max(largest, -i - 5);
      exact += Math.sin(x[i] * w[0]);
    }
    return exact * largest * total / (double) count;
  }

  @Differentiable
  static double softMaximum(double[] x, double[] w) {
    double most = Double.NEGATIVE_INFINITY;
    for (@Parallel int i = 0; i < x.length; i++) {
      most = Math.max(most, w[0] * x[i]);
    }
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += Math.exp(w[0] * x[i] - most);
    }
    return most + Math.log(total);
  }

  @Differentiable
  static double strided(double[] x, double[] w) {
    double total = 0;
    for (@Parallel int i = 1; i <= x.length - 2; i += 3) {
      total += Math.sin(x[i - 1] * w[0]) * Math.cos(x[i + 1]);
    }
    return total;
  }

  @Differentiable
  static double downward(double[] x, double[] w) {
    double total = 0;
    for (@Parallel int i = x.length - 1; i >= 0; i--) {
      total += Math.sin(x[i] * w[i % 3]);
    }
    return total * total;
  }

  @Differentiable
  static double variableStride(double[] x, double[] w) {
    int stride = w.length - 1;
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i += stride) {
      total += Math.sin(x[i] * w[0]);
    }
    return total;
  }

  @Differentiable
  static double longIndex(double[] x, double[] w) {
    double total = 0;
    for (@Parallel long i = 0; i < x.length; i++) {
      total += Math.sin(x[(int) i] * w[0]);
    }
    return total;
  }

  @Differentiable
  static double forEach(double[] x, double[] w) {
    double total = 0;
    for (@Parallel double element : x) {
      total += Math.sin(element * w[0]);
    }
    return Math.sin(total / x.length);
  }

  @Differentiable
  static double temporaryDeclaredOutside(double[] x, double[] w) {
    double total = 0;
    double term;
    for (@Parallel int i = 0; i < x.length; i++) {
      term = Math.sin(x[i] * w[0]);
      total += term * term;
    }
    return total;
  }

  @Differentiable
  static double intoOneElement(double[] x, double[] w) {
    double[] total = new double[1];
    for (@Parallel int i = 0; i < x.length; i++) {
      total[0] += Math.sin(x[i] * w[0]);
    }
    return total[0];
  }

  @Differentiable
  static double recursiveTerms(double[] x, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += nestedSine(x[i], w, i % 4);
    }
    return total * total / x.length;
  }

  @Differentiable
  static double twoTermsIntoOneElement(double[] x, double[] w) {
    double[] total = new double[1];
    for (@Parallel int i = 0; i < x.length; i++) {
      total[0] = total[0] + Math.sin(x[i] * w[0]) - x[i];
    }
    return total[0];
  }

  @Differentiable
  static double comparisonBeforeGuard(double[] x, double[] w) {
    double best = 9;
    for (@Parallel int i = 0; i < x.length; i++) {
      double v = Math.exp(w[0] * x[i]);
      if (best > v && x[i] > 0.5) {
        best = v;
      }
    }
    return best;
  }

  @Differentiable
  static double eitherFlag(double[] x, double[] w) {
    double total = 0;
    boolean any = false;
    for (@Parallel int i = 0; i < x.length; i++) {
      any = any || x[i] > 0.9999;
      total += Math.sin(x[i] * w[0]);
    }
    return any ? total : -total;
  }

  @Differentiable
  static double combinedByCall(double[] x, double[] w) {
    double best = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      best = larger(Math.exp(x[i] * w[0]), best);
    }
    return best;
  }

  @Differentiable
  static double maximumFromBothSides(double[] x, double[] w) {
    double best = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      best = Math.max(best, Math.exp(x[i] * w[0]));
      best = Math.max(-x[i], best);
    }
    return best;
  }

  private static double larger(double a, double b) {
    return a > b ? a : b;
  }

  private static double nestedSine(double v, double[] w, int depth) {
    return depth == 0 ? v : Math.sin(w[depth - 1] * nestedSine(v, w, depth - 1));
  }
}
