package dev.fluxion.processor.models;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.PrimitiveIterator;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The sources that the front end adds to pipelines: for a real stream, and for one in a variable. */
final class Sources {
  private Sources() {}

  static Predicate<DoublePredicate> ofDoubles(DoubleStream real) {
    requireNonNull(real);
    return sink -> {
      for (PrimitiveIterator.OfDouble at = real.iterator(); at.hasNext(); ) {
        if (!sink.test(at.nextDouble())) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<IntPredicate> ofInts(IntStream real) {
    requireNonNull(real);
    return sink -> {
      for (PrimitiveIterator.OfInt at = real.iterator(); at.hasNext(); ) {
        if (!sink.test(at.nextInt())) {
          return false;
        }
      }
      return true;
    };
  }

  static Predicate<LongPredicate> ofLongs(LongStream real) {
    requireNonNull(real);
    return sink -> {
      for (PrimitiveIterator.OfLong at = real.iterator(); at.hasNext(); ) {
        if (!sink.test(at.nextLong())) {
          return false;
        }
      }
      return true;
    };
  }

  static <T> Predicate<Predicate<T>> ofObjects(BaseStream<T, ?> real) {
    requireNonNull(real);
    return sink -> {
      for (Iterator<T> at = real.iterator(); at.hasNext(); ) {
        if (!sink.test(at.next())) {
          return false;
        }
      }
      return true;
    };
  }

  /** A source that refuses a second use, as a stream does. */
  static <S> Predicate<S> once(Predicate<S> in) {
    boolean[] used = {false};
    return sink -> {
      if (used[0]) {
        throw new IllegalStateException("stream has already been operated upon or closed");
      }
      used[0] = true;
      return in.test(sink);
    };
  }
}
