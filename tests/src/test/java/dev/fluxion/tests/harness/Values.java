package dev.fluxion.tests.harness;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Treats numbers and arrays of any rank alike, as their floating-point leaves in order. */
public final class Values {
  private Values() {}

  /** The doubles and floats in a value. Anything else, null included, has none. */
  public static double[] flatten(Object value) {
    DoubleStream.Builder leaves = DoubleStream.builder();
    map(value, leaf -> {
      leaves.add(leaf);
      return leaf;
    });
    return leaves.build().toArray();
  }

  /** Copies arrays at every level; other objects are shared. */
  public static Object copy(Object value) {
    return map(value, leaf -> leaf);
  }

  /** A value of the same type and shape with leaves drawn from [-1, 1). */
  public static Object randomLike(Object value, Random random) {
    return map(value, leaf -> random.nextDouble(-1, 1));
  }

  /** {@code value + step * direction}, for a direction of the same shape. */
  public static Object moved(Object value, Object direction, double step) {
    var slopes = Arrays.stream(flatten(direction)).iterator();
    return map(value, leaf -> leaf + step * slopes.nextDouble());
  }

  public static double dot(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
  }

  /** What a relative tolerance for some numbers is multiplied by. It is finite, or anything would pass. */
  public static double scale(double[] numbers) {
    return 1
        + Arrays.stream(numbers).map(Math::abs).filter(Double::isFinite).max().orElse(0);
  }

  /** Overwrites the elements and rows of an array at every level, and gives the way to undo that. */
  static Runnable scribble(Object value) {
    List<Runnable> undo = new ArrayList<>();
    scribble(value, undo);
    Collections.reverse(undo);
    return () -> undo.forEach(Runnable::run);
  }

  private static void scribble(Object value, List<Runnable> undo) {
    if (!isArray(value)) {
      return;
    }
    int length = Array.getLength(value);
    Object saved = Array.newInstance(value.getClass().getComponentType(), length);
    System.arraycopy(value, 0, saved, 0, length);
    undo.add(() -> System.arraycopy(saved, 0, value, 0, length));
    if (value instanceof double[] doubles) {
      Arrays.fill(doubles, Double.NaN);
    } else if (value instanceof float[] floats) {
      Arrays.fill(floats, Float.NaN);
    } else if (value instanceof int[] ints) {
      Arrays.fill(ints, -1);
    } else if (value instanceof Object[] rows) {
      Arrays.fill(rows, null);
      Arrays.stream((Object[]) saved).forEach(row -> scribble(row, undo));
    }
  }

  static boolean isArray(Object value) {
    return value != null && value.getClass().isArray();
  }

  static String show(Object value) {
    String bracketed = Arrays.deepToString(new Object[] {value});
    return bracketed.substring(1, bracketed.length() - 1);
  }

  private static Object map(Object value, DoubleUnaryOperator function) {
    if (value instanceof Double number) {
      return function.applyAsDouble(number);
    }
    if (value instanceof Float number) {
      return (float) function.applyAsDouble(number);
    }
    if (value instanceof double[] numbers) {
      return Arrays.stream(numbers).map(function).toArray();
    }
    if (!isArray(value)) {
      return value;
    }
    int length = Array.getLength(value);
    Object mapped = Array.newInstance(value.getClass().getComponentType(), length);
    for (int i = 0; i < length; i++) {
      Array.set(mapped, i, map(Array.get(value, i), function));
    }
    return mapped;
  }
}
