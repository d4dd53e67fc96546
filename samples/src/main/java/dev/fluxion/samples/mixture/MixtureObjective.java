package dev.fluxion.samples.mixture;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import org.hipparchus.special.Gamma;

/**
 * How well a Gaussian mixture explains some points, under a Wishart prior on its precisions. {@link
 * Mixture} describes the active arrays.
 */
public final class MixtureObjective {
  private MixtureObjective() {}

  /**
   * The objective of the ADBench benchmark. It subtracts the log-prior, so it grows without bound
   * with the precisions: it serves to compare gradients, not to fit.
   */
  @Differentiable
  static double adbench(
      double[] logWeights,
      double[][] means,
      double[][] factors,
      @Constant double[][] points,
      @Constant double gamma,
      @Constant double m) {
    return logLikelihood(logWeights, means, factors, points)
        - logPrior(factors, means[0].length, gamma, m);
  }

  /** The same two terms added, which is what a fit maximises. */
  @Differentiable
  public static double logPosterior(
      double[] logWeights,
      double[][] means,
      double[][] factors,
      @Constant double[][] points,
      @Constant double gamma,
      @Constant double m) {
    return logLikelihood(logWeights, means, factors, points)
        + logPrior(factors, means[0].length, gamma, m);
  }

  private static double logLikelihood(
      double[] logWeights, double[][] means, double[][] factors, double[][] points) {
    int components = logWeights.length;
    int d = means[0].length;
    double[][] diagonals = new double[components][d];
    double[] logPeaks = new double[components];
    for (int k = 0; k < components; k++) {
      logPeaks[k] = logWeights[k];
      for (int a = 0; a < d; a++) {
        diagonals[k][a] = Math.exp(factors[k][a]);
        logPeaks[k] += factors[k][a];
      }
    }

    double total = 0;
    for (@Parallel int i = 0; i < points.length; i++) {
      double[] centred = new double[d];
      double[] whitened = new double[d];
      double[] logDensities = new double[components];
      for (int k = 0; k < components; k++) {
        for (int a = 0; a < d; a++) {
          centred[a] = points[i][a] - means[k][a];
        }
        whiten(diagonals[k], factors[k], centred, whitened);
        logDensities[k] = logPeaks[k] - 0.5 * squaredNorm(whitened);
      }
      total += logSumExp(logDensities);
    }
    return total - points.length * (logSumExp(logWeights) + 0.5 * d * Math.log(2 * Math.PI));
  }

  /** Multiplies {@code centred} by the triangular factor of a precision matrix. */
  private static void whiten(
      double[] diagonal, double[] factor, double[] centred, double[] whitened) {
    int d = centred.length;
    for (int a = 0; a < d; a++) {
      whitened[a] = diagonal[a] * centred[a];
    }
    int next = d;
    for (int column = 0; column < d; column++) {
      for (int row = column + 1; row < d; row++) {
        whitened[row] += factor[next++] * centred[column];
      }
    }
  }

  private static double logPrior(double[][] factors, int d, double gamma, double m) {
    double total = 0;
    for (double[] factor : factors) {
      double logDeterminant = 0;
      double squares = 0;
      for (int a = 0; a < d; a++) {
        logDeterminant += factor[a];
        squares += Math.exp(2 * factor[a]);
      }
      for (int j = d; j < factor.length; j++) {
        squares += factor[j] * factor[j];
      }
      total += m * logDeterminant - 0.5 * gamma * gamma * squares;
    }
    double degreesOfFreedom = d + m + 1;
    double logNormaliser = degreesOfFreedom * d * (Math.log(gamma) - 0.5 * Math.log(2))
        - logMultivariateGamma(d, 0.5 * degreesOfFreedom);
    return total + factors.length * logNormaliser;
  }

  private static double logMultivariateGamma(int d, double x) {
    double total = 0.25 * d * (d - 1) * Math.log(Math.PI);
    for (int j = 0; j < d; j++) {
      total += Gamma.logGamma(x - 0.5 * j);
    }
    return total;
  }

  private static double squaredNorm(double[] vector) {
    double sum = 0;
    for (double entry : vector) {
      sum += entry * entry;
    }
    return sum;
  }

  private static double logSumExp(double[] terms) {
    double largest = Double.NEGATIVE_INFINITY;
    for (double term : terms) {
      largest = Math.max(largest, term);
    }
    double sum = 0;
    for (double term : terms) {
      sum += Math.exp(term - largest);
    }
    return largest + Math.log(sum);
  }
}
