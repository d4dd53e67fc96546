package dev.fluxion.processor.models;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.util.Map.entry;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Fresh arguments for each type of parameter. Their sums are exact, however they are computed. */
final class Samples {
  private static final Map<Class<?>, Supplier<List<?>>> TABLE = Map.ofEntries(
      entry(double.class, () -> List.of(1.5, -0.0, NaN)),
      entry(float.class, () -> List.of(0.1f, -0.0f)),
      entry(int.class, () -> List.of(-1, 0, 1, 3, 7, Integer.MAX_VALUE - 1, Integer.MAX_VALUE)),
      entry(long.class, () -> List.of(-1L, 0L, 1L, 3L, 7L, Long.MAX_VALUE - 1, Long.MAX_VALUE)),
      entry(Double.class, () -> Arrays.asList(0.1, -0.0, null)),
      entry(Float.class, () -> Arrays.asList(0.1f, -0.0f, null)),
      entry(
          Number.class,
          () -> Arrays.asList(
              0.1, 0.1f, (1 << 24) + 1, Long.MAX_VALUE, (byte) -1, BigDecimal.valueOf(0.5), null)),
      entry(Object.class, () -> Arrays.asList(1.5, 2.0, 9.0, null)),
      entry(Throwable.class, () -> List.of(new Exception("supplied"))),
      entry(
          double[].class,
          () -> Arrays.asList(new double[0], new double[] {3, -0.0, 1.5, NaN}, null)),
      entry(int[].class, () -> Arrays.asList(new int[0], new int[] {3, 1, 2, 1}, null)),
      entry(long[].class, () -> Arrays.asList(new long[0], new long[] {3, 1, 2, 1}, null)),
      entry(
          Object[].class,
          () -> Arrays.asList(new Object[0], new Double[] {3.0, null, 1.5}, new String[1], null)),
      entry(
          Optional.class,
          () -> Arrays.asList(Optional.of(1.5), Optional.of(2.0), Optional.empty(), null)),
      entry(
          OptionalDouble.class,
          () -> Arrays.asList(OptionalDouble.of(-0.0), OptionalDouble.empty(), null)),
      entry(OptionalInt.class, () -> Arrays.asList(OptionalInt.of(2), OptionalInt.empty(), null)),
      entry(
          AtomicReference.class,
          () -> Arrays.asList(new AtomicReference<>(1.5), new AtomicReference<>(), null)),
      entry(Iterable.class, Samples::lists),
      entry(Collection.class, Samples::lists),
      entry(List.class, Samples::lists),
      entry(
          Iterator.class,
          () ->
              Arrays.asList(List.of(1.5, 2.0, 3.0).iterator(), Collections.emptyIterator(), null)),
      entry(Map.class, Samples::maps),
      entry(
          DoubleStream.class,
          () -> List.of(
              DoubleStream.of(3, -1.5, 2, 3, 0.25),
              DoubleStream.empty(),
              DoubleStream.of(-0.0),
              DoubleStream.of(0.0, -0.0, 0.0),
              DoubleStream.of(1, NaN, -2, NaN),
              DoubleStream.of(POSITIVE_INFINITY, 1),
              IntStream.range(0, 40).mapToDouble(i -> i * 7 % 11))),
      entry(
          IntStream.class,
          () -> List.of(
              IntStream.of(3, -1, 2, 3, 0),
              IntStream.empty(),
              IntStream.of(Integer.MAX_VALUE, 5),
              IntStream.range(0, 40).map(i -> i * 7 % 11))),
      entry(
          LongStream.class,
          () -> List.of(
              LongStream.of(3, -1, 2, 3, 0),
              LongStream.empty(),
              LongStream.of(Long.MAX_VALUE, 5),
              LongStream.range(0, 40).map(i -> i * 7 % 11))),
      entry(Stream.class, Samples::streams),
      entry(BaseStream.class, () -> List.of(Stream.of(1.5), Stream.empty())));

  private Samples() {}

  static boolean has(Class<?> type) {
    return TABLE.containsKey(type);
  }

  static List<?> of(Class<?> type) {
    return TABLE.get(type).get();
  }

  private static List<?> lists() {
    return Arrays.asList(
        new ArrayList<>(List.of(3.0, 1.5, 2.0)), new ArrayList<>(), Arrays.asList(1.0, null), null);
  }

  private static List<?> maps() {
    Map<Double, Double> withNull = new HashMap<>(Map.of(1.5, 4.0));
    withNull.put(2.0, null);
    Map<Double, Double> byAccess = new LinkedHashMap<>(4, 1, true);
    byAccess.put(1.5, 4.0);
    byAccess.put(2.0, 5.0);
    return Arrays.asList(
        new HashMap<>(), withNull, new HashMap<>(Map.of(2.0, 1.0)), byAccess, null);
  }

  private static List<?> streams() {
    return List.of(
        Stream.of(3.0, -1.5, 2.0, 3.0, 0.25),
        Stream.empty(),
        Stream.of(0.0, -0.0, NaN, NaN),
        Stream.of(null, 1.0),
        Stream.of(1.0, null));
  }

  static Class<?> erasure(Type type) {
    if (type instanceof ParameterizedType generic) {
      return erasure(generic.getRawType());
    }
    if (type instanceof GenericArrayType array) {
      return erasure(array.getGenericComponentType()).arrayType();
    }
    if (type instanceof TypeVariable<?> variable) {
      return erasure(variable.getBounds()[0]);
    }
    return type instanceof WildcardType wildcard
        ? erasure(wildcard.getUpperBounds()[0])
        : (Class<?>) type;
  }
}
