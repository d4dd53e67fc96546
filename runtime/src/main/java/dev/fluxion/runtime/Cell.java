package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A piece of memory that can be saved and put back. Cells are equal if they are the same piece. */
sealed interface Cell {
  /** Gives a copy of what it holds, in {@code spare} if that fits. */
  @Nullable
  Object save(Identities identities, @Nullable Object spare);

  void restore(Identities identities, @Nullable Object saved);

  /** The same piece of a copy of its array or shadow. */
  Cell in(Copier copier);

  /** All of an array. */
  record Elements(Object array) implements Cell {
    @Override
    public Object save(Identities identities, @Nullable Object spare) {
      int length = Rows.length(array);
      Object copy =
          spare != null && spare.getClass() == array.getClass() && Rows.length(spare) == length
              ? spare
              : Rows.blankLike(array);
      System.arraycopy(array, 0, copy, 0, length);
      return copy;
    }

    @Override
    public void restore(Identities identities, @Nullable Object saved) {
      System.arraycopy(Objects.requireNonNull(saved), 0, array, 0, Rows.length(array));
    }

    @Override
    public Cell in(Copier copier) {
      return new Elements(copier.of(array));
    }
  }

  /** One field of an object. */
  record Member(Object holder, Field field) implements Cell {
    @Override
    public @Nullable Object save(Identities identities, @Nullable Object spare) {
      return Fields.read(field, holder);
    }

    @Override
    public void restore(Identities identities, @Nullable Object saved) {
      Fields.write(field, holder, saved);
    }

    @Override
    public Cell in(Copier copier) {
      return new Member(copier.of(holder), field);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Member member
          && holder == member.holder
          && field.equals(member.field);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(holder) + field.hashCode();
    }
  }

  /** The references in the shadow that goes by something's identity. They are null until there is one. */
  record Found(Object primal, StateShape shape) implements Cell {
    @Override
    public @Nullable Object save(Identities identities, @Nullable Object spare) {
      Object shadow = identities.peek(primal);
      if (shadow instanceof Object[] elements) {
        return elements.clone();
      }
      return shadow == null
          ? null
          : shape.referencesOf(shadow).stream()
              .map(field -> Fields.read(field, shadow))
              .toArray();
    }

    @Override
    public void restore(Identities identities, @Nullable Object saved) {
      Object shadow = identities.peek(primal);
      IntFunction<@Nullable Object> reference = i -> saved == null ? null : ((Object[]) saved)[i];
      if (shadow instanceof Object[] elements) {
        Arrays.setAll(elements, reference);
      } else if (shadow != null) {
        List<Field> slots = shape.referencesOf(shadow);
        for (int i = 0; i < slots.size(); i++) {
          Fields.write(slots.get(i), shadow, reference.apply(i));
        }
      }
    }

    @Override
    public Cell in(Copier copier) {
      return new Found(copier.of(primal), shape);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Found found && primal == found.primal && shape == found.shape;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(primal);
    }
  }
}
