package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** Streams of objects: sources, then stages, then terminal operations. */
// Models cannot import JSpecify, and whoever stops a source knows that it did.
@SuppressWarnings({"NullAway", "ReturnValueIgnored"})
final class StreamModel {
  private StreamModel() {}

  static <T> Predicate<Predicate<T>> empty() {
    return sink -> true;
  }

  static <T> Predicate<Predicate<T>> of(T value) {
    return sink -> sink.test(value);
  }

  static <T> Predicate<Predicate<T>> of(T[] values) {
    return ArraysModel.stream(values);
  }

  static <T> Predicate<Predicate<T>> ofNullable(T value) {
    return sink -> value == null || sink.test(value);
  }

  static <T> Predicate<Predicate<T>> iterate(T seed, UnaryOperator<T> next) {
    requireNonNull(next);
    return sink -> {
      T value = seed;
      while (sink.test(value)) {
        value = next.apply(value);
      }
      return false;
    };
  }

  static <T> Predicate<Predicate<T>> iterate(
      T seed, Predicate<? super T> goesOn, UnaryOperator<T> next) {
    requireNonNull(goesOn);
    requireNonNull(next);
    return sink -> {
      for (T value = seed; goesOn.test(value); value = next.apply(value)) {
        if (!sink.test(value)) {
          return false;
        }
      }
      return true;
    };
  }

  static <T> Predicate<Predicate<T>> generate(Supplier<? extends T> next) {
    requireNonNull(next);
    return sink -> {
      boolean open = true;
      while (open) {
        open = sink.test(next.get());
      }
      return false;
    };
  }

  static <T> Predicate<Predicate<T>> concat(
      Predicate<Predicate<T>> first, Predicate<Predicate<T>> second) {
    return sink -> first.test(sink) && second.test(sink);
  }

