import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Arrays;

/** Loops that each need one of the less common forms for lanes. */
final class Corners {
  private Corners() {}

  record Point(double x, double y) {}

  @Differentiable
  static double maskedOffNaN(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double v = data[i][0] + w[0];
      total += v > 0 ? Math.log(v) : Math.exp(Math.sqrt(-v));
      total += v > 0.5 ? Math.sqrt(v - 0.5) * w[1] : 0;
    }
    return total;
  }

  @Differentiable
  static double maskedOffFault(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      if (i < w.length && i % 3 != 0) {
        total += Math.exp(w[i] * (7 / (i % 3)));
      } else if (i < 0) {
        total += Math.exp(w[-1]);
      }
    }
    return total;
  }

  @Differentiable
  static double blendedReadsAndSums(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double v = data[i][0];
      for (int j = 0; j < w.length + 2; j++) {
        if (j < Math.min(i, w.length)) {
          total += w[j] * v / (i - j);
        } else {
          total -= w[1] * w[2] * v;
        }
      }
    }
    return total;
  }

  @Differentiable
  static double bothArmsOnTheTape(double[] w, @Constant double[][] data) {
    double[] y = new double[data.length];
    for (@Parallel int i = 0; i < y.length; i++) {
      double v = w[0];
      for (int j = 0; j < 3; j++) {
        if (data[i][j] > 0) {
          v = Math.exp(0.1 * v * data[i][j]);
        } else if (data[i][j + 1] > 0) {
          v = Math.tanh(v) * Math.cos(v + w[j]);
        }
      }
      y[i] = v;
    }
    return y[0] * y[y.length / 2] + y[y.length - 1];
  }

  @Differentiable
  static double nestedLoopsOfVaryingLength(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double v = w[0];
      for (int j = i % 3; j < 2 + i % 7; j += 2) {
        for (int k = j; k > i % 2; k--) {
          v = Math.sin(v * w[k] + data[i][j]);
        }
      }
      total += v;
    }
    return total;
  }

  @Differentiable
  static double downwardInSteps(double[] w, @Constant double[][] data) {
    double[] y = new double[data.length];
    for (@Parallel int i = y.length - 1; i > 0; i -= 2) {
      y[i] = Math.expm1(w[i % w.length] * data[i][1]);
    }
    double total = w[0];
    for (double v : y) {
      total = Math.sin(total + v);
    }
    return total;
  }

  @Differentiable
  static double productAndExtremes(double[] w, @Constant double[][] data) {
    double product = 1;
    double largest = -9;
    double smallest = 9;
    int positive = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double v = Math.sin(w[0] * data[i][0] + w[1]) + 0.1 * data[i][1];
      product *= 1 + 0.01 * v;
      largest = Math.max(largest, v);
      if (v < smallest) {
        smallest = v;
      }
      positive += data[i][2] > 0 ? 1 : 0;
    }
    return product + largest * smallest * positive;
  }

  @Differentiable
  static double exchangedVariablesAndBuffers(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double a = data[i][0];
      double b = w[0];
      double[] now = {a, b, w[1]};
      double[] next = new double[3];
      for (int t = 0; t < 5; t++) {
        for (int j = 0; j < 3; j++) {
          next[j] = Math.sin(now[(j + 1) % 3] + a);
        }
        double[] spare = now;
        now = next;
        next = spare;
        double old = a;
        a = b;
        b = old;
      }
      total += now[0] * a + b;
    }
    return total;
  }

  @Differentiable
  static double localArrays(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double[][] table = new double[2][w.length];
      double[] copy = w.clone();
      int[] order = {i % 2, 1 - i % 2};
      Arrays.fill(table[1], w[2]);
      copy[i % copy.length] *= data[i][0];
      for (int j = 0; j < copy.length; j++) {
        table[order[0]][j] += Math.exp(0.1 * copy[j]);
      }
      double[] uneven = new double[1 + i % 3];
      uneven[i % 3] = table[order[1]][1] * table[0][i % w.length];
      total += Math.sin(uneven[uneven.length - 1]);
    }
    return total;
  }

  @Differentiable
  static double objects(double[] w, @Constant double[][] data) {
    Point[] points = new Point[data.length];
    for (int i = 0; i < points.length; i++) {
      points[i] = new Point(data[i][0] * w[0], data[i][1] + w[1]);
    }
    double total = 0;
    for (@Parallel int i = 0; i < points.length; i++) {
      total += Math.exp(-points[i].x() * points[i].x()) * points[i].y();
    }
    return total;
  }

  @Differentiable
  static double zeroStaysZero(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double v = i % 5 == 0 ? 0 : 1 + w[0] * w[0];
      double weight = i % 5 == 0 ? 0 : 1;
      total += weight * Math.sqrt(v * w[1] * w[1]) + Math.exp(-Math.exp(1000 * (1 - weight) + w[2]));
    }
    return total;
  }
}
