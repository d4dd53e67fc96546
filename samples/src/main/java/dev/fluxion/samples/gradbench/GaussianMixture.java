package dev.fluxion.samples.gradbench;

import dev.fluxion.samples.mixture.MixtureObjective;
import dev.fluxion.samples.mixture.MixtureObjectiveGrad;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.hipparchus.util.MathArrays;

/** The eval {@code gmm}, whose objective is the one that the mixture sample fits. */
final class GaussianMixture {
  private GaussianMixture() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    int d = input.get("d").integer(1);
    int k = input.get("k").integer(1);
    double[][] points = input.get("x").matrix(input.get("n").integer(0), d);
    double[] logWeights = input.get("alpha").vector(k);
    double[][] means = input.get("mu").matrix(k, d);
    double[][] logDiagonals = input.get("q").matrix(k, d);
    double[][] triangles = input.get("l").matrix(k, d * (d - 1) / 2);
    double gamma = input.get("gamma").positiveNumber();
    int m = input.get("m").integer(0);

    double[][] factors = new double[k][];
    Arrays.setAll(factors, i -> MathArrays.concatenate(logDiagonals[i], triangles[i]));
    return Map.of(
        "objective",
        () -> MixtureObjective.logPosterior(logWeights, means, factors, points, gamma, m),
        "jacobian",
        () -> {
          var g = MixtureObjectiveGrad.logPosterior(logWeights, means, factors, points, gamma, m);
          return Map.of(
              "alpha", g.dLogWeights(),
              "mu", g.dMeans(),
              "q", columns(g.dFactors(), 0, d),
              "l", columns(g.dFactors(), d, factors[0].length));
        });
  }

  private static List<double[]> columns(double[][] matrix, int from, int to) {
    return Arrays.stream(matrix).map(row -> Arrays.copyOfRange(row, from, to)).toList();
  }
}
