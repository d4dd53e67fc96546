package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Streams of doubles: sources, then stages, then terminal operations. */
@SuppressWarnings("ReturnValueIgnored") // Whoever stops a source knows that it did.
final class DoubleStreamModel {
  private DoubleStreamModel() {}

  static Predicate<DoublePredicate> empty() {
    return sink -> true;
  }

  static Predicate<DoublePredicate> of(double value) {
    return sink -> sink.test(value);
  }

  static Predicate<DoublePredicate> of(double[] values) {
    return ArraysModel.stream(values);
  }

  static Predicate<DoublePredicate> iterate(double seed, DoubleUnaryOperator next) {
    requireNonNull(next);
    return sink -> {
      double value = seed;
      while (sink.test(value)) {
        value = next.applyAsDouble(value);
      }
      return false;
    };
  }

  static Predicate<DoublePredicate> iterate(
      double seed, DoublePredicate goesOn, DoubleUnaryOperator next) {
    requireNonNull(goesOn);
    requireNonNull(next);
    return sink -> {
      for (double value = seed; goesOn.test(value); value = next.applyAsDouble(value)) {
        if (!sink.test(value)) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<DoublePredicate> generate(DoubleSupplier next) {
    requireNonNull(next);
    return sink -> {
      boolean open = true;
      while (open) {
        open = sink.test(next.getAsDouble());
      }
      return false;
    };
  }

  static Predicate<DoublePredicate> concat(
      Predicate<DoublePredicate> first, Predicate<DoublePredicate> second) {
    return sink -> first.test(sink) && second.test(sink);
  }

  static Predicate<DoublePredicate> map(Predicate<DoublePredicate> in, DoubleUnaryOperator f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsDouble(value)));
  }

  static <R> Predicate<Predicate<R>> mapToObj(
      Predicate<DoublePredicate> in, DoubleFunction<? extends R> f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.apply(value)));
  }

  static Predicate<IntPredicate> mapToInt(Predicate<DoublePredicate> in, DoubleToIntFunction f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsInt(value)));
  }

  static Predicate<LongPredicate> mapToLong(Predicate<DoublePredicate> in, DoubleToLongFunction f) {
    requireNonNull(f);
    return sink -> in.test(value -> sink.test(f.applyAsLong(value)));
  }

  static Predicate<DoublePredicate> flatMap(
      Predicate<DoublePredicate> in, DoubleFunction<Predicate<DoublePredicate>> f) {
    requireNonNull(f);
    return sink -> in.test(value -> f.apply(value).test(sink));
  }

  static Predicate<Predicate<Double>> boxed(Predicate<DoublePredicate> in) {
    return sink -> in.test(value -> sink.test(value));
  }

  static Predicate<DoublePredicate> filter(Predicate<DoublePredicate> in, DoublePredicate keeps) {
    requireNonNull(keeps);
    return sink -> in.test(value -> !keeps.test(value) || sink.test(value));
  }

  static Predicate<DoublePredicate> peek(Predicate<DoublePredicate> in, DoubleConsumer action) {
    requireNonNull(action);
    return sink -> in.test(value -> {
      action.accept(value);
      return sink.test(value);
    });
  }

  static Predicate<DoublePredicate> limit(Predicate<DoublePredicate> in, long most) {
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

  static Predicate<DoublePredicate> skip(Predicate<DoublePredicate> in, long count) {
    Bounds.requireCount(count);
    return sink -> {
      long[] seen = {0};
      return in.test(value -> seen[0]++ < count || sink.test(value));
    };
  }

  static Predicate<DoublePredicate> takeWhile(
      Predicate<DoublePredicate> in, DoublePredicate takes) {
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

  static Predicate<DoublePredicate> dropWhile(
      Predicate<DoublePredicate> in, DoublePredicate drops) {
    requireNonNull(drops);
    return sink -> {
      boolean[] dropping = {true};
      return in.test(value -> {
        dropping[0] = dropping[0] && drops.test(value);
        return dropping[0] || sink.test(value);
      });
    };
  }

  static Predicate<DoublePredicate> sorted(Predicate<DoublePredicate> in) {
    return sink -> {
      double[] all = toArray(in);
      Arrays.sort(all);
      return ArraysModel.stream(all).test(sink);
    };
  }

  static Predicate<DoublePredicate> distinct(Predicate<DoublePredicate> in) {
    return sink -> {
      Set<Double> seen = new HashSet<>();
      return in.test(value -> !seen.add(value) || sink.test(value));
    };
  }

  static void forEach(Predicate<DoublePredicate> in, DoubleConsumer action) {
    requireNonNull(action);
    in.test(value -> {
      action.accept(value);
      return true;
    });
  }

  static void forEachOrdered(Predicate<DoublePredicate> in, DoubleConsumer action) {
    forEach(in, action);
  }

  static double reduce(Predicate<DoublePredicate> in, double identity, DoubleBinaryOperator f) {
    requireNonNull(f);
    double[] result = {identity};
    in.test(value -> {
      result[0] = f.applyAsDouble(result[0], value);
      return true;
    });
    return result[0];
  }

  static OptionalDouble reduce(Predicate<DoublePredicate> in, DoubleBinaryOperator f) {
    requireNonNull(f);
    double[] result = {0};
    boolean[] found = {false};
    in.test(value -> {
      result[0] = found[0] ? f.applyAsDouble(result[0], value) : value;
      found[0] = true;
      return true;
    });
    return found[0] ? OptionalDouble.of(result[0]) : OptionalDouble.empty();
  }

  static <R> R collect(
      Predicate<DoublePredicate> in,
      Supplier<R> maker,
      ObjDoubleConsumer<R> adder,
      BiConsumer<R, R> combiner) {
    requireNonNull(adder);
    requireNonNull(combiner);
    R result = maker.get();
    forEach(in, value -> adder.accept(result, value));
    return result;
  }

  static double sum(Predicate<DoublePredicate> in) {
    double[] sum = {0};
    in.test(value -> {
      sum[0] += value;
      return true;
    });
    return sum[0];
  }

  static OptionalDouble average(Predicate<DoublePredicate> in) {
    double[] sum = {0};
    long[] count = {0};
    in.test(value -> {
      sum[0] += value;
      count[0]++;
      return true;
    });
    return count[0] > 0 ? OptionalDouble.of(sum[0] / count[0]) : OptionalDouble.empty();
  }

  static OptionalDouble min(Predicate<DoublePredicate> in) {
    return reduce(in, Math::min);
  }

  static OptionalDouble max(Predicate<DoublePredicate> in) {
    return reduce(in, Math::max);
  }

  static long count(Predicate<DoublePredicate> in) {
    long[] count = {0};
    in.test(value -> {
      count[0]++;
      return true;
    });
    return count[0];
  }

  static double[] toArray(Predicate<DoublePredicate> in) {
    double[][] buffer = {new double[16]};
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

  static OptionalDouble findFirst(Predicate<DoublePredicate> in) {
    double[] result = {0};
    boolean empty = in.test(value -> {
      result[0] = value;
      return false;
    });
    return empty ? OptionalDouble.empty() : OptionalDouble.of(result[0]);
  }

  static OptionalDouble findAny(Predicate<DoublePredicate> in) {
    return findFirst(in);
  }

  static boolean anyMatch(Predicate<DoublePredicate> in, DoublePredicate matches) {
    return !noneMatch(in, matches);
  }

  static boolean allMatch(Predicate<DoublePredicate> in, DoublePredicate matches) {
    requireNonNull(matches);
    return in.test(matches);
  }

  static boolean noneMatch(Predicate<DoublePredicate> in, DoublePredicate matches) {
    requireNonNull(matches);
    return in.test(value -> !matches.test(value));
  }
}
