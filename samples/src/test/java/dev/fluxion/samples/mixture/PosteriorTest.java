package dev.fluxion.samples.mixture;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;

import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class PosteriorTest {
  private final Problem problem = Fixtures.randomProblem(2, 2, 10);
  private final Posterior posterior = new Posterior(problem);
  private final double[] start = problem.start().toVector();

  @Test
  void doesNotEvaluateTheBestParametersAgain() {
    double[] step = MathArrays.scale(0.01, posterior.at(start).gradient());
    double[] uphill = MathArrays.ebeAdd(start, step);

    Evaluation first = posterior.at(uphill);
    posterior.at(MathArrays.ebeSubtract(start, step));

    assertSame(first, posterior.at(uphill.clone()));
    assertEquals(3, posterior.evaluations());
  }

  @Test
  void neverTakesAnOverflowForTheBest() {
    assertFalse(posterior.at(MathArrays.scale(1e6, start)).isFinite());
    assertArrayEquals(start, posterior.bestMixture().toVector());
  }
}
