package dev.fluxion.runtime;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The fields in which javac keeps an inner class's outer instance and the variables that it captures. */
final class Captures {
  static final String OUTER = "this$";

  private Captures() {}

  static boolean isCapture(String name) {
    return name.startsWith(OUTER) || name.startsWith("val$");
  }

  /** The name of an outer instance ends in its depth, which callers need not know. */
  static @Nullable Field field(Class<?> type, String name) {
    for (Field field : type.getDeclaredFields()) {
      if (field.isSynthetic()
          && (name.startsWith(OUTER)
              ? field.getName().startsWith(OUTER)
              : field.getName().equals(name))) {
        return field;
      }
    }
    return null;
  }
}
