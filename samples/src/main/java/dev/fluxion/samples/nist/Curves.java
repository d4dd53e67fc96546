package dev.fluxion.samples.nist;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.pow;
import static java.lang.Math.sin;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

/** The model of each problem. NIST's {@code b1} is {@code b[0]}. */
final class Curves {
  private Curves() {}

  @Differentiable
  static double[] predict(Problem problem, double[] b, @Constant double[] x) {
    double[] y = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      y[i] = at(problem, b, x[i]);
    }
    return y;
  }

  private static double at(Problem problem, double[] b, double x) {
    return switch (problem) {
      case BENNETT5 -> b[0] * pow(b[1] + x, -1 / b[2]);
      case CHWIRUT2 -> exp(-b[0] * x) / (b[1] + b[2] * x);
      case ECKERLE4 -> b[0] / b[1] * exp(-0.5 * square((x - b[2]) / b[1]));
      case ENSO ->
        b[0] + wave(x / 12, b[1], b[2]) + wave(x / b[3], b[4], b[5]) + wave(x / b[6], b[7], b[8]);
      case GAUSS1 ->
        b[0] * exp(-b[1] * x) + b[2] * bell(x, b[3], b[4]) + b[5] * bell(x, b[6], b[7]);
      case HAHN1, THURBER -> cubic(x, b[0], b[1], b[2], b[3]) / cubic(x, 1, b[4], b[5], b[6]);
      case MGH09 -> b[0] * x * (x + b[1]) / (x * (x + b[2]) + b[3]);
      case MISRA1A -> b[0] * (1 - exp(-b[1] * x));
      case RAT43 -> b[0] / pow(1 + exp(b[1] - b[2] * x), 1 / b[3]);
    };
  }

  private static double wave(double turns, double even, double odd) {
    return even * cos(2 * PI * turns) + odd * sin(2 * PI * turns);
  }

  private static double bell(double x, double centre, double width) {
    return exp(-square((x - centre) / width));
  }

  private static double cubic(double x, double c0, double c1, double c2, double c3) {
    return c0 + x * (c1 + x * (c2 + x * c3));
  }

  private static double square(double x) {
    return x * x;
  }
}
