package dev.fluxion.tests.peers;

import dev.fluxion.samples.mixture.MixtureObjective;
import dev.fluxion.samples.mixture.MixtureObjectiveGrad;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.analysis.differentiation.Gradient;

/** The log-posterior of a Gaussian mixture. The peers leave out its constant term. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Mixture(double[] logWeights, double[][] means, double[][] factors, double[][] points)
    implements Objective {

  static Mixture of(int d, int components, int points) {
    Draws draws = new Draws();
    return new Mixture(
        draws.vector(components, -1, 1),
        draws.matrix(components, d, 0, 1),
        draws.matrix(components, d * (d + 1) / 2, -1, 1),
        draws.matrix(points, d, -2, 2));
  }

  @Override
  public String name() {
    return "gmm";
  }

  @Override
  public List<Object> inputs() {
    return List.of(logWeights, means, factors);
  }

  @Override
  public double value() {
    return MixtureObjective.logPosterior(logWeights, means, factors, points, 1, 0);
  }

  @Override
  public List<Object> gradient() {
    var gradient = MixtureObjectiveGrad.logPosterior(logWeights, means, factors, points, 1, 0);
    return List.of(gradient.dLogWeights(), gradient.dMeans(), gradient.dFactors());
  }

  @Override
  public Gradient overloaded(Gradient[][] rows) {
    int components = logWeights.length;
    int d = means[0].length;
    Gradient total = SmoothMaximum.logSumExp(rows[0]).multiply(-points.length);
    Gradient[] logPeaks = rows[0].clone();
    Gradient[][] triangles = new Gradient[components][];
    for (int k = 0; k < components; k++) {
      triangles[k] = rows[1 + components + k].clone();
      for (int a = 0; a < d; a++) {
        logPeaks[k] = logPeaks[k].add(triangles[k][a]);
        triangles[k][a] = triangles[k][a].exp();
      }
      total = total.subtract(halfSquaredNorm(triangles[k]));
    }
    Gradient[] logDensities = new Gradient[components];
    for (double[] point : points) {
      for (int k = 0; k < components; k++) {
        logDensities[k] =
            logPeaks[k].subtract(halfSquaredNorm(whiten(triangles[k], rows[1 + k], point)));
      }
      total = total.add(SmoothMaximum.logSumExp(logDensities));
    }
    return total;
  }

  private static Gradient[] whiten(Gradient[] triangle, Gradient[] mean, double[] point) {
    int d = point.length;
    Gradient[] centred = new Gradient[d];
    Gradient[] whitened = new Gradient[d];
    for (int a = 0; a < d; a++) {
      centred[a] = mean[a].subtract(point[a]);
      whitened[a] = triangle[a].multiply(centred[a]);
    }
    int next = d;
    for (int column = 0; column < d; column++) {
      for (int row = column + 1; row < d; row++) {
        whitened[row] = whitened[row].add(triangle[next++].multiply(centred[column]));
      }
    }
    return whitened;
  }

  private static Gradient halfSquaredNorm(Gradient[] vector) {
    return Arrays.stream(vector)
        .map(Gradient::square)
        .reduce(Gradient::add)
        .orElseThrow()
        .multiply(0.5);
  }
}
