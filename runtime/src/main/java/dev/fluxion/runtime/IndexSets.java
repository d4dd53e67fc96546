package dev.fluxion.runtime;

import java.util.Arrays;

/**
 * The sets of inputs that numbers depend on, while a pattern is found. For generated code only.
 *
 * <p>A set's <i>label</i> stands where a tangent would. Zero is the empty set, and every label is
 * exact as a float. Small sets are merged at once. A larger union only notes its two halves, so that
 * a long sum takes linear time.
 */
public final class IndexSets {
  private static final int LARGEST_MERGED = 32;

  /** Keeps labels clear of subnormal floats. */
  private static final int BIAS = 1 << 23;

  private static final int MOST_ENTRIES = Float.floatToRawIntBits(Float.MAX_VALUE) - BIAS;

  private final int inputs;

  /**
   * A set is its position here, where it has its size and then its ascending members, or else minus
   * one half, the other half, and the last row that reached it.
   */
  private int[] pool;

  private int top = 1;

  IndexSets(int inputs) {
    this.inputs = inputs;
    pool = new int[16];
  }

  /** Labels each input with the set of itself. */
  double[] singletons() {
    reserve(2L * inputs);
    double[] labels = new double[inputs];
    for (int input = 0; input < inputs; input++) {
      labels[input] = label(top);
      pool[top++] = 1;
      pool[top++] = input;
    }
    return labels;
  }

  /** Returns the label of the union of two sets. */
  public double union(double a, double b) {
    return a == b || b == 0 ? a : a == 0 ? b : label(unite(set(a), set(b)));
  }

  /** Returns the label of the union of two sets. */
  public float union(float a, float b) {
    return (float) union((double) a, (double) b);
  }

  /** Makes every output of a hand-written rule depend on all its inputs. */
  public void mix(double[] ruleInputs, double[] ruleOutputs) {
    double all = 0;
    for (double label : ruleInputs) {
      all = union(all, label);
    }
    for (int i = 0; i < ruleOutputs.length; i++) {
      ruleOutputs[i] = union(ruleOutputs[i], all);
    }
  }

  private static float label(int set) {
    return Float.intBitsToFloat(set + BIAS);
  }

  private static int set(double label) {
    return label == 0 ? 0 : Float.floatToRawIntBits((float) label) - BIAS;
  }

  private int unite(int a, int b) {
    reserve(2 * LARGEST_MERGED + 1);
    int made = top;
    if (isSmall(a) && isSmall(b)) {
      int size = merge(a, b);
      if (size == pool[a] || size == pool[b]) {
        return size == pool[a] ? a : b;
      }
      pool[top] = size;
      top += size + 1;
    } else {
      pool[top++] = -a;
      pool[top++] = b;
      pool[top++] = -1;
    }
    return made;
  }

  private boolean isSmall(int set) {
    return pool[set] >= 0 && pool[set] <= LARGEST_MERGED;
  }

  /** Writes the members of a union after the top, and gives their number. */
  private int merge(int a, int b) {
    int size = 0;
    for (int i = 1, j = 1; i <= pool[a] || j <= pool[b]; ) {
      int left = i <= pool[a] ? pool[a + i] : inputs;
      int right = j <= pool[b] ? pool[b + j] : inputs;
      pool[top + ++size] = Math.min(left, right);
      i += left <= right ? 1 : 0;
      j += right <= left ? 1 : 0;
    }
    return size;
  }

  private void reserve(long more) {
    pool = grown(pool, top + more);
  }

  private static int[] grown(int[] array, long needed) {
    if (needed <= array.length) {
      return array;
    } else if (needed > MOST_ENTRIES) {
      throw new IllegalArgumentException(
          "The sparsity pattern has more entries than an array holds.");
    }
    return Arrays.copyOf(array, (int) Math.min(MOST_ENTRIES, Math.max(needed, 2L * array.length)));
  }

  /** The matrix whose rows are some sets. */
  CompressedRows rows(double[] labels) {
    int[] starts = new int[labels.length + 1];
    int[] indices = new int[labels.length];
    int[] lastRowOf = new int[inputs];
    Arrays.fill(lastRowOf, -1);
    int[] pending = new int[16];
    for (int row = 0; row < labels.length; row++) {
      int end = starts[row];
      int depth = 0;
      pending[depth++] = set(labels[row]);
      while (depth > 0) {
        int set = pending[--depth];
        if (pool[set] >= 0) {
          indices = grown(indices, (long) end + pool[set]);
          for (int i = 1; i <= pool[set]; i++) {
            int input = pool[set + i];
            if (lastRowOf[input] != row) {
              lastRowOf[input] = row;
              indices[end++] = input;
            }
          }
        } else if (pool[set + 2] != row) {
          pool[set + 2] = row;
          pending = grown(pending, depth + 2L);
          pending[depth++] = -pool[set];
          pending[depth++] = pool[set + 1];
        }
      }
      Arrays.sort(indices, starts[row], end);
      starts[row + 1] = end;
      spellOut(set(labels[row]), indices, starts[row], end);
    }
    return new CompressedRows(inputs, starts, Arrays.copyOf(indices, starts[labels.length]));
  }

  /** Later rows often build on this one, as the states of a simulation do, and need not search it again. */
  private void spellOut(int set, int[] members, int from, int to) {
    if (pool[set] < 0) {
      reserve(to - from + 1L);
      pool[set] = -top;
      pool[set + 1] = 0;
      pool[top++] = to - from;
      System.arraycopy(members, from, pool, top, to - from);
      top += to - from;
    }
  }
}
