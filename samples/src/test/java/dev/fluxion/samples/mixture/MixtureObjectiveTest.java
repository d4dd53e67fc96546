package dev.fluxion.samples.mixture;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixtureObjectiveTest {
  @Test
  void inOneDimensionIsANormalDensityAndAGammaPrior() {
    // Mean 1 and precision 4. With gamma = 1 and m = 2 the precision's prior is chi-squared with
    // four degrees of freedom, whose density is x exp(-x / 2) / 4.
    Mixture mixture =
        new Mixture(new double[] {0.7}, new double[][] {{1}}, new double[][] {{Math.log(2)}});
    Problem problem = new Problem(mixture, new double[][] {{2.5}}, 1, 2);
    double logLikelihood = Math.log(2 / Math.sqrt(2 * Math.PI)) - 4.5;
    double logPrior = -2;

    assertEquals(logLikelihood + logPrior, logPosterior(problem, mixture), 1e-13);
    assertEquals(logLikelihood - logPrior, adbench(problem, mixture), 1e-13);
  }

  @Test
  void readsAFactorColumnByColumn() {
    double[] factor = {0, 0, 0, 0, 1, 2, 3, 4, 5, 6};
    Mixture mixture = new Mixture(new double[1], new double[1][4], new double[][] {factor});
    Problem atMean = new Problem(mixture, new double[1][4], 1, 0);
    Problem alongFirstAxis = new Problem(mixture, new double[][] {{1, 0, 0, 0}}, 1, 0);

    // The first column of Q is (1, 1, 2, 3).
    assertEquals(-15 / 2.0, adbench(alongFirstAxis, mixture) - adbench(atMean, mixture), 1e-12);
  }

  @Test
  void survivesAPointWhoseDensitiesAllUnderflow() {
    Mixture mixture = new Mixture(new double[2], new double[2][1], new double[2][1]);
    Problem near = new Problem(mixture, new double[][] {{0}}, 1, 0);
    Problem far = new Problem(mixture, new double[][] {{1000}}, 1, 0);

    assertEquals(-500_000, adbench(far, mixture) - adbench(near, mixture), 1e-8);
  }

  // The last row is large enough for the loop over points to be split between threads.
  @ParameterizedTest
  @CsvSource({"1, 1, 1", "2, 3, 10", "11, 2, 25", "3, 4, 20000"})
  void gradientsMatchFiniteDifferences(int dimension, int components, int points) {
    Problem problem = Fixtures.randomProblem(dimension, components, points);
    Mixture start = problem.start();

    assertMatches(at -> adbench(problem, at), start, Evaluation.ofAdbench(problem, start));
    assertMatches(
        at -> logPosterior(problem, at), start, Evaluation.ofLogPosterior(problem, start));
  }

  private static void assertMatches(
      ToDoubleFunction<Mixture> objective, Mixture at, Evaluation generated) {
    double value = objective.applyAsDouble(at);
    double scale = 1 + Math.abs(value);
    assertEquals(value, generated.value(), 1e-12 * scale);
    assertEquals(at.parameterCount(), generated.gradient().length);
    double step = 1e-5;
    for (int i = 0; i < at.parameterCount(); i++) {
      double rise = objective.applyAsDouble(moved(at, i, step))
          - objective.applyAsDouble(moved(at, i, -step));
      assertEquals(rise / (2 * step), generated.gradient()[i], 1e-8 * scale, "parameter " + i);
    }
  }

  private static Mixture moved(Mixture mixture, int parameter, double step) {
    double[] vector = mixture.toVector();
    vector[parameter] += step;
    return mixture.withParameters(vector);
  }

  private static double adbench(Problem problem, Mixture at) {
    return MixtureObjective.adbench(
        at.logWeights(), at.means(), at.factors(), problem.points(), problem.gamma(), problem.m());
  }

  private static double logPosterior(Problem problem, Mixture at) {
    return MixtureObjective.logPosterior(
        at.logWeights(), at.means(), at.factors(), problem.points(), problem.gamma(), problem.m());
  }
}
