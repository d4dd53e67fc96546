package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shadows that one call finds by the identity of their primals. The workers of a call share them. */
final class Identities {
  private final IdentityTable<Object> shadows = new IdentityTable<>();

  @SuppressWarnings("unchecked")
  synchronized <S> S ofObject(Object object, Supplier<S> maker) {
    Object shadow = shadows.get(object);
    if (shadow == null) {
      shadow = maker.get();
      shadows.put(object, shadow);
    }
    return (S) shadow;
  }

  /** The shadow that goes by something's identity, if there is one yet. */
  synchronized @Nullable Object peek(Object primal) {
    return shadows.get(primal);
  }

  /** The entries of a new shadow of objects are null, which leaves them to be found in their turn. */
  synchronized Object ofArray(Object array) {
    Object shadow = shadows.get(array);
    if (shadow == null) {
      shadow = Rows.blankShadow(array);
      shadows.put(array, shadow);
      if (array.getClass().getComponentType().isArray()) {
        Object[] rows = (Object[]) array;
        Arrays.setAll((Object[]) shadow, i -> rows[i] == null ? null : ofArray(rows[i]));
      }
    }
    return shadow;
  }

  synchronized void register(@Nullable Object primal, @Nullable Object shadow) {
    if (primal == null || shadow == null || (primal.getClass().isArray() && Rows.isEmpty(primal))) {
      return;
    }
    Object known = shadows.get(primal);
    if (known == null) {
      shadows.put(primal, shadow);
      if (primal instanceof Object[] rows && shadow instanceof Object[] shadowRows) {
        for (int i = 0; i < rows.length; i++) {
          register(rows[i], shadowRows[i]);
        }
      }
    } else if (known != shadow) {
      throw new IllegalArgumentException(
          "One %s is in two places among the inputs, and the method puts it where only its identity can tell them apart, such as a collection. Pass a copy in one of them."
              .formatted(primal.getClass().getSimpleName()));
    }
  }

  synchronized void forEach(BiConsumer<Object, Object> action) {
    shadows.forEach(action);
  }

  IdentityHashMap<Object, Object> table() {
    return shadows.entries();
  }

  void clear() {
    shadows.clear();
  }
}
