package dev.fluxion.runtime;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A set by identity that is cheap to make, as the state of a loop is mostly a few arrays. */
final class Visited {
  private static final int FEW = 8;

  private final Object[] first = new Object[FEW];
  private int count;
  private @Nullable IdentityHashMap<Object, Object> others;

  /** Adds an object, and tells whether it is new. */
  boolean add(Object object) {
    for (int i = 0; i < count; i++) {
      if (first[i] == object) {
        return false;
      }
    }
    if (count < FEW) {
      first[count++] = object;
      return true;
    } else if (others == null) {
      others = new IdentityHashMap<>();
    }
    return others.put(object, object) == null;
  }
}
