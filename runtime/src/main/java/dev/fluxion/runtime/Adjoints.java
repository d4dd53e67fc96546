package dev.fluxion.runtime;

import java.util.Arrays;

/** The adjoints of the JDK's bulk array operations. For generated code only. */
public final class Adjoints {
  private Adjoints() {}

  /**
   * The transpose of {@link System#arraycopy}: zeroes the target range and adds its old contents to
   * the source range. The ranges may overlap.
   */
  public static void arraycopy(
      double[] dSource, int sourceAt, double[] dTarget, int targetAt, int length) {
    // Where the ranges overlap, an element must be taken before anything is added to it.
    boolean ascending = sourceAt <= targetAt;
    for (int n = 0; n < length; n++) {
      int k = ascending ? n : length - 1 - n;
      double adjoint = dTarget[targetAt + k];
      dTarget[targetAt + k] = 0;
      dSource[sourceAt + k] += adjoint;
    }
  }

  /** As {@link #arraycopy(double[], int, double[], int, int)}, for floats. */
  public static void arraycopy(
      float[] dSource, int sourceAt, float[] dTarget, int targetAt, int length) {
    // Where the ranges overlap, an element must be taken before anything is added to it.
    boolean ascending = sourceAt <= targetAt;
    for (int n = 0; n < length; n++) {
      int k = ascending ? n : length - 1 - n;
      float adjoint = dTarget[targetAt + k];
      dTarget[targetAt + k] = 0;
      dSource[sourceAt + k] += adjoint;
    }
  }

  /** The transpose of {@code Arrays.fill}: returns the sum of a range, and zeroes the range. */
  public static double fill(double[] dArray, int from, int to) {
    double sum = Kernels.sum(dArray, from, to - from);
    Kernels.clear(dArray, from, to - from);
    return sum;
  }

  /** As {@link #fill(double[], int, int)}, for floats. */
  public static float fill(float[] dArray, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += dArray[i];
      dArray[i] = 0;
    }
    return (float) sum;
  }

  /**
   * Returns the permutation that sorting is about to apply: {@code order[k]} is the index of the
   * element that {@code Arrays.sort(array, from, to)} puts at {@code from + k}. Elements that are
   * equal by {@link Double#compare} keep their order.
   *
   * @throws IllegalArgumentException if {@code from > to}
   * @throws ArrayIndexOutOfBoundsException if the range is not within the array
   */
  public static int[] sortOrder(double[] array, int from, int to) {
    return SortOrder.of(array.length, from, to, index -> array[index]);
  }

  /** As {@link #sortOrder(double[], int, int)}, for floats. */
  public static int[] sortOrder(float[] array, int from, int to) {
    return SortOrder.of(array.length, from, to, index -> array[index]);
  }

  /** Moves the element at {@code order[k]} to {@code from + k}, for an order from sortOrder. */
  public static void permute(double[] dArray, int from, int[] order) {
    double[] old = Arrays.copyOfRange(dArray, from, from + order.length);
    for (int k = 0; k < order.length; k++) {
      dArray[from + k] = old[order[k] - from];
    }
  }

  /** As {@link #permute(double[], int, int[])}, for floats. */
  public static void permute(float[] dArray, int from, int[] order) {
    float[] old = Arrays.copyOfRange(dArray, from, from + order.length);
    for (int k = 0; k < order.length; k++) {
      dArray[from + k] = old[order[k] - from];
    }
  }

  /** The inverse, and so the transpose, of {@link #permute(double[], int, int[])}. */
  public static void unpermute(double[] dArray, int from, int[] order) {
    double[] old = Arrays.copyOfRange(dArray, from, from + order.length);
    for (int k = 0; k < order.length; k++) {
      dArray[order[k]] = old[k];
    }
  }

  /** As {@link #unpermute(double[], int, int[])}, for floats. */
  public static void unpermute(float[] dArray, int from, int[] order) {
    float[] old = Arrays.copyOfRange(dArray, from, from + order.length);
    for (int k = 0; k < order.length; k++) {
      dArray[order[k]] = old[k];
    }
  }
}
