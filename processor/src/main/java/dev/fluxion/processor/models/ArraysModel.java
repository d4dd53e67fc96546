package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Arrays as sources of streams, and filled by functions. */
final class ArraysModel {
  private ArraysModel() {}

  static Predicate<DoublePredicate> stream(double[] array) {
    return elements(array, 0, array.length);
  }

  static Predicate<DoublePredicate> stream(double[] array, int from, int to) {
    Bounds.requireStreamRange(array.length, from, to);
    return elements(array, from, to);
  }

  private static Predicate<DoublePredicate> elements(double[] array, int from, int to) {
    return sink -> {
      for (int i = from; i < to; i++) {
        if (!sink.test(array[i])) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<IntPredicate> stream(int[] array) {
    return elements(array, 0, array.length);
  }

  static Predicate<IntPredicate> stream(int[] array, int from, int to) {
    Bounds.requireStreamRange(array.length, from, to);
    return elements(array, from, to);
  }

  private static Predicate<IntPredicate> elements(int[] array, int from, int to) {
    return sink -> {
      for (int i = from; i < to; i++) {
        if (!sink.test(array[i])) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<LongPredicate> stream(long[] array) {
    return elements(array, 0, array.length);
  }

  static Predicate<LongPredicate> stream(long[] array, int from, int to) {
    Bounds.requireStreamRange(array.length, from, to);
    return elements(array, from, to);
  }

  private static Predicate<LongPredicate> elements(long[] array, int from, int to) {
    return sink -> {
      for (int i = from; i < to; i++) {
        if (!sink.test(array[i])) {
          return false;
        }
      }
      return true;
    };
  }

  static <T> Predicate<Predicate<T>> stream(T[] array) {
    return elements(array, 0, array.length);
  }

  static <T> Predicate<Predicate<T>> stream(T[] array, int from, int to) {
    Bounds.requireStreamRange(array.length, from, to);
    return elements(array, from, to);
  }

  private static <T> Predicate<Predicate<T>> elements(T[] array, int from, int to) {
    return sink -> {
      for (int i = from; i < to; i++) {
        if (!sink.test(array[i])) {
          return false;
        }
      }
      return true;
    };
  }

  static void setAll(double[] array, IntToDoubleFunction f) {
    requireNonNull(f);
    for (int i = 0; i < array.length; i++) {
      array[i] = f.applyAsDouble(i);
    }
  }

  static void setAll(int[] array, IntUnaryOperator f) {
    requireNonNull(f);
    for (int i = 0; i < array.length; i++) {
      array[i] = f.applyAsInt(i);
    }
  }

  static <T> void setAll(T[] array, IntFunction<? extends T> f) {
    requireNonNull(f);
    for (int i = 0; i < array.length; i++) {
      array[i] = f.apply(i);
    }
  }

  static void parallelSetAll(double[] array, IntToDoubleFunction f) {
    setAll(array, f);
  }

  static <T> void parallelSetAll(T[] array, IntFunction<? extends T> f) {
    setAll(array, f);
  }

  static void parallelPrefix(double[] array, DoubleBinaryOperator f) {
    parallelPrefix(array, 0, array.length, f);
  }

  static void parallelPrefix(double[] array, int from, int to, DoubleBinaryOperator f) {
    requireNonNull(f);
    Bounds.requireRange(array.length, from, to);
    for (int i = from + 1; i < to; i++) {
      array[i] = f.applyAsDouble(array[i - 1], array[i]);
    }
  }
}
