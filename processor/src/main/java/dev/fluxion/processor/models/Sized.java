package dev.fluxion.processor.models;

import java.util.function.DoublePredicate;
import java.util.function.Predicate;

/** For streams whose length is known beforehand. An array that never grows needs no tape for its shadow. */
final class Sized {
  private Sized() {}

  static int lengthOfRange(int from, int to) {
    return from < to ? to - from : 0;
  }

  static double[] toArray(Predicate<DoublePredicate> in, int length) {
    double[] array = new double[length];
    int[] next = {0};
    DoubleStreamModel.forEach(in, value -> array[next[0]++] = value);
    return array;
  }
}
