package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The pairs of lanes that must have no element in common, and the tests of that at run time. */
final class Separation {
  private static final int MOST_TESTS = 8;

  private final Heap heap;

  /** One pair for each test, by what that test compares. */
  private final Map<Set<Object>, Pair> doubtful = new LinkedHashMap<>();

  private record Pair(Lane first, Lane second) {}

  Separation(Heap heap) {
    this.heap = heap;
  }

  /** Requires that two lanes be apart, unless they are the same. */
  void require(Lane a, Lane b) {
    if (!a.equals(b) && a.mayShareArray(b, heap)) {
      doubtful.putIfAbsent(
          a.array().equals(b.array()) ? Set.of(a, b) : Set.of(a.array(), b.array()),
          new Pair(a, b));
    }
  }

  /** Whether a few tests can show it, and have a chance to. */
  boolean isTestable() {
    return doubtful.size() <= MOST_TESTS
        && doubtful.values().stream().noneMatch(pair -> pair.first().isBeside(pair.second()));
  }

  /** Whether it holds without a test. */
  boolean isCertain() {
    return doubtful.isEmpty();
  }

  /** Emits whether a condition holds and the lanes are apart, given their length. */
  Value test(Value condition, Value count, Builder builder) {
    Value all = condition;
    for (Pair pair : doubtful.values()) {
      all =
          builder.apply(Primitive.AND, all, areApart(pair.first(), pair.second(), count, builder));
    }
    return all;
  }

  private static Value areApart(Lane a, Lane b, Value count, Builder builder) {
    if (!a.array().equals(b.array())) {
      return builder.compare(Primitive.NOT_EQUAL, a.array(), b.array());
    }
    Value zero = Value.integer(0);
    return builder.value(
        Library.runtime("Kernels", "apart"),
        Scalar.BOOLEAN,
        a.offset().addTo(builder, zero),
        b.offset().addTo(builder, zero),
        count);
  }
}
