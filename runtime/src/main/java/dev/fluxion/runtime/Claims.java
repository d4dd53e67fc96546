package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/** The arrays that one call received as arguments, and the names of those arguments. */
final class Claims {
  private final IdentityTable<String> names = new IdentityTable<>();

  void add(String name, @Nullable Object array) {
    if (array == null || Rows.isEmpty(array)) {
      return;
    }
    names.put(array, name);
    if (array instanceof Object[] rows) {
      for (Object row : rows) {
        add(name, row);
      }
    }
  }

  void requireUnclaimed(@Nullable Object array, String description) {
    if (array == null || names.isEmpty()) {
      return;
    }
    String name = names.get(array);
    if (name != null) {
      throw new IllegalArgumentException(
          "Argument %s shares an array with %s, which the method also uses, so its derivative would be incomplete. Pass a copy of %s."
              .formatted(name, description, name));
    }
    if (array instanceof Object[] rows) {
      for (Object row : rows) {
        requireUnclaimed(row, description);
      }
    }
  }

  void clear() {
    names.clear();
  }
}
