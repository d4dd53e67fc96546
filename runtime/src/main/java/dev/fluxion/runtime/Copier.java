package dev.fluxion.runtime;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies arrays and shadows to any depth, so that what was one stays one. All other objects are
 * shared with the original. For generated code only.
 */
public final class Copier {
  /** Gives everything as it is. */
  static final Copier SHARING = new Copier(1);

  private final double scale;
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  /** The copies that still refer to originals. A linked structure is too deep for recursion. */
  private final Deque<Object> shallow = new ArrayDeque<>();

  private boolean deepening;

  /** Takes the factor for every floating-point number that is copied. */
  Copier(double scale) {
    this.scale = scale;
  }

  /** Scales a number. */
  public double of(double number) {
    return Partials.times(scale, number);
  }

  /** Scales a number. */
  public float of(float number) {
    return (float) Partials.times(scale, number);
  }

  /** Returns the copy of an array or a shadow, and anything else as it is. */
  @SuppressWarnings("unchecked")
  public <T extends @Nullable Object> T of(T original) {
    if (this == SHARING) {
      return original;
    } else if (original instanceof Copyable holder) {
      if (!copies.containsKey(holder)) {
        copies.put(holder, holder.copy(this));
      }
      return (T) Objects.requireNonNull(copies.get(holder));
    } else if (original == null
        || !(original instanceof Shadow || original.getClass().isArray())) {
      return original;
    }
    Object copy = copies.get(original);
    if (copy == null) {
      copy = original instanceof Shadow shadow ? shadow.shallowCopy() : copyArray(original);
      copies.put(original, copy);
      if (copy instanceof Shadow || copy instanceof Object[]) {
        shallow.add(copy);
        deepen();
      }
    }
    return (T) copy;
  }

  private void deepen() {
    if (deepening) {
      return;
    }
    deepening = true;
    while (!shallow.isEmpty()) {
      Object copy = shallow.remove();
      if (copy instanceof Shadow shadow) {
        shadow.copyFields(this);
      } else {
        @Nullable Object[] elements = (Object[]) copy;
        for (int i = 0; i < elements.length; i++) {
          elements[i] = of(elements[i]);
        }
      }
    }
    deepening = false;
  }

  private Object copyArray(Object array) {
    int length = Rows.length(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    if (scale != 1 && (array instanceof double[] || array instanceof float[])) {
      Shadows.addScaled(copy, array, scale);
    } else {
      System.arraycopy(array, 0, copy, 0, length);
    }
    return copy;
  }
}
