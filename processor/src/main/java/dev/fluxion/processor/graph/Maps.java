package dev.fluxion.processor.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Look-ups that a pass knows will succeed. */
public final class Maps {
  private Maps() {}

  public static <K, V> V get(Map<K, V> map, K key) {
    V value = map.get(key);
    if (value == null) {
      throw new IllegalStateException("nothing is known about " + key);
    }
    return value;
  }

  /** Adds an item to the list under a key. */
  public static <K, V> void add(Map<K, List<V>> map, K key, V item) {
    map.computeIfAbsent(key, unused -> new ArrayList<>()).add(item);
  }
}
