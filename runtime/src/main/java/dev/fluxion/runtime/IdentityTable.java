package dev.fluxion.runtime;

import java.util.IdentityHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A map by identity that is filled and emptied on every call, without allocating each time. */
final class IdentityTable<V> {
  private static final int SMALL = 32;

  private IdentityHashMap<Object, V> entries = new IdentityHashMap<>();
  private int peakSize;

  IdentityHashMap<Object, V> entries() {
    return entries;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  @Nullable
  V get(Object key) {
    return entries.get(key);
  }

  void put(Object key, V value) {
    entries.put(key, value);
  }

  void forEach(BiConsumer<Object, V> action) {
    entries.forEach(action);
  }

  void clear() {
    int size = entries.size();
    if (size == 0) {
      return;
    }
    peakSize = Math.max(peakSize, size);
    if (peakSize > SMALL && size < peakSize / 16) {
      // Clearing costs as much as the table is long: one large call must not slow all later ones.
      entries = new IdentityHashMap<>();
      peakSize = 0;
    } else {
      entries.clear();
    }
  }
}
