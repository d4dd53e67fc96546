package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * About how many bytes arrays and objects take. An array's size includes its elements', and an object's those
 * of the arrays in its fields, to a depth that suits the state of a simulation.
 */
final class Sizes {
  static final int REFERENCE = 4;

  private static final int HEADER = 16;
  private static final int DEPTH = 4;

  private record Footprint(long bytes, List<Field> arrays) {}

  private static final ClassValue<Footprint> FOOTPRINTS = new ClassValue<>() {
    @Override
    protected Footprint computeValue(Class<?> type) {
      long bytes = HEADER;
      List<Field> arrays = new ArrayList<>();
      for (Field field : Ancestry.loadableFields(type)) {
        bytes += field.getType().isPrimitive() ? Double.BYTES : REFERENCE;
        if (field.getType().isArray() && field.trySetAccessible()) {
          arrays.add(field);
        }
      }
      return new Footprint(bytes, arrays);
    }
  };

  private Sizes() {}

  /** A size at once, which takes all the elements of an array to be like the first. */
  static long guess(@Nullable Object value) {
    return guess(value, DEPTH);
  }

  private static long guess(@Nullable Object value, int depth) {
    if (value == null || depth == 0) {
      return 0;
    }
    long bytes = own(value);
    if (value instanceof Object[] elements) {
      bytes += elements.length == 0 ? 0 : elements.length * guess(elements[0], depth - 1);
    } else if (!value.getClass().isArray()) {
      List<Field> arrays = FOOTPRINTS.get(value.getClass()).arrays();
      for (int i = 0; i < arrays.size(); i++) {
        bytes += guess(Fields.read(arrays.get(i), value), depth - 1);
      }
    }
    return bytes;
  }

  /** The size of those parts of a value that {@code isNew} accepts. It sees none within one that it refuses. */
  static long ofNew(Object value, Predicate<Object> isNew) {
    return ofNew(value, isNew, DEPTH);
  }

  private static long ofNew(@Nullable Object value, Predicate<Object> isNew, int depth) {
    if (value == null || depth == 0 || !isNew.test(value)) {
      return 0;
    }
    long bytes = own(value);
    if (value instanceof Object[] elements) {
      for (Object element : elements) {
        bytes += ofNew(element, isNew, depth - 1);
      }
    } else if (!value.getClass().isArray()) {
      for (Field field : FOOTPRINTS.get(value.getClass()).arrays()) {
        bytes += ofNew(Fields.read(field, value), isNew, depth - 1);
      }
    }
    return bytes;
  }

  /** Such as {@code 1.5 MiB}. */
  static String describe(long bytes) {
    int power = (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT,
            "%.1f %siB",
            (double) bytes / (1L << (10 * power)),
            "KMGTPE".charAt(power - 1));
  }

  /** The size of an array or an object, without what it refers to. */
  static long own(Object value) {
    if (value instanceof double[] || value instanceof long[]) {
      return HEADER + (long) Double.BYTES * Rows.length(value);
    } else if (value instanceof byte[] || value instanceof boolean[]) {
      return HEADER + (long) Rows.length(value);
    }
    return value.getClass().isArray()
        ? HEADER + (long) Integer.BYTES * Rows.length(value)
        : FOOTPRINTS.get(value.getClass()).bytes();
  }
}
