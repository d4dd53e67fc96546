package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds arrays that can be reached in two ways. Null and empty arrays do not count, since nothing
 * can be written through them.
 */
final class Aliases {
  /** Up to this many arrays, a search for each beats hashing them and allocates nothing. */
  private static final int FEW = 24;

  private Aliases() {}

  /** Returns an array that is in both {@code a} and {@code b}, at any level, or null. */
  static @Nullable Object shared(@Nullable Object a, @Nullable Object b) {
    if (!(a instanceof Object[]) && !(b instanceof Object[])) {
      return a == b && a != null && !Rows.isEmpty(a) ? a : null;
    }
    int inA = count(a);
    int inB = count(b);
    Object smaller = inA <= inB ? a : b;
    Object larger = inA <= inB ? b : a;
    int fewest = Math.min(inA, inB);
    if (fewest <= FEW) {
      return firstOccurring(smaller, larger, 1);
    }
    Set<Object> seen = newSet(fewest);
    addAll(smaller, seen);
    return firstIn(larger, seen);
  }

  /** Returns a row that appears twice in {@code array}, at any level, or null. */
  static @Nullable Object repeated(@Nullable Object array) {
    if (!(array instanceof Object[])) {
      return null;
    }
    int count = count(array);
    return count <= FEW ? firstOccurring(array, array, 2) : addAll(array, newSet(count));
  }

  /** Returns the subscripts, such as {@code [2][0]}, of each place where {@code row} appears. */
  static List<String> pathsTo(Object row, @Nullable Object array) {
    if (array == row) {
      return List.of("");
    }
    List<String> paths = new ArrayList<>();
    if (array instanceof Object[] rows && hasRows(rows)) {
      for (int i = 0; i < rows.length; i++) {
        for (String path : pathsTo(row, rows[i])) {
          paths.add("[" + i + "]" + path);
        }
      }
    }
    return paths;
  }

  /** The elements of an array of objects are not looked into. */
  private static boolean hasRows(Object[] array) {
    return array.getClass().getComponentType().isArray();
  }

  private static int count(@Nullable Object array) {
    int count = 1;
    if (array instanceof Object[] rows && hasRows(rows)) {
      for (Object row : rows) {
        count += count(row);
      }
    }
    return count;
  }

  /**
   * Returns the first array of {@code candidates} that {@code array} has at least so many times.
   */
  private static @Nullable Object firstOccurring(
      @Nullable Object candidates, @Nullable Object array, int times) {
    if (candidates == null || Rows.isEmpty(candidates)) {
      return null;
    }
    if (occurrences(candidates, array) >= times) {
      return candidates;
    }
    if (candidates instanceof Object[] rows && hasRows(rows)) {
      for (Object row : rows) {
        Object found = firstOccurring(row, array, times);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static int occurrences(Object wanted, @Nullable Object array) {
    if (array == wanted) {
      return 1;
    }
    int occurrences = 0;
    if (array instanceof Object[] rows && hasRows(rows)) {
      for (Object row : rows) {
        occurrences += occurrences(wanted, row);
      }
    }
    return occurrences;
  }

  /** Adds an array and all its rows to {@code seen}, and returns one that was already there. */
  private static @Nullable Object addAll(@Nullable Object array, Set<Object> seen) {
    if (array == null || Rows.isEmpty(array)) {
      return null;
    }
    if (!seen.add(array)) {
      return array;
    }
    Object repeated = null;
    if (array instanceof Object[] rows && hasRows(rows)) {
      for (Object row : rows) {
        Object found = addAll(row, seen);
        repeated = repeated == null ? found : repeated;
      }
    }
    return repeated;
  }

  private static @Nullable Object firstIn(@Nullable Object array, Set<Object> seen) {
    if (seen.contains(array)) {
      return array;
    }
    if (array instanceof Object[] rows && hasRows(rows)) {
      for (Object row : rows) {
        Object found = firstIn(row, seen);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static Set<Object> newSet(int expectedSize) {
    return Collections.newSetFromMap(new IdentityHashMap<>(expectedSize));
  }
}
