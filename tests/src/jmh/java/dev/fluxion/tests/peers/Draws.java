package dev.fluxion.tests.peers;

import java.util.Random;
import java.util.stream.Stream;

/** Uniform random numbers, the same on every run. */
final class Draws {
  private final Random random = new Random(1);

  double[] vector(int length, double from, double to) {
    return random.doubles(length, from, to).toArray();
  }

  double[][] matrix(int rows, int columns, double from, double to) {
    return Stream.generate(() -> vector(columns, from, to)).limit(rows).toArray(double[][]::new);
  }
}
