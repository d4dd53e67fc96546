package dev.fluxion.runtime;

import dev.fluxion.runtime.StateVector.Pair;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks the state of a fixed point and its shadows side by side, and finds the numbers in it. */
final class StatePairs {
  private final StateShape shape;
  private final Function<Object, @Nullable Object> byIdentity;
  private final DoubleConsumer values;
  private final Visited seen = new Visited();
  private final Deque<Pair> pending = new ArrayDeque<>();
  private List<Stretch> found = new ArrayList<>();

  StatePairs(
      StateShape shape, Function<Object, @Nullable Object> byIdentity, DoubleConsumer values) {
    this.shape = shape;
    this.byIdentity = byIdentity;
    this.values = values;
  }

  /** Leaves out what is under an earlier root. */
  List<Stretch> from(Pair root) {
    found = new ArrayList<>();
    pending.add(root);
    while (!pending.isEmpty()) {
      Pair next = pending.remove();
      Object primal = next.primal();
      Object known = next.shadow();
      if (primal != null && seen.add(known == null ? primal : known)) {
        visit(
            primal,
            known == null ? primal : known,
            known == null ? byIdentity.apply(primal) : known);
      }
    }
    return found;
  }

  private void visit(Object primal, Object identity, @Nullable Object shadow) {
    if (primal instanceof double[] numbers) {
      Arrays.stream(numbers).forEach(values);
      found.add(new Stretch(identity, numbers.length, shadow, null));
    } else if (primal instanceof float[] numbers) {
      IntStream.range(0, numbers.length).forEach(i -> values.accept(numbers[i]));
      found.add(new Stretch(identity, numbers.length, shadow, null));
    } else if (primal instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        pending.add(new Pair(elements[i], shadow instanceof Object[] shadows ? shadows[i] : null));
      }
    } else if (primal instanceof Double
        || primal instanceof Float
        || primal instanceof OptionalDouble) {
      values.accept(
          primal instanceof Number box ? box.doubleValue() : ((OptionalDouble) primal).orElse(0));
      found.add(new Stretch(
          identity, 1, shadow, shadow == null ? null : shape.allFieldsOf(shadow).get("value")));
    } else if (!primal.getClass().isArray()) {
      visitFields(Objects.requireNonNullElse(Closures.bodyOf(primal), primal), identity, shadow);
    }
  }

  private void visitFields(Object primal, Object identity, @Nullable Object shadow) {
    for (Field field : shape.fieldsOf(primal)) {
      Field twin = shadow == null ? null : shape.counterpart(field, shadow);
      if (Fields.isFloating(field)) {
        values.accept(Fields.readNumber(field, primal));
        found.add(new Stretch(identity, 1, shadow, twin));
      } else if (!field.getType().isPrimitive()) {
        pending.add(new Pair(
            Fields.read(field, primal),
            shadow == null || twin == null ? null : Fields.read(twin, shadow)));
      }
    }
    if (shape.throughCollections) {
      StateWalk.elementsOf(primal).forEach(element -> pending.add(new Pair(element, null)));
    }
  }
}
