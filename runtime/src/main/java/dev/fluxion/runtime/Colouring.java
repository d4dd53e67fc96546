package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Groups a matrix's columns so that no two of one colour have an entry in the same row. */
final class Colouring {
  /** The colour of each column. */
  final int[] colours;

  final int count;

  private Colouring(int[] colours) {
    this.colours = colours;
    count = Arrays.stream(colours).max().orElse(-1) + 1;
  }

  /** Gives each column a colour of its own. */
  static Colouring distinct(int columns) {
    return new Colouring(IntStream.range(0, columns).toArray());
  }

  /** Gives each column in turn the first colour that is free, which is the fewest for a band. */
  static Colouring of(CompressedRows matrix, CompressedRows transposed) {
    // The search is quadratic in a row's length, and such a row leaves little to gain.
    if (matrix.longestRow() > Math.max(64, matrix.columns / 2)) {
      return distinct(matrix.columns);
    }
    int[] colours = new int[matrix.columns];
    int[] barredFor = new int[matrix.columns];
    Arrays.fill(barredFor, -1);
    for (int column = 0; column < colours.length; column++) {
      for (int k = transposed.starts[column]; k < transposed.starts[column + 1]; k++) {
        int first = matrix.starts[transposed.indices[k]];
        for (int entry = first; matrix.indices[entry] < column; entry++) {
          barredFor[colours[matrix.indices[entry]]] = column;
        }
      }
      while (barredFor[colours[column]] == column) {
        colours[column]++;
      }
    }
    return new Colouring(colours);
  }

  /** Ones in the columns of a colour. */
  double[] seed(int colour) {
    double[] seed = new double[colours.length];
    for (int column = 0; column < seed.length; column++) {
      seed[column] = colours[column] == colour ? 1 : 0;
    }
    return seed;
  }
}
