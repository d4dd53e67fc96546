package dev.fluxion.tests.parallel;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Arrays;

/** Loops over the rows of a square matrix m, with a vector w of its size. */
final class Matrices {
  private Matrices() {}

  @Differentiable
  static double[] timesVector(double[][] m, double[] w) {
    double[] y = new double[m.length];
    for (@Parallel int i = 0; i < m.length; i++) {
      for (int j = 0; j < w.length; j++) {
        y[i] += m[i][j] * w[j];
      }
    }
    return y;
  }

  @Differentiable
  static double[] transposeTimesVector(double[][] m, double[] w) {
    double[] y = new double[w.length];
    for (@Parallel int j = 0; j < w.length; j++) {
      for (int i = 0; i < m.length; i++) {
        y[j] += m[i][j] * w[i];
      }
    }
    return y;
  }

  @Differentiable
  static double[][] outerProducts(double[][] m, double[] w) {
    double[][] y = new double[m.length][4];
    for (@Parallel int i = 0; i < m.length; i++) {
      for (int k = 0; k < w.length; k++) {
        for (int j = 0; j < 4; j++) {
          y[i][j] += m[i][k] * m[k][j] * w[j];
        }
      }
    }
    return y;
  }

  @Differentiable
  static double[][] newRows(double[][] m, double[] w) {
    double[][] y = new double[m.length][];
    for (@Parallel int i = 0; i < m.length; i++) {
      y[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        y[i][j] = Math.sin(m[i][j] * w[j]);
      }
    }
    return y;
  }

  @Differentiable
  static double[][] symmetric(double[][] m, double[] w) {
    double[][] y = new double[m.length][m.length];
    for (@Parallel int i = 0; i < m.length; i++) {
      for (int j = 0; j <= i; j++) {
        y[i][j] = Math.sin(m[i][j] * w[j]);
        y[j][i] = y[i][j];
      }
    }
    return y;
  }

  @Differentiable
  static double[] flattened(double[][] m, double[] w) {
    int n = m.length;
    double[] y = new double[n * n];
    for (@Parallel int i = 0; i < m.length; i++) {
      for (int j = 0; j < n; j++) {
        y[i * n + j] = Math.sin(m[j][i] * w[j]);
      }
    }
    return y;
  }

  @Differentiable
  static void normaliseRows(double[][] m, double[] w) {
    for (@Parallel double[] row : m) {
      double norm = 0;
      for (int j = 0; j < row.length; j++) {
        norm += row[j] * row[j] * w[j] * w[j];
      }
      for (int j = 0; j < row.length; j++) {
        row[j] /= Math.sqrt(norm);
      }
    }
  }

  @Differentiable
  static void eliminate(double[][] m, double[] w) {
    for (int k = 0; k < 3; k++) {
      for (@Parallel int i = k + 1; i < m.length; i++) {
        double factor = m[i][k] / (3 + m[k][k] * w[k]);
        for (int j = k; j < m.length; j++) {
          m[i][j] -= factor * m[k][j];
        }
      }
    }
  }

  @Differentiable
  static double[][] eliminateInCopy(double[][] m, double[] w) {
    double[][] a = new double[m.length][];
    for (@Parallel int i = 0; i < m.length; i++) {
      a[i] = m[i].clone();
    }
    for (int k = 0; k < 3; k++) {
      double[] pivot = a[k];
      for (@Parallel int i = k + 1; i < a.length; i++) {
        double factor = a[i][k] / (3 + pivot[k] * w[k]);
        for (int j = k; j < a.length; j++) {
          a[i][j] -= factor * pivot[j];
        }
      }
    }
    return a;
  }

  @Differentiable
  static void rowsFromFirst(double[][] m, double[] w) {
    for (@Parallel int i = 1; i < m.length; i++) {
      for (int j = 0; j < w.length; j++) {
        m[i][j] = Math.sin(m[0][j] * w[j] + m[i][j]);
      }
    }
  }

  @Differentiable
  static double[][] heatSteps(double[][] m, double[] w) {
    int n = m.length;
    double[][] now = m;
    double[][] next = new double[n][n];
    for (int step = 0; step < 2; step++) {
      for (@Parallel int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
          next[i][j] = now[i][j] * w[j] + now[i - 1][j] * now[i + 1][j] + now[i][j - 1];
        }
      }
      double[][] spare = now;
      now = next;
      next = spare;
    }
    return now;
  }

  @Differentiable
  static double nested(double[][] m, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < m.length; i++) {
      for (@Parallel int j = 0; j < w.length; j++) {
        total += Math.sin(m[i][j] * w[j]);
      }
    }
    return total;
  }

  @Differentiable
  static double nestedThroughCall(double[][] m, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < m.length; i++) {
      total += Math.sin(dot(m[i], w)) * dot(m[i], m[0]);
    }
    return total;
  }

  @Differentiable
  static double oneRowManyTimes(double[][] m, double[] w) {
    double[][] views = new double[m.length][];
    Arrays.fill(views, w);
    double total = 0;
    for (@Parallel int i = 0; i < m.length; i++) {
      total += Math.sin(dot(m[i], views[i]));
    }
    return total * total;
  }

  @Differentiable
  static double medians(double[][] m, double[] w) {
    double total = 0;
    for (@Parallel int i = 0; i < m.length; i++) {
      double[] sorted = m[i].clone();
      Arrays.sort(sorted);
      total += sorted[sorted.length / 2] * dot(sorted, w);
    }
    return total;
  }

  @Differentiable
  static double[][] rowsOfTheStepBefore(double[][] m, double[] w) {
    double[][] now = m.clone();
    double[][] next = new double[m.length][];
    for (int step = 0; step < 3; step++) {
      for (@Parallel int i = 0; i < m.length; i++) {
        double[] row = new double[w.length];
        for (int j = 0; j < w.length; j++) {
          row[j] = Math.sin(now[0][j % 2] * w[j] + now[i][j]);
        }
        next[i] = row;
      }
      System.arraycopy(next, 0, now, 0, now.length);
    }
    return now;
  }

  /** Its promise is false, which is too uncertain for an error but is reason to stay serial. */
  @Differentiable
  static void fromRowAbove(double[][] m, double[] w) {
    for (@Parallel int i = 1; i < m.length; i++) {
      double above = dot(m[i - 1], w);
      for (int j = 0; j < m[i].length; j++) {
        m[i][j] += 0.01 * Math.sin(above + j);
      }
    }
  }

  private static double dot(double[] a, double[] b) {
    double total = 0;
    for (@Parallel int j = 0; j < a.length; j++) {
      total += a[j] * b[j];
    }
    return total;
  }
}
