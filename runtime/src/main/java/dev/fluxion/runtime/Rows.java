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

  /** Returns a new array of the same class and length. */
  static Object blankLike(Object array) {
    return Array.newInstance(array.getClass().getComponentType(), length(array));
  }

  /** Returns a new array with the same elements. */
  static Object shallowCopy(Object array) {
    Object copy = blankLike(array);
    System.arraycopy(array, 0, copy, 0, length(array));
    return copy;
  }

  /** Returns a shadow for an array, of zeros or of nulls. The shadow of any object fits in it. */
  static Object blankShadow(Object array) {
    return Array.newInstance(shadowType(array.getClass().getComponentType()), length(array));
  }

  private static Class<?> shadowType(Class<?> type) {
    if (type.isArray()) {
      return shadowType(type.getComponentType()).arrayType();
    }
    return type.isPrimitive() ? type : Object.class;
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
