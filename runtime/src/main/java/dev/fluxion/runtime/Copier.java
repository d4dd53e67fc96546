package dev.fluxion.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies arrays and shadows to any depth, so that what was one stays one. A tensor's copy shares its storage. All other objects are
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

  private final List<Block> handles = new ArrayList<>();

  private @Nullable Tape owner;

  /** Takes the factor for every floating-point number that is copied. */
  Copier(double scale) {
    this.scale = scale;
  }

  /** From now on, a tensor's copy closes with a tape, or once each reference to it has been released. */
  void giveTo(Tape tape) {
    owner = tape;
  }

  /** The copies of tensors that no tape has, and so are the caller's to close. */
  List<Block> handles() {
    return handles;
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
    } else if (original instanceof Block block) {
      return (T) handleOn(block);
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

  private Block handleOn(Block block) {
    if (copies.get(block) instanceof Block known) {
      known.retain();
      return known;
    }
    Block handle = block.alias(owner, scale);
    copies.put(block, handle);
    if (owner == null) {
      handles.add(handle);
    }
    return handle;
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
    if (scale == 1 || !(array instanceof double[] || array instanceof float[])) {
      return Rows.shallowCopy(array);
    }
    Object copy = Rows.blankLike(array);
    Shadows.addScaled(copy, array, scale);
    return copy;
  }
}
