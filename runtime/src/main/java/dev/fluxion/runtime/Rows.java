package dev.fluxion.runtime;

import java.lang.reflect.Array;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Treats an array of any rank as a tree of rows, whose leaves are the rank-1 arrays. */
final class Rows {
  private Rows() {}

  static int length(Object array) {
    return Array.getLength(array);
  }

  static boolean isEmpty(Object array) {
    return length(array) == 0;
  }

  /** Copies the outer levels, replacing each leaf by one of the same type. */
  static Object mapLeaves(Object array, UnaryOperator<Object> mapper) {
    if (!(array instanceof Object[] rows)) {
      return mapper.apply(array);
    }
    Object[] copy = rows.clone();
    for (int i = 0; i < copy.length; i++) {
      if (copy[i] != null) {
        copy[i] = mapLeaves(copy[i], mapper);
      }
    }
    return copy;
  }

  /** Completes a sentence that starts with the array's name. */
  static String describe(@Nullable Object array) {
    return array == null ? "is null" : "has length " + length(array);
  }
}
