package dev.fluxion.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first contents of the arrays that a method writes, so that it can run again from the same start. */
final class SavedArrays {
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>(2);

  /** Remembers the elements of an array and of its rows. Anything else is ignored. */
  void save(@Nullable Object value) {
    Deque<Object> pending = new ArrayDeque<>(value == null ? List.of() : List.of(value));
    while (!pending.isEmpty()) {
      Object next = pending.remove();
      if (next.getClass().isArray() && !copies.containsKey(next)) {
        copies.put(next, Rows.shallowCopy(next));
        if (next instanceof Object[] rows) {
          Stream.of(rows).filter(Objects::nonNull).forEach(pending::add);
        }
      }
    }
  }

  void restore() {
    copies.forEach((array, copy) -> System.arraycopy(copy, 0, array, 0, Rows.length(array)));
  }
}
