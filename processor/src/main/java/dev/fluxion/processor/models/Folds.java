package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The collectors that nest. Each method stands for that of {@code Collectors}, and gives a <i>fold</i>: the
 * functions that start a container, add to it and finish it. They are in an array, as a model has no classes.
 */
@SuppressWarnings("unchecked")
final class Folds {
  private Folds() {}

  static Object collect(Predicate<Predicate<Object>> in, Object[] fold) {
    Object container = start(fold);
    StreamModel.forEach(in, element -> add(fold, container, element));
    return finish(fold, container);
  }

  static Object[] toList() {
    return toCollection(() -> new ArrayList<>());
  }

  static Object[] toSet() {
    return toCollection(() -> new HashSet<>());
  }

  static Object[] toCollection(Supplier<Collection<Object>> maker) {
    return fold(maker, (all, element) -> all.add(element), null);
  }

  static Object[] summingDouble(ToDoubleFunction<Object> f) {
    return fold(
        () -> new double[1], (sum, element) -> sum[0] += f.applyAsDouble(element), sum -> sum[0]);
  }

  static Object[] averagingDouble(ToDoubleFunction<Object> f) {
    BiConsumer<double[], Object> add = (sumAndCount, element) -> {
      sumAndCount[0] += f.applyAsDouble(element);
      sumAndCount[1]++;
    };
    return fold(() -> new double[2], add, both -> both[1] == 0 ? 0.0 : both[0] / both[1]);
  }

  static Object[] counting() {
    return fold(() -> new long[1], (count, element) -> count[0]++, count -> count[0]);
  }

  static Object[] reducing(Object identity, BinaryOperator<Object> f) {
    return reducing(identity, element -> element, f);
  }

  static Object[] reducing(Object identity, Function<Object, ?> terms, BinaryOperator<Object> f) {
    return fold(
        () -> new Object[] {identity},
        (total, element) -> total[0] = f.apply(total[0], terms.apply(element)),
        total -> total[0]);
  }

  static Object[] minBy(Comparator<Object> order) {
    return reducing(BinaryOperatorModel.minBy(order));
  }

  static Object[] maxBy(Comparator<Object> order) {
    return reducing(BinaryOperatorModel.maxBy(order));
  }

  static Object[] reducing(BinaryOperator<Object> f) {
    BiConsumer<List<Object>, Object> add = (total, element) ->
        total.add(total.isEmpty() ? element : f.apply(total.remove(0), element));
    return fold(
        () -> new ArrayList<>(),
        add,
        total -> total.isEmpty() ? Optional.empty() : Optional.ofNullable(total.get(0)));
  }

  static Object[] mapping(Function<Object, ?> f, Object[] downstream) {
    return adding(downstream, (container, element) -> add(downstream, container, f.apply(element)));
  }

  static Object[] filtering(Predicate<Object> test, Object[] downstream) {
    return adding(downstream, (container, element) -> {
      if (test.test(element)) {
        add(downstream, container, element);
      }
    });
  }

  private static Object[] adding(Object[] fold, BiConsumer<Object, Object> add) {
    return fold(
        () -> start(fold), add, hasFinisher(fold) ? container -> finish(fold, container) : null);
  }

  static Object[] collectingAndThen(Object[] downstream, Function<Object, ?> finisher) {
    return fold(
        () -> start(downstream),
        (container, element) -> add(downstream, container, element),
        container -> finisher.apply(finish(downstream, container)));
  }

  static Object[] groupingBy(Function<Object, ?> keys) {
    return groupingBy(keys, toList());
  }

  static Object[] groupingBy(Function<Object, ?> keys, Object[] downstream) {
    return groupingBy(keys, () -> new HashMap<>(), downstream);
  }

  /** The results take the places of the containers, because a new map could have another order. */
  static Object[] groupingBy(
      Function<Object, ?> keys, Supplier<Map<Object, Object>> maker, Object[] downstream) {
    BiConsumer<Map<Object, Object>, Object> add = (groups, element) -> {
      Object key = requireNonNull(keys.apply(element), "element cannot be mapped to a null key");
      add(downstream, groups.computeIfAbsent(key, absent -> start(downstream)), element);
    };
    Function<Map<Object, Object>, ?> finisher = groups -> {
      MapModel.replaceAll(groups, (key, container) -> finish(downstream, container));
      return groups;
    };
    return fold(maker, add, hasFinisher(downstream) ? finisher : null);
  }

  static Object[] partitioningBy(Predicate<Object> test) {
    return partitioningBy(test, toList());
  }

  static Object[] partitioningBy(Predicate<Object> test, Object[] downstream) {
    return fold(
        () -> new Object[] {start(downstream), start(downstream)},
        (sides, element) -> add(downstream, sides[test.test(element) ? 0 : 1], element),
        sides -> {
          Object passed = finish(downstream, sides[0]);
          Map<Boolean, Object> parts = new LinkedHashMap<>();
          parts.put(false, finish(downstream, sides[1]));
          parts.put(true, passed);
          return Collections.unmodifiableMap(parts);
        });
  }

  /** Without a finisher, the container is the result. */
  private static <C> Object[] fold(
      Supplier<C> start, BiConsumer<C, Object> add, @Nullable Function<C, ?> finisher) {
    return new Object[] {start, add, finisher};
  }

  private static Object start(Object[] fold) {
    return ((Supplier<?>) fold[0]).get();
  }

  private static void add(Object[] fold, Object container, Object element) {
    ((BiConsumer<Object, Object>) fold[1]).accept(container, element);
  }

  private static boolean hasFinisher(Object[] fold) {
    return fold[2] != null;
  }

  private static Object finish(Object[] fold, Object container) {
    return hasFinisher(fold) ? ((Function<Object, ?>) fold[2]).apply(container) : container;
  }
}
