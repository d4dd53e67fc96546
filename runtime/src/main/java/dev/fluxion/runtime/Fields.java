package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and writes fields that have been made accessible. */
final class Fields {
  private Fields() {}

  static @Nullable Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + field, e);
    }
  }

  static void write(Field field, Object holder, @Nullable Object value) {
    try {
      field.set(holder, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot write " + field, e);
    }
  }

  static boolean isFloating(Field field) {
    return field.getType() == double.class || field.getType() == float.class;
  }

  static double readNumber(Field field, Object holder) {
    return ((Number) Objects.requireNonNull(read(field, holder))).doubleValue();
  }

  static void writeNumber(Field field, Object holder, double value) {
    write(field, holder, field.getType() == float.class ? (Object) (float) value : (Object) value);
  }
}
