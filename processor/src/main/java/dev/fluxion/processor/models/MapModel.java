package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The methods of maps that run functions. The real method stores each result, because {@code put} would leave a {@code HashMap} in another order. */
@SuppressWarnings("NullAway") // Models cannot import JSpecify.
final class MapModel {
  private MapModel() {}

  static <K, V> void forEach(Map<K, V> self, BiConsumer<? super K, ? super V> action) {
    requireNonNull(action);
    for (Map.Entry<K, V> entry : self.entrySet()) {
      action.accept(entry.getKey(), entry.getValue());
    }
  }

  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // Only a concurrent map is.
  static <K, V> void replaceAll(Map<K, V> self, BiFunction<? super K, ? super V, ? extends V> f) {
    requireNonNull(f);
    for (Map.Entry<K, V> entry : self.entrySet()) {
      V value = f.apply(entry.getKey(), entry.getValue());
      // A skip list's entries are immutable.
      if (self instanceof ConcurrentNavigableMap) {
        self.replace(entry.getKey(), value);
      } else {
        entry.setValue(value);
      }
    }
  }

  static <K, V> V computeIfAbsent(Map<K, V> self, K key, Function<? super K, ? extends V> f) {
    requireNonNull(f);
    V old = self.get(key);
    V value = old == null ? f.apply(key) : old;
    return self.computeIfAbsent(key, unused -> value);
  }

  static <K, V> V computeIfPresent(
      Map<K, V> self, K key, BiFunction<? super K, ? super V, ? extends V> f) {
    requireNonNull(f);
    V old = self.get(key);
    V value = old == null ? null : f.apply(key, old);
    return self.computeIfPresent(key, (unused, replaced) -> value);
  }

  static <K, V> V compute(Map<K, V> self, K key, BiFunction<? super K, ? super V, ? extends V> f) {
    requireNonNull(f);
    V value = f.apply(key, self.get(key));
    return self.compute(key, (unused, replaced) -> value);
  }

  static <K, V> V merge(
      Map<K, V> self, K key, V value, BiFunction<? super V, ? super V, ? extends V> f) {
    requireNonNull(value);
    requireNonNull(f);
    V old = self.get(key);
    V merged = old == null ? value : f.apply(old, value);
    return self.merge(key, value, (replaced, unused) -> merged);
  }
}
