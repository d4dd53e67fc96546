package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The numbers in the memory of a fixed point's state, in the order in which a walk from each root finds them.
 *
 * @param roots the stretches under each root, leaving out those under an earlier one
 */
record StateVector(List<List<Stretch>> roots) {
  static final StateVector EMPTY = new StateVector(List.of());

  /** A reference, and the shadow that travels beside it. */
  record Pair(@Nullable Object primal, @Nullable Object shadow) {}

  /**
   * Walks a state.
   *
   * @param byIdentity gives the shadow of what comes without one, or null
   * @param values gets the numbers themselves
   */
  static StateVector of(
      List<Pair> roots, StateShape shape, Function<Object, @Nullable Object> byIdentity, DoubleConsumer values) {
    Walk walk = new Walk(shape, byIdentity, values);
    return new StateVector(roots.stream().map(walk::from).toList());
  }

  List<Stretch> stretches() {
    return roots.stream().flatMap(List::stream).toList();
  }

  int length(int root) {
    return roots.get(root).stream().mapToInt(Stretch::length).sum();
  }

  /** The derivatives, and then some more. */
  double[] derivatives(double[] more) {
    List<Stretch> stretches = stretches();
    double[] all = new double[stretches.stream().mapToInt(Stretch::length).sum() + more.length];
    int next = 0;
    for (Stretch stretch : stretches) {
      for (int i = 0; i < stretch.length(); i++) {
        all[next++] = stretch.get(i);
      }
    }
    System.arraycopy(more, 0, all, next, more.length);
    return all;
  }

  /** Whether one root leads to as many numbers in the same places as in another state. */
  boolean matches(StateVector other, int root) {
    return roots.size() == other.roots.size() && lengths(root).equals(other.lengths(root));
  }

  boolean matches(StateVector other) {
    return IntStream.range(0, roots.size()).allMatch(root -> matches(other, root));
  }

  private List<Integer> lengths(int root) {
    return roots.get(root).stream().map(Stretch::length).toList();
  }

  /** Whether it has the very shadows of another that it matches. */
  boolean isSame(StateVector other) {
    List<Stretch> own = stretches();
    List<Stretch> others = other.stretches();
    return IntStream.range(0, own.size()).allMatch(i -> own.get(i).shadow() == others.get(i).shadow());
  }

  /** Whether some numbers of an earlier state are in another place now, as swapped buffers are. */
  boolean displaces(StateVector earlier) {
    Map<Object, List<Integer>> places = earlier.places();
    return places().entrySet().stream().anyMatch(now -> !now.getValue().equals(places.getOrDefault(now.getKey(), now.getValue())));
  }

  private Map<Object, List<Integer>> places() {
    Map<Object, List<Integer>> places = new IdentityHashMap<>();
    for (int root = 0; root < roots.size(); root++) {
      for (int i = 0; i < roots.get(root).size(); i++) {
        places.putIfAbsent(roots.get(root).get(i).identity(), List.of(root, i));
      }
    }
    return places;
  }

  /** Moves the derivatives to the same places in another state, under the roots that match. */
  void moveTo(StateVector other) {
    List<Runnable> additions = new ArrayList<>();
    for (int root = 0; root < roots.size(); root++) {
      int count = matches(other, root) ? roots.get(root).size() : 0;
      for (int i = 0; i < count; i++) {
        Stretch from = roots.get(root).get(i);
        Stretch to = other.roots.get(root).get(i);
        if (from.shadow() != to.shadow() && from.identity() != to.identity()) {
          double[] taken = IntStream.range(0, from.length()).mapToDouble(from::get).toArray();
          IntStream.range(0, taken.length).forEach(k -> from.set(k, 0));
          additions.add(() -> IntStream.range(0, taken.length).forEach(k -> to.set(k, to.get(k) + taken[k])));
        }
      }
    }
    additions.forEach(Runnable::run);
  }

  StateVector copy(Copier copier) {
    return new StateVector(roots.stream().map(root -> root.stream().map(s -> s.copy(copier)).toList()).toList());
  }

  private static final class Walk {
    private final StateShape shape;
    private final Function<Object, @Nullable Object> byIdentity;
    private final DoubleConsumer values;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(8));
    private final Deque<Pair> pending = new ArrayDeque<>();
    private List<Stretch> found = new ArrayList<>();

    Walk(StateShape shape, Function<Object, @Nullable Object> byIdentity, DoubleConsumer values) {
      this.shape = shape;
      this.byIdentity = byIdentity;
      this.values = values;
    }

    List<Stretch> from(Pair root) {
      found = new ArrayList<>();
      pending.add(root);
      while (!pending.isEmpty()) {
        Pair next = pending.remove();
        Object primal = next.primal();
        Object known = next.shadow();
        if (primal != null && seen.add(known == null ? primal : known)) {
          visit(primal, known == null ? primal : known, known == null ? byIdentity.apply(primal) : known);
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
      } else if (primal instanceof Double || primal instanceof Float || primal instanceof OptionalDouble) {
        values.accept(primal instanceof Number box ? box.doubleValue() : ((OptionalDouble) primal).orElse(0));
        found.add(new Stretch(identity, 1, shadow, shadow == null ? null : shape.allFieldsOf(shadow).get("value")));
      } else if (!primal.getClass().isArray()) {
        visitFields(Objects.requireNonNullElse(Closures.bodyOf(primal), primal), identity, shadow);
      }
    }

    private void visitFields(Object primal, Object identity, @Nullable Object shadow) {
      for (Field field : shape.fieldsOf(primal)) {
        Field twin = shadow == null ? null : shape.counterpart(field, shadow);
        if (StateShape.isFloating(field)) {
          values.accept(StateShape.readNumber(field, primal));
          found.add(new Stretch(identity, 1, shadow, twin));
        } else if (!field.getType().isPrimitive()) {
          pending.add(new Pair(
              StateShape.read(field, primal), shadow == null || twin == null ? null : StateShape.read(twin, shadow)));
        }
      }
      if (shape.throughCollections) {
        StateWalk.elementsOf(primal).forEach(element -> pending.add(new Pair(element, null)));
      }
    }
  }
}
