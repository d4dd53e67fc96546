package dev.fluxion.processor.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The list operations that passes use on operands, results and yields. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  public static <T, R> List<R> map(Collection<T> items, Function<? super T, R> function) {
    List<R> mapped = new ArrayList<>(items.size());
    for (T item : items) {
      mapped.add(function.apply(item));
    }
    return mapped;
  }

  public static <T> List<T> filter(Collection<T> items, Predicate<? super T> test) {
    return items.stream().filter(test).toList();
  }

  /** The items whose positions pass the test. */
  public static <T> List<T> at(List<T> items, IntPredicate test) {
    return IntStream.range(0, items.size()).filter(test).mapToObj(items::get).toList();
  }

  public static <T> List<T> from(List<T> items, int start) {
    return items.subList(start, items.size());
  }

  public static <T> List<T> reversed(List<T> items) {
    List<T> reversed = new ArrayList<>(items);
    Collections.reverse(reversed);
    return reversed;
  }

  /** Visits the items of two lists of the same length side by side. */
  public static <A, B> void forEachPair(List<A> first, List<B> second, BiConsumer<A, B> visitor) {
    if (first.size() != second.size()) {
      throw new IllegalArgumentException(first + " does not pair up with " + second);
    }
    for (int i = 0; i < first.size(); i++) {
      visitor.accept(first.get(i), second.get(i));
    }
  }
}
