package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some numbers of a loop's state: an array, or one field of an object.
 *
 * @param identity the same for the same numbers at another time
 * @param shadow the array or object that has their derivatives, if there is one
 * @param field the shadow's field, if there is a shadow and it is no array
 */
record Stretch(
    Object identity,
    int length,
    @Nullable Object shadow,
    @Nullable Field field) {
  boolean hasFloats() {
    return shadow instanceof float[] || (field != null && field.getType() == float.class);
  }

  double get(int i) {
    if (shadow instanceof double[] numbers) {
      return numbers[i];
    } else if (shadow instanceof float[] numbers) {
      return numbers[i];
    }
    return shadow == null || field == null ? 0 : Fields.readNumber(field, shadow);
  }

  void set(int i, double derivative) {
    if (field != null) {
      Fields.writeNumber(field, Objects.requireNonNull(shadow), derivative);
    } else if (shadow instanceof double[] numbers) {
      numbers[i] = derivative;
    } else if (shadow instanceof float[] numbers) {
      numbers[i] = (float) derivative;
    }
  }

  Stretch copy(Copier copier) {
    return new Stretch(identity, length, shadow == null ? null : copier.of(shadow), field);
  }
}
