package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.DoublePredicate;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Streams of ints: sources, then stages, then terminal operations. */
@SuppressWarnings("ReturnValueIgnored") // Whoever stops a source knows that it did.
final class IntStreamModel {
  private IntStreamModel() {}

  static Predicate<IntPredicate> empty() {
    return sink -> true;
  }

  static Predicate<IntPredicate> of(int value) {
    return sink -> sink.test(value);
  }

  static Predicate<IntPredicate> of(int[] values) {
    return ArraysModel.stream(values);
  }

  static Predicate<IntPredicate> range(int from, int to) {
    return sink -> {
      for (int i = from; i < to; i++) {
        if (!sink.test(i)) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<IntPredicate> rangeClosed(int from, int last) {
    return sink -> {
      // Counted from zero, so that the last element may be the largest int.
      long count = (long) last - from + 1;
      for (long i = 0; i < count; i++) {
        if (!sink.test(from + (int) i)) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<IntPredicate> iterate(int seed, IntUnaryOperator next) {
    requireNonNull(next);
    return sink -> {
      int value = seed;
      while (sink.test(value)) {
        value = next.applyAsInt(value);
      }
      return false;
    };
  }

  static Predicate<IntPredicate> iterate(int seed, IntPredicate goesOn, IntUnaryOperator next) {
    requireNonNull(goesOn);
    requireNonNull(next);
    return sink -> {
      for (int value = seed; goesOn.test(value); value = next.applyAsInt(value)) {
        if (!sink.test(value)) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<IntPredicate> generate(IntSupplier next) {
    requireNonNull(next);
    return sink -> {
      boolean open = true;
      while (open) {
        open = sink.test(next.getAsInt());
      }
      return false;
    };
  }

  static Predicate<IntPredicate> concat(
      Predicate<IntPredicate> first, Predicate<IntPredicate> second) {
    return sink -> first.test(sink) && second.test(sink);
  }

  static Predicate<IntPredicate> map(Predicate<IntPredicate> in, IntUnaryOperator f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsInt(value)));
  }

  static <R> Predicate<Predicate<R>> mapToObj(
      Predicate<IntPredicate> in, IntFunction<? extends R> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.apply(value)));
  }

  static Predicate<DoublePredicate> mapToDouble(Predicate<IntPredicate> in, IntToDoubleFunction f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsDouble(value)));
  }

  static Predicate<LongPredicate> mapToLong(Predicate<IntPredicate> in, IntToLongFunction f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsLong(value)));
  }

  static Predicate<IntPredicate> flatMap(
      Predicate<IntPredicate> in, IntFunction<Predicate<IntPredicate>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static Predicate<Predicate<Integer>> boxed(Predicate<IntPredicate> in) {
    return sink -> in.test(value -> sink.test(value));
  }

  static Predicate<LongPredicate> asLongStream(Predicate<IntPredicate> in) {
    return sink -> in.test(value -> sink.test(value));
  }

  static Predicate<DoublePredicate> asDoubleStream(Predicate<IntPredicate> in) {
    return sink -> in.test(value -> sink.test((double) value));
  }

  static Predicate<IntPredicate> filter(Predicate<IntPredicate> in, IntPredicate keeps) {
    requireNonNull(keeps);
    return sink -> in.test(value -> !keeps.test(value) || sink.test(value));
  }

  static Predicate<IntPredicate> peek(Predicate<IntPredicate> in, IntConsumer action) {
    requireNonNull(action);
    return sink -> in.test(value -> {
      action.accept(value);
      return sink.test(value);
    });
  }

  static Predicate<IntPredicate> limit(Predicate<IntPredicate> in, long most) {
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

  static Predicate<IntPredicate> skip(Predicate<IntPredicate> in, long count) {
    Bounds.requireCount(count);
    return sink -> {
      long[] seen = {0};
      return in.test(value -> seen[0]++ < count || sink.test(value));
    };
  }

  static Predicate<IntPredicate> takeWhile(Predicate<IntPredicate> in, IntPredicate takes) {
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

  static Predicate<IntPredicate> dropWhile(Predicate<IntPredicate> in, IntPredicate drops) {
    requireNonNull(drops);
    return sink -> {
      boolean[] dropping = {true};
      return in.test(value -> {
        dropping[0] = dropping[0] && drops.test(value);
        return dropping[0] || sink.test(value);
      });
    };
  }

  static Predicate<IntPredicate> sorted(Predicate<IntPredicate> in) {
    return sink -> {
      int[] all = toArray(in);
      Arrays.sort(all);
      return ArraysModel.stream(all).test(sink);
    };
  }

  static Predicate<IntPredicate> distinct(Predicate<IntPredicate> in) {
    return sink -> {
      Set<Integer> seen = new HashSet<>();
      return in.test(value -> !seen.add(value) || sink.test(value));
    };
  }

  static void forEach(Predicate<IntPredicate> in, IntConsumer action) {
    requireNonNull(action);
    in.test(value -> {
      action.accept(value);
      return true;
    });
  }

  static void forEachOrdered(Predicate<IntPredicate> in, IntConsumer action) {
    forEach(in, action);
  }

  static int reduce(Predicate<IntPredicate> in, int identity, IntBinaryOperator f) {
    requireNonNull(f);
    int[] result = {identity};
    in.test(value -> {
      result[0] = f.applyAsInt(result[0], value);
      return true;
    });
    return result[0];
  }

  static OptionalInt reduce(Predicate<IntPredicate> in, IntBinaryOperator f) {
    requireNonNull(f);
    int[] result = {0};
    boolean[] found = {false};
    in.test(value -> {
      result[0] = found[0] ? f.applyAsInt(result[0], value) : value;
      found[0] = true;
      return true;
    });
    return found[0] ? OptionalInt.of(result[0]) : OptionalInt.empty();
  }

  static <R> R collect(
      Predicate<IntPredicate> in,
      Supplier<R> maker,
      ObjIntConsumer<R> adder,
      BiConsumer<R, R> combiner) {
    requireNonNull(adder);
    requireNonNull(combiner);
    R result = maker.get();
    forEach(in, value -> adder.accept(result, value));
    return result;
  }

  static int sum(Predicate<IntPredicate> in) {
    int[] sum = {0};
    in.test(value -> {
      sum[0] += value;
      return true;
    });
    return sum[0];
  }

  static OptionalDouble average(Predicate<IntPredicate> in) {
    long[] sum = {0};
    long[] count = {0};
    in.test(value -> {
      sum[0] += value;
      count[0]++;
      return true;
    });
    return count[0] > 0 ? OptionalDouble.of((double) sum[0] / count[0]) : OptionalDouble.empty();
  }

  static OptionalInt min(Predicate<IntPredicate> in) {
    return reduce(in, Math::min);
  }

  static OptionalInt max(Predicate<IntPredicate> in) {
    return reduce(in, Math::max);
  }

  static long count(Predicate<IntPredicate> in) {
    long[] count = {0};
    in.test(value -> {
      count[0]++;
      return true;
    });
    return count[0];
  }

  static int[] toArray(Predicate<IntPredicate> in) {
    int[][] buffer = {new int[16]};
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

  static OptionalInt findFirst(Predicate<IntPredicate> in) {
    int[] result = {0};
    boolean empty = in.test(value -> {
      result[0] = value;
      return false;
    });
    return empty ? OptionalInt.empty() : OptionalInt.of(result[0]);
  }

  static OptionalInt findAny(Predicate<IntPredicate> in) {
    return findFirst(in);
  }

  static boolean anyMatch(Predicate<IntPredicate> in, IntPredicate matches) {
    return !noneMatch(in, matches);
  }

  static boolean allMatch(Predicate<IntPredicate> in, IntPredicate matches) {
    requireNonNull(matches);
    return in.test(matches);
  }

  static boolean noneMatch(Predicate<IntPredicate> in, IntPredicate matches) {
    requireNonNull(matches);
    return in.test(value -> !matches.test(value));
  }
}
