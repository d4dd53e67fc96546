package dev.fluxion.processor.models;

/** The checks of counts and ranges that models share, with the JDK's exceptions. */
final class Bounds {
  private Bounds() {}

  static void requireCount(long count) {
    if (count < 0) {
      throw new IllegalArgumentException(Long.toString(count));
    }
  }

  static void requireStreamRange(int length, int from, int to) {
    if (from > to) {
      throw new ArrayIndexOutOfBoundsException("origin(" + from + ") > fence(" + to + ")");
    }
    requireInside(length, from, to);
  }

  static void requireRange(int length, int from, int to) {
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    requireInside(length, from, to);
  }

  private static void requireInside(int length, int from, int to) {
    if (from < 0 || to > length) {
      throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }
  }
}
