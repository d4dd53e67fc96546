package dev.fluxion.samples.gradbench;

import dev.fluxion.Differentiable;
import java.util.Map;
import java.util.function.Supplier;

/** The eval {@code det}: a determinant by expansion in minors. */
final class Determinant {
  private Determinant() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    int size = input.get("ell").integer(1, Integer.SIZE - 1);
    double[] matrix = input.get("A").vector(size * size);
    return Map.of(
        "primal",
        () -> of(matrix, size),
        "gradient",
        () -> DeterminantGrad.of(matrix, size).dMatrix());
  }

  /** The matrix is given row by row. */
  @Differentiable
  static double of(double[] matrix, int size) {
    return minor(matrix, size, 0, (1 << size) - 1);
  }

  /** The minor of the rows from {@code row} on, and the columns whose bits are set. */
  private static double minor(double[] matrix, int size, int row, int columns) {
    if (row == size - 1) {
      return matrix[row * size + Integer.numberOfTrailingZeros(columns)];
    }
    double sum = 0;
    double sign = 1;
    for (int left = columns; left != 0; left &= left - 1) {
      int column = Integer.numberOfTrailingZeros(left);
      sum += sign
          * matrix[row * size + column]
          * minor(matrix, size, row + 1, columns ^ (1 << column));
      sign = -sign;
    }
    return sum;
  }
}
