package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Streams of longs: sources, then stages, then terminal operations. */
@SuppressWarnings("ReturnValueIgnored") // Whoever stops a source knows that it did.
final class LongStreamModel {
  private LongStreamModel() {}

  static Predicate<LongPredicate> empty() {
    return sink -> true;
  }

  static Predicate<LongPredicate> of(long value) {
    return sink -> sink.test(value);
  }

  static Predicate<LongPredicate> of(long[] values) {
    return ArraysModel.stream(values);
  }

  static Predicate<LongPredicate> range(long from, long to) {
    return sink -> {
      for (long i = from; i < to; i++) {
        if (!sink.test(i)) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<LongPredicate> rangeClosed(long from, long last) {
    // The last element goes apart, because it may be the largest long.
    return sink -> from > last || (range(from, last).test(sink) && sink.test(last));
  }

  static Predicate<LongPredicate> iterate(long seed, LongUnaryOperator next) {
    requireNonNull(next);
    return sink -> {
      long value = seed;
      while (sink.test(value)) {
        value = next.applyAsLong(value);
      }
      return false;
    };
  }

  static Predicate<LongPredicate> iterate(long seed, LongPredicate goesOn, LongUnaryOperator next) {
    requireNonNull(goesOn);
    requireNonNull(next);
    return sink -> {
      for (long value = seed; goesOn.test(value); value = next.applyAsLong(value)) {
        if (!sink.test(value)) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<LongPredicate> generate(LongSupplier next) {
    requireNonNull(next);
    return sink -> {
      boolean open = true;
      while (open) {
        open = sink.test(next.getAsLong());
      }
      return false;
    };
  }

  static Predicate<LongPredicate> concat(
      Predicate<LongPredicate> first, Predicate<LongPredicate> second) {
    return sink -> first.test(sink) && second.test(sink);
  }

  static Predicate<LongPredicate> map(Predicate<LongPredicate> in, LongUnaryOperator f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsLong(value)));
  }

  static <R> Predicate<Predicate<R>> mapToObj(
      Predicate<LongPredicate> in, LongFunction<? extends R> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.apply(value)));
  }

  static Predicate<DoublePredicate> mapToDouble(
      Predicate<LongPredicate> in, LongToDoubleFunction f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsDouble(value)));
  }

