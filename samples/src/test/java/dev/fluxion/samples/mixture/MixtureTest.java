package dev.fluxion.samples.mixture;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class MixtureTest {
  private final Mixture mixture = new Mixture(
      new double[] {1000, 1000 + Math.log(3)},
      new double[][] {{1, 2}, {3, 4}},
      new double[][] {{Math.log(2), 0, 6}, {7, 8, 9}});

  @Test
  void vectorIsInFileOrderBothWays() {
    double[] vector = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

    Mixture numbered = mixture.withParameters(vector);

    assertArrayEquals(new double[] {0, 1}, numbered.logWeights());
    assertArrayEquals(new double[][] {{2, 3}, {4, 5}}, numbered.means());
    assertArrayEquals(new double[][] {{6, 7, 8}, {9, 10, 11}}, numbered.factors());
    assertArrayEquals(vector, numbered.toVector());
  }

  @Test
  void weightsIgnoreACommonConstant() {
    assertEquals(0.25, mixture.weight(0), 1e-12);
    assertEquals(0.75, mixture.weight(1), 1e-12);
  }

  @Test
  void deviationsComeFromTheInverseFactor() {
    // Q = [2 0; 6 1] has the inverse [0.5 0; -3 1].
    assertArrayEquals(new double[] {0.5, Math.sqrt(10)}, mixture.deviations(0), 1e-12);
  }
}
