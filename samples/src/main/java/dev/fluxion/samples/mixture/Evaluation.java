package dev.fluxion.samples.mixture;

import java.util.Arrays;

/** An objective's value and gradient, the latter in the order of {@link Mixture#toVector}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Evaluation(double value, double[] gradient) {

  static Evaluation ofAdbench(Problem problem, Mixture at) {
    var result = MixtureObjectiveGrad.adbench(
        at.logWeights(), at.means(), at.factors(), problem.points(), problem.gamma(), problem.m());
    return new Evaluation(
        result.value(),
        new Mixture(result.dLogWeights(), result.dMeans(), result.dFactors()).toVector());
  }

  static Evaluation ofLogPosterior(Problem problem, Mixture at) {
    var result = MixtureObjectiveGrad.logPosterior(
        at.logWeights(), at.means(), at.factors(), problem.points(), problem.gamma(), problem.m());
    return new Evaluation(
        result.value(),
        new Mixture(result.dLogWeights(), result.dMeans(), result.dFactors()).toVector());
  }

  Evaluation dividedBy(double divisor) {
    return new Evaluation(
        value / divisor, Arrays.stream(gradient).map(g -> g / divisor).toArray());
  }

  double gradientNorm() {
    return Math.sqrt(Arrays.stream(gradient).map(g -> g * g).sum());
  }

  boolean isFinite() {
    return Double.isFinite(value) && Double.isFinite(gradientNorm());
  }
}
