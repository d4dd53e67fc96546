package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The old contents of the elements that a strip has overwritten. */
final class Journal {
  private final List<double[]> arrays = new ArrayList<>();

  /** The offset and the length of each entry. */
  private int[] ranges = new int[2];

  private double[] contents = new double[Strip.WIDTH];
  private int used;

  void keep(double[] array, int at, int n) {
    int entry = 2 * arrays.size();
    if (entry == ranges.length) {
      ranges = Arrays.copyOf(ranges, 2 * entry);
    }
    if (used + n > contents.length) {
      contents = Arrays.copyOf(contents, 2 * (used + n));
    }
    System.arraycopy(array, at, contents, used, n);
    used += n;
    ranges[entry] = at;
    ranges[entry + 1] = n;
    arrays.add(array);
  }

  /** Puts everything back, latest first. */
  void undo() {
    for (int entry = arrays.size() - 1; entry >= 0; entry--) {
      int n = ranges[2 * entry + 1];
      used -= n;
      System.arraycopy(contents, used, arrays.get(entry), ranges[2 * entry], n);
    }
    clear();
  }

  void clear() {
    arrays.clear();
    used = 0;
  }
}
