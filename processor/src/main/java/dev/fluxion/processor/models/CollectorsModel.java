package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Each method stands for {@code in.collect(Collectors.method(the other arguments))}. */
final class CollectorsModel {
  private CollectorsModel() {}

  static <T> List<T> toList(Predicate<Predicate<T>> in) {
    return addAll(in, new ArrayList<>());
  }

  static <T> List<T> toUnmodifiableList(Predicate<Predicate<T>> in) {
    return List.copyOf(toList(in));
  }

  static <T> Set<T> toSet(Predicate<Predicate<T>> in) {
    return addAll(in, new HashSet<>());
  }

  static <T, C extends Collection<T>> C toCollection(
      Predicate<Predicate<T>> in, Supplier<C> maker) {
    return addAll(in, maker.get());
  }

  private static <T, C extends Collection<T>> C addAll(Predicate<Predicate<T>> in, C all) {
    StreamModel.forEach(in, value -> all.add(value));
    return all;
  }

  static <T, K, V> Map<K, V> toMap(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Function<? super T, ? extends V> values) {
    Map<K, V> map = new HashMap<>();
    StreamModel.forEach(in, element -> {
      K key = keys.apply(element);
      V value = values.apply(element);
      requireNonNull(value);
      V old = map.putIfAbsent(key, value);
      if (old != null) {
        throw new IllegalStateException(
            "Duplicate key " + key + " (attempted merging values " + old + " and " + value + ")");
      }
    });
    return map;
  }

  static <T, K, V> Map<K, V> toMap(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Function<? super T, ? extends V> values,
      BinaryOperator<V> merger) {
    return toMap(in, keys, values, merger, () -> new HashMap<>());
  }

  static <T, K, V, M extends Map<K, V>> M toMap(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Function<? super T, ? extends V> values,
      BinaryOperator<V> merger,
      Supplier<M> maker) {
    M map = maker.get();
    StreamModel.forEach(
        in, element -> MapModel.merge(map, keys.apply(element), values.apply(element), merger));
    return map;
  }

  static <T, K> Map<K, List<T>> groupingBy(
      Predicate<Predicate<T>> in, Function<? super T, ? extends K> keys) {
    Map<K, List<T>> groups = new HashMap<>();
    StreamModel.forEach(in, element -> {
      K key = requireNonNull(keys.apply(element), "element cannot be mapped to a null key");
      MapModel.computeIfAbsent(groups, key, absent -> new ArrayList<>()).add(element);
    });
    return groups;
  }

  static <T, K, V> Map<K, V> toUnmodifiableMap(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Function<? super T, ? extends V> values) {
    requireNonNull(keys, "keyMapper");
    requireNonNull(values, "valueMapper");
    return Map.copyOf(toMap(in, keys, values));
  }

  static <T, K, V> Map<K, V> toUnmodifiableMap(
      Predicate<Predicate<T>> in,
      Function<? super T, ? extends K> keys,
      Function<? super T, ? extends V> values,
      BinaryOperator<V> merger) {
    requireNonNull(keys, "keyMapper");
    requireNonNull(values, "valueMapper");
    requireNonNull(merger, "mergeFunction");
    return Map.copyOf(toMap(in, keys, values, merger));
  }

  static <T> T reducing(Predicate<Predicate<T>> in, T identity, BinaryOperator<T> f) {
    return StreamModel.reduce(in, identity, (a, b) -> f.apply(a, b));
  }

  static <T, U> U reducing(
      Predicate<Predicate<T>> in,
      U identity,
      Function<? super T, ? extends U> terms,
      BinaryOperator<U> f) {
    return StreamModel.reduce(
        in, identity, (sum, value) -> f.apply(sum, terms.apply(value)), (a, b) -> a);
  }

  static <T> Double summingDouble(Predicate<Predicate<T>> in, ToDoubleFunction<? super T> f) {
    return DoubleStreamModel.sum(terms(in, f));
  }

  static <T> Double averagingDouble(Predicate<Predicate<T>> in, ToDoubleFunction<? super T> f) {
    return OptionalDoubleModel.orElse(DoubleStreamModel.average(terms(in, f)), 0);
  }

  /** Unlike {@code mapToDouble}, a collector accepts a null function until it needs it. */
  private static <T> Predicate<DoublePredicate> terms(
      Predicate<Predicate<T>> in, ToDoubleFunction<? super T> f) {
    return sink -> in.test(value -> sink.test(f.applyAsDouble(value)));
  }
}
