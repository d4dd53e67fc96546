package dev.fluxion.runtime;

import java.util.function.IntToDoubleFunction;

/** A stable merge sort of indices, by the elements that they point to. */
final class SortOrder {
  private SortOrder() {}

  static int[] of(int length, int from, int to, IntToDoubleFunction element) {
    checkRange(length, from, to);
    long[] keys = new long[to - from];
    int[] order = new int[keys.length];
    for (int k = 0; k < keys.length; k++) {
      keys[k] = key(element.applyAsDouble(from + k));
      order[k] = k;
    }
    sort(keys, order.clone(), order, 0, order.length);
    for (int k = 0; k < order.length; k++) {
      order[k] += from;
    }
    return order;
  }

  /**
   * Fails as {@code Arrays.sort} does, since this runs first and the exception reaches the user.
   */
  private static void checkRange(int length, int from, int to) {
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    if (from < 0) {
      throw new ArrayIndexOutOfBoundsException(from);
    }
    if (to > length) {
      throw new ArrayIndexOutOfBoundsException(to);
    }
  }

  /** Maps doubles to longs that compare as {@link Double#compare} does. */
  private static long key(double value) {
    long bits = Double.doubleToLongBits(value);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /** Sorts a range into {@code target}. On entry both arrays hold the same indices there. */
  private static void sort(long[] keys, int[] scratch, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    // The two arrays swap roles at each level, which saves copying back.
    sort(keys, /* scratch= */ target, /* target= */ scratch, from, middle);
    sort(keys, /* scratch= */ target, /* target= */ scratch, middle, to);
    int left = from;
    int right = middle;
    for (int k = from; k < to; k++) {
      boolean takeLeft =
          right == to || (left < middle && keys[scratch[left]] <= keys[scratch[right]]);
      target[k] = takeLeft ? scratch[left++] : scratch[right++];
    }
  }
}
