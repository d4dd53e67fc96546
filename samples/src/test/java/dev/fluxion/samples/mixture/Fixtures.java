package dev.fluxion.samples.mixture;

import java.util.Random;

/** Small problems for tests. */
final class Fixtures {
  /** Two components in the plane and three points. */
  static final String SMALL_FILE = """
      2 2 3
      0.25
      -0.5
      1 2
      -1 -2
      0.1 0.2 0.3
      -0.1 -0.2 -0.3
      1.5 2.5
      -0.5 -1.5
      3e-1 .75
      1.5 2
      """;

  private Fixtures() {}

  static Problem randomProblem(int dimension, int components, int points) {
    Random random = new Random(7);
    Mixture start = new Mixture(
        randomRows(random, 1, components)[0],
        randomRows(random, components, dimension),
        randomRows(random, components, Mixture.factorLength(dimension)));
    return new Problem(start, randomRows(random, points, dimension), 1.3, 2);
  }

  private static double[][] randomRows(Random random, int count, int length) {
    double[][] rows = new double[count][];
    for (int i = 0; i < count; i++) {
      rows[i] = random.doubles(length, -1, 1).toArray();
    }
    return rows;
  }
}
