package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The methods of maps that run functions. */
@SuppressWarnings("NullAway") // Models cannot import JSpecify.
final class MapModel {
  private MapModel() {}

  static <K, V> void forEach(Map<K, V> self, BiConsumer<? super K, ? super V> action) {
    requireNonNull(action);
    for (Map.Entry<K, V> entry : self.entrySet()) {
      action.accept(entry.getKey(), entry.getValue());
    }
  }

  static <K, V> void replaceAll(Map<K, V> self, BiFunction<? super K, ? super V, ? extends V> f) {
    requireNonNull(f);
    for (Map.Entry<K, V> entry : self.entrySet()) {
      entry.setValue(f.apply(entry.getKey(), entry.getValue()));
    }
  }

  static <K, V> V computeIfAbsent(Map<K, V> self, K key, Function<? super K, ? extends V> f) {
    requireNonNull(f);
    V value = self.get(key);
    if (value == null) {
      value = f.apply(key);
      if (value != null) {
        self.put(key, value);
      }
    }
    return value;
  }

  static <K, V> V computeIfPresent(
      Map<K, V> self, K key, BiFunction<? super K, ? super V, ? extends V> f) {
    requireNonNull(f);
    V old = self.get(key);
    return old == null ? null : store(self, key, f.apply(key, old));
  }

  static <K, V> V compute(Map<K, V> self, K key, BiFunction<? super K, ? super V, ? extends V> f) {
    requireNonNull(f);
    return store(self, key, f.apply(key, self.get(key)));
  }

  static <K, V> V merge(
      Map<K, V> self, K key, V value, BiFunction<? super V, ? super V, ? extends V> f) {
    requireNonNull(value);
    requireNonNull(f);
    V old = self.get(key);
    return store(self, key, old == null ? value : f.apply(old, value));
  }

  private static <K, V> V store(Map<K, V> map, K key, V valueOrNull) {
    if (valueOrNull == null) {
      map.remove(key);
    } else {
      map.put(key, valueOrNull);
    }
    return valueOrNull;
  }
}
