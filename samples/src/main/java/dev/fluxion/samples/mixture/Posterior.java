package dev.fluxion.samples.mixture;

import java.util.Arrays;

/**
 * A problem's log-posterior per point, as a function of {@link Mixture#toVector}.
 *
 * <p>The optimiser asks for values and gradients separately, and keeps coming back to the best
 * parameters so far. Remembering their evaluation answers all of that with one gradient call.
 */
final class Posterior {
  private final Problem problem;
  private double[] bestParameters;
  private Evaluation best;
  private int evaluations;

  Posterior(Problem problem) {
    this.problem = problem;
    this.bestParameters = problem.start().toVector();
    this.best = evaluate(problem, bestParameters);
    this.evaluations = 1;
  }

  Evaluation at(double[] parameters) {
    if (Arrays.equals(parameters, bestParameters)) {
      return best;
    }
    evaluations++;
    Evaluation evaluation = evaluate(problem, parameters);
    if (evaluation.isFinite() && evaluation.value() >= best.value()) {
      bestParameters = parameters.clone();
      best = evaluation;
    }
    return evaluation;
  }

  Mixture bestMixture() {
    return problem.start().withParameters(bestParameters);
  }

  Evaluation best() {
    return best;
  }

  /** How often the generated gradient has run. */
  int evaluations() {
    return evaluations;
  }

  // Per point, so that one first step and one tolerance suit any amount of data.
  private static Evaluation evaluate(Problem problem, double[] parameters) {
    return Evaluation.ofLogPosterior(problem, problem.start().withParameters(parameters))
        .dividedBy(problem.points().length);
  }
}