  static Predicate<IntPredicate> mapToInt(Predicate<LongPredicate> in, LongToIntFunction f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsInt(value)));
  }

  static Predicate<LongPredicate> flatMap(
      Predicate<LongPredicate> in, LongFunction<Predicate<LongPredicate>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static Predicate<Predicate<Long>> boxed(Predicate<LongPredicate> in) {
    return sink -> in.test(value -> sink.test(value));
  }

  static Predicate<DoublePredicate> asDoubleStream(Predicate<LongPredicate> in) {
    return sink -> in.test(value -> sink.test((double) value));
  }

  static Predicate<LongPredicate> filter(Predicate<LongPredicate> in, LongPredicate keeps) {
    requireNonNull(keeps);
    return sink -> in.test(value -> !keeps.test(value) || sink.test(value));
  }

  static Predicate<LongPredicate> peek(Predicate<LongPredicate> in, LongConsumer action) {
    requireNonNull(action);
    return sink -> in.test(value -> {
      action.accept(value);
      return sink.test(value);
    });
  }

  static Predicate<LongPredicate> limit(Predicate<LongPredicate> in, long most) {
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

  static Predicate<LongPredicate> skip(Predicate<LongPredicate> in, long count) {
    Bounds.requireCount(count);
    return sink -> {
      long[] seen = {0};
      return in.test(value -> seen[0]++ < count || sink.test(value));
    };
  }

  static Predicate<LongPredicate> takeWhile(Predicate<LongPredicate> in, LongPredicate takes) {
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

  static Predicate<LongPredicate> dropWhile(Predicate<LongPredicate> in, LongPredicate drops) {
    requireNonNull(drops);
    return sink -> {
      boolean[] dropping = {true};
      return in.test(value -> {
        dropping[0] = dropping[0] && drops.test(value);
        return dropping[0] || sink.test(value);
      });
    };
  }

  static Predicate<LongPredicate> sorted(Predicate<LongPredicate> in) {
    return sink -> {
      long[] all = toArray(in);
      Arrays.sort(all);
      return ArraysModel.stream(all).test(sink);
    };
  }

  static Predicate<LongPredicate> distinct(Predicate<LongPredicate> in) {
    return sink -> {
      Set<Long> seen = new HashSet<>();
      return in.test(value -> !seen.add(value) || sink.test(value));
    };
  }

  static void forEach(Predicate<LongPredicate> in, LongConsumer action) {
    requireNonNull(action);
    in.test(value -> {
      action.accept(value);
      return true;
    });
  }

  static void forEachOrdered(Predicate<LongPredicate> in, LongConsumer action) {
    forEach(in, action);
  }

  static long reduce(Predicate<LongPredicate> in, long identity, LongBinaryOperator f) {
    requireNonNull(f);
    long[] result = {identity};
    in.test(value -> {
      result[0] = f.applyAsLong(result[0], value);
      return true;
    });
    return result[0];
  }

  static OptionalLong reduce(Predicate<LongPredicate> in, LongBinaryOperator f) {
    requireNonNull(f);
    long[] result = {0};
    boolean[] found = {false};
    in.test(value -> {
      result[0] = found[0] ? f.applyAsLong(result[0], value) : value;
      found[0] = true;
      return true;
    });
    return found[0] ? OptionalLong.of(result[0]) : OptionalLong.empty();
  }

  static <R> R collect(
      Predicate<LongPredicate> in,
      Supplier<R> maker,
      ObjLongConsumer<R> adder,
      BiConsumer<R, R> combiner) {
    requireNonNull(adder);
    requireNonNull(combiner);
    R result = maker.get();
    forEach(in, value -> adder.accept(result, value));
    return result;
  }

  static long sum(Predicate<LongPredicate> in) {
    long[] sum = {0};
    in.test(value -> {
      sum[0] += value;
      return true;
    });
    return sum[0];
  }

  static OptionalDouble average(Predicate<LongPredicate> in) {
    long[] sum = {0};
    long[] count = {0};
    in.test(value -> {
      sum[0] += value;
      count[0]++;
      return true;
    });
    return count[0] > 0 ? OptionalDouble.of((double) sum[0] / count[0]) : OptionalDouble.empty();
  }

  static OptionalLong min(Predicate<LongPredicate> in) {
    return reduce(in, Math::min);
  }

  static OptionalLong max(Predicate<LongPredicate> in) {
    return reduce(in, Math::max);
  }

  static long count(Predicate<LongPredicate> in) {
    long[] count = {0};
    in.test(value -> {
      count[0]++;
      return true;
    });
    return count[0];
  }

  static long[] toArray(Predicate<LongPredicate> in) {
    long[][] buffer = {new long[16]};
    int[] size = {0};
    in.test(value -> {
      if (size[0] == buffer[0].length) {
        buffer[0] = Arrays.copyOf(buffer[0], 2 * size[0]);
      }
      buffer[0][size[0]++] = value;
      return true;
    });
    return Arrays.copyOf(buffer[0], size[0]);
  }

  static OptionalLong findFirst(Predicate<LongPredicate> in) {
    long[] result = {0};
    boolean empty = in.test(value -> {
      result[0] = value;
      return false;
    });
    return empty ? OptionalLong.empty() : OptionalLong.of(result[0]);
  }

  static OptionalLong findAny(Predicate<LongPredicate> in) {
    return findFirst(in);
  }

  static boolean anyMatch(Predicate<LongPredicate> in, LongPredicate matches) {
    return !noneMatch(in, matches);
  }

  static boolean allMatch(Predicate<LongPredicate> in, LongPredicate matches) {
    requireNonNull(matches);
    return in.test(matches);
  }

  static boolean noneMatch(Predicate<LongPredicate> in, LongPredicate matches) {
    requireNonNull(matches);
    return in.test(value -> !matches.test(value));
  }
}
