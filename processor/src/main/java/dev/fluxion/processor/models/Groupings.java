package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * Each method stands for {@code in.collect(groupingBy(keys, Collectors.method(f)))}, or for the same with a
 * maker of the map.
 */
final class Groupings {
  private Groupings() {}

  static <T, K> Map<K, Object> summingDouble(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      ToDoubleFunction<? super T> f) {
    return summingDouble(in, keys, () -> new HashMap<>(), f);
  }

  static <T, K> Map<K, Object> summingDouble(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Supplier<Map<K, Object>> maker,
      ToDoubleFunction<? super T> f) {
    Map<K, Object> groups = totals(in, keys, maker.get(), f);
    MapModel.replaceAll(groups, (key, total) -> ((double[]) total)[0]);
    return groups;
  }

  static <T, K> Map<K, Object> averagingDouble(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      ToDoubleFunction<? super T> f) {
    return averagingDouble(in, keys, () -> new HashMap<>(), f);
  }

  static <T, K> Map<K, Object> averagingDouble(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Supplier<Map<K, Object>> maker,
      ToDoubleFunction<? super T> f) {
    Map<K, Object> groups = totals(in, keys, maker.get(), f);
    MapModel.replaceAll(groups, (key, total) -> ((double[]) total)[0] / ((double[]) total)[1]);
    return groups;
  }

  /** Each group's sum and count. The results take their places, because a new map could have another order. */
  private static <T, K> Map<K, Object> totals(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Map<K, Object> groups,
      ToDoubleFunction<? super T> f) {
    StreamModel.forEach(in, element -> {
      K key = requireNonNull(keys.apply(element), "element cannot be mapped to a null key");
      double[] total = (double[]) groups.computeIfAbsent(key, absent -> new double[2]);
      total[0] += f.applyAsDouble(element);
      total[1]++;
    });
    return groups;
  }
}
