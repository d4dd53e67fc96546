package dev.fluxion.tests.jacobian;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Methods with many outputs. Those that count their runs show how many passes a Jacobian takes. */
@SuppressWarnings("ArrayRecordComponent") // Users have such records.
final class Systems {
  static int runs;

  private Systems() {}

  record Line(double slope, double[] offsets) {}

  static final class Particle {
    double position;
    int steps;
    final List<Double> trail = new ArrayList<>();

    @Differentiable(wrt = {"this", "speed"})
    double[] advance(double speed) {
      position += speed * position;
      steps++;
      trail.add(position);
      return new double[] {position, steps * speed, trail.size() * position};
    }
  }

  @Differentiable
  static double[] polar(double radius, double angle) {
    runs++;
    return new double[] {radius * Math.cos(angle), radius * Math.sin(angle)};
  }

  /** Output {@code i} is {@code i + 1} times the sum of squares. */
  @Differentiable
  static double[] multiples(double[] x, int outputs) {
    runs++;
    double squares = 0;
    for (double element : x) {
      squares += element * element;
    }
    double[] y = new double[outputs];
    for (int i = 0; i < outputs; i++) {
      y[i] = (i + 1) * squares;
    }
    return y;
  }

  @Differentiable
  static double[] mixed(float scale, float[] f, double[][] ragged, int outputs) {
    double[] y = new double[outputs];
    for (int i = 0; i < outputs; i++) {
      y[i] = scale * f[i % f.length] + ragged[2][i % ragged[2].length] * ragged[0][0];
    }
    return y;
  }

  /** Swaps rows, writes an input and a workspace, and returns that workspace. */
  @Differentiable
  static double[] inPlace(double[][] a, @Constant double[] out, int[] calls) {
    double[] first = a[0];
    a[0] = a[1];
    a[1] = first;
    calls[0]++;
    for (int i = 0; i < out.length; i++) {
      a[0][i % a[0].length] *= a[1][i % a[1].length];
      out[i] += calls[0] * a[0][i % a[0].length];
    }
    return out;
  }

  @Differentiable
  static double[] sorted(double[] x) {
    Arrays.sort(x);
    return x;
  }

  @Differentiable
  static double[] unrelated(double x, int outputs) {
    return new double[outputs];
  }

  @Differentiable
  static double[] noisy(double[] x, Random random) {
    double[] y = x.clone();
    y[0] *= random.nextDouble();
    return y;
  }

  @Differentiable
  static double[] moody(double x, int mood) throws IOException {
    if (mood == 0) {
      throw new IOException("no luck");
    }
    return mood == 1 ? null : new double[] {x};
  }

  @Differentiable
  static double[] moodier(double x, int mood) throws IOException {
    return mood < 2 ? moody(x, mood) : new double[mood];
  }

  @Differentiable
  static double[] lines(Line[] lines, double x) {
    double[] y = new double[lines.length];
    for (int i = 0; i < y.length; i++) {
      y[i] = lines[i].slope() * x + lines[0].offsets()[i];
    }
    return y;
  }

  @Differentiable
  static double[] tridiagonal(double[] x) {
    runs++;
    double[] y = new double[x.length];
    for (int i = 0; i < y.length; i++) {
      y[i] = x[i] * x[i] + (i > 0 ? 2 * x[i - 1] : 0) - (i + 1 < y.length ? 3 * x[i + 1] : 0);
    }
    return y;
  }

  @Differentiable
  static double[] onThreads(double[] x, double scale) {
    double[] y = new double[x.length - 1];
    for (@Parallel int i = 0; i < y.length; i++) {
      y[i] = scale * Math.sin(x[i]) * Math.exp(x[i + 1]);
    }
    return y;
  }

  /** A diagonal, and one full row. */
  @Differentiable
  static double[] constrained(double[] x) {
    double[] y = new double[x.length + 1];
    for (int i = 0; i < x.length; i++) {
      y[i] = x[i] * x[i];
      y[x.length] += i * x[i];
    }
    return y;
  }

  @Differentiable
  static double[] runningSums(double[] x) {
    double[] y = x.clone();
    for (int i = 1; i < y.length; i++) {
      y[i] += y[i - 1];
    }
    return y;
  }

  @Differentiable
  static double[] gather(double[] x, int[] from) {
    double[] y = new double[from.length];
    for (int i = 0; i < y.length; i++) {
      y[i] = x[from[i]];
    }
    return y;
  }

  @Differentiable
  static double[] kinked(double[] x) {
    return new double[] {
      x[0] * x[1], Math.max(x[1], x[2]), x[0] > 0 ? Math.sin(x[0]) : Math.sin(x[2])
    };
  }
}
