package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * The collectors that nest. Each method stands for that of {@code Collectors}, and gives a <i>fold</i>:
 * a supplier of pairs, of what takes the elements and what then gives the result.
 */
final class Folds {
  private Folds() {}

  static Object collect(Predicate<Predicate<Object>> in, Supplier<Object[]> fold) {
    Object[] run = fold.get();
    StreamModel.forEach(in, element -> give(run, element));
    return finish(run);
  }

  static Supplier<Object[]> toList() {
    return toCollection(() -> new ArrayList<>());
  }

  static Supplier<Object[]> toSet() {
    return toCollection(() -> new HashSet<>());
  }

  static Supplier<Object[]> toCollection(Supplier<Collection<Object>> maker) {
    return () -> {
      Collection<Object> all = maker.get();
      return pair(element -> all.add(element), () -> all);
    };
  }

  static Supplier<Object[]> summingDouble(ToDoubleFunction<Object> f) {
    return () -> {
      double[] sum = new double[1];
      return pair(element -> sum[0] += f.applyAsDouble(element), () -> sum[0]);
    };
  }

  static Supplier<Object[]> averagingDouble(ToDoubleFunction<Object> f) {
    return () -> {
      double[] sum = new double[1];
      long[] count = new long[1];
      Consumer<Object> take = element -> {
        sum[0] += f.applyAsDouble(element);
        count[0]++;
      };
      return pair(take, () -> count[0] == 0 ? 0.0 : sum[0] / (double) count[0]);
    };
  }

  static Supplier<Object[]> reducing(Object identity, BinaryOperator<Object> f) {
    return reducing(identity, element -> element, f);
  }

  static Supplier<Object[]> reducing(
      Object identity, Function<Object, ?> terms, BinaryOperator<Object> f) {
    return () -> {
      Object[] total = {identity};
      return pair(element -> total[0] = f.apply(total[0], terms.apply(element)), () -> total[0]);
    };
  }

  static Supplier<Object[]> mapping(Function<Object, ?> f, Supplier<Object[]> downstream) {
    return () -> {
      Object[] run = downstream.get();
      return pair(element -> give(run, f.apply(element)), () -> finish(run));
    };
  }

  static Supplier<Object[]> filtering(Predicate<Object> test, Supplier<Object[]> downstream) {
    return () -> {
      Object[] run = downstream.get();
      Consumer<Object> take = element -> {
        if (test.test(element)) {
          give(run, element);
        }
      };
      return pair(take, () -> finish(run));
    };
  }

  static Supplier<Object[]> collectingAndThen(
      Supplier<Object[]> downstream, Function<Object, ?> finisher) {
    return () -> {
      Object[] run = downstream.get();
      return pair(element -> give(run, element), () -> finisher.apply(finish(run)));
    };
  }

  static Supplier<Object[]> groupingBy(Function<Object, ?> keys) {
    return groupingBy(keys, toList());
  }

  static Supplier<Object[]> groupingBy(Function<Object, ?> keys, Supplier<Object[]> downstream) {
    return groupingBy(keys, () -> new HashMap<>(), downstream);
  }

  /** The map is filled as the JDK fills it, for its order. It never holds a pair, which code that is handed it might call. */
  static Supplier<Object[]> groupingBy(
      Function<Object, ?> keys,
      Supplier<Map<Object, Object>> maker,
      Supplier<Object[]> downstream) {
    return () -> {
      Map<Object, Object> groups = maker.get();
      List<Object[]> runs = new ArrayList<>();
      Consumer<Object> take = element -> {
        Object key = requireNonNull(keys.apply(element), "element cannot be mapped to a null key");
        int next = runs.size();
        int position = (Integer) groups.computeIfAbsent(key, absent -> next);
        if (position == next) {
          runs.add(downstream.get());
        }
        give(runs.get(position), element);
      };
      return pair(take, () -> {
        MapModel.replaceAll(groups, (key, position) -> finish(runs.get((Integer) position)));
        return groups;
      });
    };
  }

  static Supplier<Object[]> partitioningBy(Predicate<Object> test) {
    return partitioningBy(test, toList());
  }

  static Supplier<Object[]> partitioningBy(Predicate<Object> test, Supplier<Object[]> downstream) {
    return () -> {
      Object[] passed = downstream.get();
      Object[] failed = downstream.get();
      return pair(element -> give(test.test(element) ? passed : failed, element), () -> {
        Object ofPassed = finish(passed);
        Map<Boolean, Object> parts = new LinkedHashMap<>();
        parts.put(false, finish(failed));
        parts.put(true, ofPassed);
        return Collections.unmodifiableMap(parts);
      });
    };
  }

  private static Object[] pair(Consumer<Object> taker, Supplier<?> finisher) {
    return new Object[] {taker, finisher};
  }

  @SuppressWarnings("unchecked")
  private static void give(Object[] pair, Object element) {
    ((Consumer<Object>) pair[0]).accept(element);
  }

  private static Object finish(Object[] pair) {
    return ((Supplier<?>) pair[1]).get();
  }
}
