package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The numbers in the memory of a fixed point's state, in the order in which a walk from each root finds them.
 *
 * @param roots the stretches under each root, leaving out those under an earlier one
 * @param stretches all of them
 */
record StateVector(List<List<Stretch>> roots, List<Stretch> stretches) {
  static final StateVector EMPTY = new StateVector(List.of());

  private StateVector(List<List<Stretch>> roots) {
    this(roots, roots.stream().flatMap(List::stream).toList());
  }

  /** A reference, and the shadow that travels beside it. */
  record Pair(@Nullable Object primal, @Nullable Object shadow) {}

  /**
   * Walks a state.
   *
   * @param byIdentity gives the shadow of what comes without one, or null
   * @param values gets the numbers themselves
   */
  static StateVector of(
      List<Pair> roots,
      StateShape shape,
      Function<Object, @Nullable Object> byIdentity,
      DoubleConsumer values) {
    return roots.isEmpty()
        ? EMPTY
        : new StateVector(
            roots.stream().map(new StatePairs(shape, byIdentity, values)::from).toList());
  }

  int length(int root) {
    return lengthOf(roots.get(root));
  }

  private static int lengthOf(List<Stretch> some) {
    int length = 0;
    for (Stretch stretch : some) {
      length += stretch.length();
    }
    return length;
  }

  /** The derivatives, and then some more. */
  double[] derivatives(double[] more) {
    double[] all = new double[lengthOf(stretches) + more.length];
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
    return roots.isEmpty()
        || IntStream.range(0, roots.size()).allMatch(root -> matches(other, root));
  }

  private List<Integer> lengths(int root) {
    return roots.get(root).stream().map(Stretch::length).toList();
  }

  /** Whether it has the very shadows of another that it matches. */
  boolean isSame(StateVector other) {
    for (int i = 0; i < stretches.size(); i++) {
      if (stretches.get(i).shadow() != other.stretches.get(i).shadow()) {
        return false;
      }
    }
    return true;
  }

  /** Whether some numbers of an earlier state are in another place now, as swapped buffers are. */
  boolean displaces(StateVector earlier) {
    if (stretches.size() < 2 && roots.size() < 2) {
      return false;
    }
    IdentityHashMap<Object, List<Integer>> places = earlier.places();
    return places().entrySet().stream()
        .anyMatch(now -> !now.getValue().equals(places.getOrDefault(now.getKey(), now.getValue())));
  }

  private IdentityHashMap<Object, List<Integer>> places() {
    IdentityHashMap<Object, List<Integer>> places = new IdentityHashMap<>();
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
          double[] taken =
              IntStream.range(0, from.length()).mapToDouble(from::get).toArray();
          IntStream.range(0, taken.length).forEach(k -> from.set(k, 0));
          additions.add(() ->
              IntStream.range(0, taken.length).forEach(k -> to.set(k, to.get(k) + taken[k])));
        }
      }
    }
    additions.forEach(Runnable::run);
  }

  StateVector copy(Copier copier) {
    return new StateVector(roots.stream()
        .map(root -> root.stream().map(s -> s.copy(copier)).toList())
        .toList());
  }
}