  static <T, R> Predicate<Predicate<R>> map(
      Predicate<Predicate<T>> in, Function<? super T, ? extends R> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.apply(value)));
  }

  static <T> Predicate<DoublePredicate> mapToDouble(
      Predicate<Predicate<T>> in, ToDoubleFunction<? super T> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsDouble(value)));
  }

  static <T> Predicate<IntPredicate> mapToInt(
      Predicate<Predicate<T>> in, ToIntFunction<? super T> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsInt(value)));
  }

  static <T> Predicate<LongPredicate> mapToLong(
      Predicate<Predicate<T>> in, ToLongFunction<? super T> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsLong(value)));
  }

  static <T, R> Predicate<Predicate<R>> flatMap(
      Predicate<Predicate<T>> in, Function<? super T, Predicate<Predicate<R>>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static <T> Predicate<DoublePredicate> flatMapToDouble(
      Predicate<Predicate<T>> in, Function<? super T, Predicate<DoublePredicate>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static <T> Predicate<IntPredicate> flatMapToInt(
      Predicate<Predicate<T>> in, Function<? super T, Predicate<IntPredicate>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static <T> Predicate<LongPredicate> flatMapToLong(
      Predicate<Predicate<T>> in, Function<? super T, Predicate<LongPredicate>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static <T> Predicate<Predicate<T>> filter(
      Predicate<Predicate<T>> in, Predicate<? super T> keeps) {
    requireNonNull(keeps);
    return sink -> in.test(value -> !keeps.test(value) || sink.test(value));
  }

  static <T> Predicate<Predicate<T>> peek(Predicate<Predicate<T>> in, Consumer<? super T> action) {
    requireNonNull(action);
    return sink -> in.test(value -> {
      action.accept(value);
      return sink.test(value);
    });
  }

  static <T> Predicate<Predicate<T>> limit(Predicate<Predicate<T>> in, long most) {
    Bounds.requireCount(most);
    return sink -> {
      long[] left = {most};
      boolean[] open = {true};
      if (most > 0) {
        in.test(value -> {
          open[0] = sink.test(value);
          left[0]--;
          return open[0] && left[0] > 0;
        });
      }
      return open[0];
    };
  }

  static <T> Predicate<Predicate<T>> skip(Predicate<Predicate<T>> in, long count) {
    Bounds.requireCount(count);
    return sink -> {
      long[] seen = {0};
      return in.test(value -> seen[0]++ < count || sink.test(value));
    };
  }

  static <T> Predicate<Predicate<T>> takeWhile(
      Predicate<Predicate<T>> in, Predicate<? super T> takes) {
    requireNonNull(takes);
    return sink -> {
      boolean[] open = {true};
      in.test(value -> {
        if (!takes.test(value)) {
          return false;
        }
        open[0] = sink.test(value);
        return open[0];
      });
      return open[0];
    };
  }

  static <T> Predicate<Predicate<T>> dropWhile(
      Predicate<Predicate<T>> in, Predicate<? super T> drops) {
    requireNonNull(drops);
    return sink -> {
      boolean[] dropping = {true};
      return in.test(value -> {
        dropping[0] = dropping[0] && drops.test(value);
        return dropping[0] || sink.test(value);
      });
    };
  }

  static <T> Predicate<Predicate<T>> sorted(Predicate<Predicate<T>> in) {
    return inOrder(in, null);
  }

  static <T> Predicate<Predicate<T>> sorted(
      Predicate<Predicate<T>> in, Comparator<? super T> order) {
    requireNonNull(order);
    return inOrder(in, order);
  }

  private static <T> Predicate<Predicate<T>> inOrder(
      Predicate<Predicate<T>> in, Comparator<? super T> orderOrNull) {
    return sink -> {
      List<T> all = CollectorsModel.toList(in);
      all.sort(orderOrNull);
      return CollectionModel.stream(all).test(sink);
    };
  }

  static <T> Predicate<Predicate<T>> distinct(Predicate<Predicate<T>> in) {
    return sink -> {
      Set<T> seen = new HashSet<>();
      return in.test(value -> !seen.add(value) || sink.test(value));
    };
  }

  static <T> void forEach(Predicate<Predicate<T>> in, Consumer<? super T> action) {
    requireNonNull(action);
    in.test(value -> {
      action.accept(value);
      return true;
    });
  }

  static <T> void forEachOrdered(Predicate<Predicate<T>> in, Consumer<? super T> action) {
    forEach(in, action);
  }

  static <T> T reduce(Predicate<Predicate<T>> in, T identity, BinaryOperator<T> f) {
    return reduce(in, identity, f, f);
  }

  static <T, U> U reduce(
      Predicate<Predicate<T>> in,
      U identity,
      BiFunction<U, ? super T, U> f,
      BinaryOperator<U> combiner) {
    requireNonNull(f);
    requireNonNull(combiner);
    U[] result = cell(identity);
    in.test(value -> {
      result[0] = f.apply(result[0], value);
      return true;
    });
    return result[0];
  }

  static <T> Optional<T> reduce(Predicate<Predicate<T>> in, BinaryOperator<T> f) {
    requireNonNull(f);
    T[] result = cell(null);
    boolean[] found = {false};
    in.test(value -> {
      result[0] = found[0] ? f.apply(result[0], value) : value;
      found[0] = true;
      return true;
    });
    return found[0] ? Optional.of(result[0]) : Optional.empty();
  }

  static <T, R> R collect(
      Predicate<Predicate<T>> in,
      Supplier<R> maker,
      BiConsumer<R, ? super T> adder,
      BiConsumer<R, R> combiner) {
    requireNonNull(adder);
    requireNonNull(combiner);
    R result = maker.get();
    forEach(in, value -> adder.accept(result, value));
    return result;
  }

  static <T> Optional<T> min(Predicate<Predicate<T>> in, Comparator<? super T> order) {
    return reduce(in, BinaryOperatorModel.minBy(order));
  }

  static <T> Optional<T> max(Predicate<Predicate<T>> in, Comparator<? super T> order) {
    return reduce(in, BinaryOperatorModel.maxBy(order));
  }

  static <T> long count(Predicate<Predicate<T>> in) {
    long[] count = {0};
    in.test(value -> {
      count[0]++;
      return true;
    });
    return count[0];
  }

  static <T> Object[] toArray(Predicate<Predicate<T>> in) {
    return toArray(in, length -> new Object[length]);
  }

  @SuppressWarnings("unchecked") // The array checks what is stored in it.
  static <T, A> A[] toArray(Predicate<Predicate<T>> in, IntFunction<A[]> maker) {
    List<T> all = CollectorsModel.toList(in);
    A[] array = maker.apply(all.size());
    for (int i = 0; i < all.size(); i++) {
      array[i] = (A) all.get(i);
    }
    return array;
  }

  static <T> List<T> toList(Predicate<Predicate<T>> in) {
    return Collections.unmodifiableList(CollectorsModel.toList(in));
  }

  static <T> Optional<T> findFirst(Predicate<Predicate<T>> in) {
    T[] result = cell(null);
    boolean empty = in.test(value -> {
      result[0] = value;
      return false;
    });
    return empty ? Optional.empty() : Optional.of(result[0]);
  }

  static <T> Optional<T> findAny(Predicate<Predicate<T>> in) {
    return findFirst(in);
  }

  static <T> boolean anyMatch(Predicate<Predicate<T>> in, Predicate<? super T> matches) {
    return !noneMatch(in, matches);
  }

  static <T> boolean allMatch(Predicate<Predicate<T>> in, Predicate<? super T> matches) {
    requireNonNull(matches);
    return in.test(value -> matches.test(value));
  }

  static <T> boolean noneMatch(Predicate<Predicate<T>> in, Predicate<? super T> matches) {
    requireNonNull(matches);
    return in.test(value -> !matches.test(value));
  }

  @SuppressWarnings("unchecked") // The array never leaves code that erases T to Object.
  private static <T> T[] cell(T value) {
    return (T[]) new Object[] {value};
  }
}
