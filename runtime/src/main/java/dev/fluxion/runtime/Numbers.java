package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Treats a boxed double or float, or an array of these of any rank, as a run of numbers. */
final class Numbers {
  private Numbers() {}

  static int count(@Nullable Object shape) {
    return shape instanceof Number ? 1 : Math.toIntExact(Shadows.size(shape));
  }

  static void forEach(@Nullable Object numbers, DoubleConsumer action) {
    if (numbers instanceof Number number) {
      action.accept(number.doubleValue());
    } else if (numbers instanceof Block block) {
      forEach(block.toArray(), action);
    } else if (numbers instanceof double[] doubles) {
      for (double number : doubles) {
        action.accept(number);
      }
    } else if (numbers instanceof float[] floats) {
      for (float number : floats) {
        action.accept(number);
      }
    } else if (numbers != null) {
      for (Object row : (Object[]) numbers) {
        forEach(row, action);
      }
    }
  }

  /** Makes something of the same type and shape, from the numbers that {@code source} gives. */
  static @Nullable Object like(@Nullable Object shape, DoubleSupplier source) {
    if (shape instanceof Double) {
      return source.getAsDouble();
    } else if (shape instanceof Float) {
      return (float) source.getAsDouble();
    } else if (shape instanceof Block block) {
      int count = Arrays.stream(block.shape()).reduce(1, Math::multiplyExact);
      return block.holding(DoubleStream.generate(source).limit(count).toArray());
    } else if (shape instanceof double[] doubles) {
      double[] made = new double[doubles.length];
      Arrays.setAll(made, i -> source.getAsDouble());
      return made;
    } else if (shape instanceof float[] floats) {
      float[] made = new float[floats.length];
      for (int i = 0; i < made.length; i++) {
        made[i] = (float) source.getAsDouble();
      }
      return made;
    }
    return shape == null ? null : mapRows((Object[]) shape, row -> like(row, source));
  }

  /** Copies an array of any type at every level, and gives anything else back as it is. */
  static @Nullable Object snapshot(@Nullable Object value) {
    if (value instanceof Object[] rows) {
      return mapRows(rows, Numbers::snapshot);
    }
    return value == null || !value.getClass().isArray() ? value : Rows.shallowCopy(value);
  }

  private static Object mapRows(Object[] rows, UnaryOperator<@Nullable Object> mapping) {
    @Nullable Object[] mapped = rows.clone();
    Arrays.setAll(mapped, i -> mapping.apply(rows[i]));
    return mapped;
  }
}
