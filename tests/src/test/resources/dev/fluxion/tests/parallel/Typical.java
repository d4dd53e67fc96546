import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Arrays;

/** Loops of the kinds that people make parallel, given a row of data for each iteration and a weight for each column. */
final class Typical {
  private Typical() {}

  private static long mix(long key) {
    long z = (key ^ (key >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }

  private static double uniform(long key) {
    return ((mix(key) >>> 11) + 0.5) * 0x1p-53;
  }

  private static double gaussian(int path, int step) {
    long key = 2 * (1_000_003L * path + step);
    return Math.sqrt(-2 * Math.log(uniform(key))) * Math.cos(2 * Math.PI * uniform(key + 1));
  }

  @Differentiable
  static double barrierOption(double[] w, @Constant double[][] data) {
    double dt = 1.0 / w.length;
    double payoff = 0;
    for (@Parallel int path = 0; path < data.length; path++) {
      double spot = 1;
      boolean alive = true;
      for (int t = 0; t < w.length; t++) {
        spot *= Math.exp(-0.5 * w[t] * w[t] * dt + w[t] * Math.sqrt(dt) * gaussian(path, t));
        if (spot > 1.6) {
          alive = false;
        }
      }
      if (alive && spot > 1) {
        payoff += spot - 1;
      }
    }
    return payoff / data.length;
  }

  @Differentiable
  static double firstPassage(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int path = 0; path < data.length; path++) {
      double level = 0;
      for (int t = 0; t < w.length; t++) {
        level += 0.3 * Math.sin(level + w[t]) + 0.3 * gaussian(path, t);
        if (Math.abs(level) > 3) {
          break;
        }
      }
      total += level * level;
    }
    return total;
  }

  @Differentiable
  static double hashedWalk(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int path = 0; path < data.length; path++) {
      long state = mix(path);
      double level = 1;
      for (double step : w) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        level = state < 0 ? level * (1 + 0.1 * step) : level - 0.1 * step;
      }
      total += Math.max(level - 1, 0);
    }
    return total;
  }

  @Differentiable
  static double jumps(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int path = 0; path < data.length; path++) {
      double spot = 1;
      for (int t = 0; t < w.length; t++) {
        double u = uniform(64L * path + t);
        spot += 0.1 * w[t] * spot * (u - 0.5);
        if (u < 0.03) {
          spot *= Math.exp(w[0] * u);
        }
      }
      total += spot * spot;
    }
    return total;
  }

  @Differentiable
  static double logistic(double[] w, @Constant double[][] data) {
    double loss = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double z = 0;
      for (int j = 0; j < w.length; j++) {
        z += w[j] * data[i][j];
      }
      loss += z > 0 ? z + Math.log1p(Math.exp(-z)) : Math.log1p(Math.exp(z));
    }
    return loss;
  }

  @Differentiable
  static double leastSquares(double[] w, @Constant double[][] data) {
    double loss = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double residual = -1;
      for (int j = 0; j < w.length; j++) {
        residual += w[j] * data[i][j];
      }
      loss += residual * residual;
    }
    return loss;
  }

  @Differentiable
  static double flatLogistic(double[] w, @Constant double[][] data) {
    int d = w.length;
    double[] flat = new double[8 * d];
    for (int i = 0; i < flat.length; i++) {
      flat[i] = data[0][i % d] + 0.01 * i;
    }
    double loss = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double z = 0;
      for (int j = 0; j < d; j++) {
        z += 0.1 * w[j] * flat[(i & 7) * d + j];
      }
      loss += Math.log1p(Math.exp(z));
    }
    return loss;
  }

  @Differentiable
  static double studentLikelihood(double[] w, @Constant double[][] data) {
    double[] sample = data[0];
    double scale = Math.exp(w[1]);
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double z = (sample[i % sample.length] - w[0]) / scale;
      total += Math.log(scale) + (2.5 + w[2] * w[2]) * Math.log(1 + z * z / 4);
    }
    return total;
  }

  @Differentiable
  static double kernelSum(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double density = 0;
      for (double centre : w) {
        double gap = data[i][0] - centre;
        density += Math.exp(-gap * gap);
      }
      total += Math.log(density);
    }
    return total;
  }

  private static double[] spread(double[] w, int length) {
    double[] x = new double[length];
    for (int i = 0; i < length; i++) {
      x[i] = w[i % w.length] + 0.001 * i;
    }
    return x;
  }

  @Differentiable
  static double pairPotential(double[] w, @Constant double[][] data) {
    double[] x = spread(w, data.length / 8);
    double energy = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      for (int j = i + 1; j < x.length; j++) {
        double gap = x[i] - x[j];
        energy += Math.exp(-gap * gap);
      }
    }
    return energy;
  }

  @Differentiable
  static double gravity(double[] w, @Constant double[][] data) {
    double[] x = spread(w, data.length / 8);
    double energy = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      for (int j = 0; j < x.length; j++) {
        if (j != i) {
          double gap = x[i] - x[j];
          energy += 1 / Math.sqrt(gap * gap + 0.1);
        }
      }
    }
    return energy;
  }

  @Differentiable
  static double network(double[] w, @Constant double[][] data) {
    double loss = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double[] hidden = new double[8];
      for (int h = 0; h < hidden.length; h++) {
        double sum = 0;
        for (int j = 0; j < w.length - 8; j++) {
          sum += w[h + j] * data[i][j];
        }
        hidden[h] = Math.tanh(sum);
      }
      double out = 0;
      for (int h = 0; h < hidden.length; h++) {
        out += w[h] * Math.max(hidden[h], 0);
      }
      loss += (out - 1) * (out - 1);
    }
    return loss;
  }

  @Differentiable
  static double diffusion(double[] w, @Constant double[][] data) {
    double[] now = spread(w, data.length);
    double[] next = new double[now.length];
    for (int step = 0; step < 20; step++) {
      for (@Parallel int i = 1; i < now.length - 1; i++) {
        next[i] = now[i] + 0.2 * (now[i - 1] - 2 * now[i] + now[i + 1]);
      }
      double[] spare = now;
      now = next;
      next = spare;
    }
    return now[now.length / 2];
  }

  @Differentiable
  static double reaction(double[] w, @Constant double[][] data) {
    double[] now = spread(w, data.length);
    double[] next = new double[now.length];
    double rate = 0.1 * w[0];
    for (int step = 0; step < 20; step++) {
      for (@Parallel int i = 1; i < now.length - 1; i++) {
        next[i] = 0.25 * (now[i - 1] + 2 * now[i] + now[i + 1]) + rate * Math.exp(-now[i] * now[i]);
      }
      double[] spare = now;
      now = next;
      next = spare;
    }
    return now[now.length / 2];
  }

  @Differentiable
  static double grid(double[] w, @Constant double[][] data) {
    double[][] u = new double[data.length / 8][];
    for (int i = 0; i < u.length; i++) {
      u[i] = w.clone();
      u[i][i % w.length] *= 2;
    }
    double energy = 0;
    for (@Parallel int i = 1; i < u.length; i++) {
      for (int j = 1; j < w.length; j++) {
        double across = u[i][j] - u[i][j - 1];
        double down = u[i][j] - u[i - 1][j];
        energy += across * across + down * down;
      }
    }
    return energy;
  }

  @Differentiable
  static double newton(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double target = 3 * data[i][0] + w[i % w.length];
      double root = 0;
      while (Math.abs(root - 0.8 * Math.sin(root) - target) > 1e-13) {
        root -= (root - 0.8 * Math.sin(root) - target) / Math.max(1 - 0.8 * Math.cos(root), 0.95);
      }
      total += root;
    }
    return total;
  }

  @Differentiable
  static double ragged(double[] w, @Constant double[][] data) {
    double[][] rows = new double[data.length][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = Arrays.copyOf(data[i], (7 * i) % w.length);
    }
    double total = 0;
    for (@Parallel int i = 0; i < rows.length; i++) {
      double sum = 1;
      for (int j = 0; j < rows[i].length; j++) {
        sum += Math.exp(w[j] * rows[i][j]);
      }
      total += Math.log(sum);
    }
    return total;
  }

  @Differentiable
  static double powers(double[] w, @Constant double[][] data) {
    double total = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double z = Math.abs(data[i][0]) + 0.1;
      total += Math.pow(z * Math.exp(w[0]), 1.5 + w[1]) + Math.pow(z - w[2], 2);
    }
    return total;
  }

  @Differentiable
  static double polynomial(double[] w, @Constant double[][] data) {
    double loss = 0;
    for (@Parallel int i = 0; i < data.length; i++) {
      double t = 2.0 * i / data.length - 1;
      double value = 0;
      for (double coefficient : w) {
        value = value * t + coefficient;
      }
      loss += (value - t) * (value - t);
    }
    return loss;
  }
}
