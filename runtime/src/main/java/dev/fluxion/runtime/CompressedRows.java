package dev.fluxion.runtime;

import java.util.Arrays;

/** Which entries a matrix has. Those of row {@code i} are in {@code indices}, ascending, from {@code starts[i]} on. */
final class CompressedRows {
  final int columns;
  final int[] starts;
  final int[] indices;

  CompressedRows(int columns, int[] starts, int[] indices) {
    this.columns = columns;
    this.starts = starts;
    this.indices = indices;
  }

  int rows() {
    return starts.length - 1;
  }

  int longestRow() {
    int longest = 0;
    for (int row = 0; row < rows(); row++) {
      longest = Math.max(longest, starts[row + 1] - starts[row]);
    }
    return longest;
  }

  /** The position of the first entry of a row that is in a column or beyond it. */
  int seek(int row, int column) {
    int found = Arrays.binarySearch(indices, starts[row], starts[row + 1], column);
    return found < 0 ? -found - 1 : found;
  }

  /** Some adjacent columns, numbered from zero. */
  CompressedRows slice(int from, int to) {
    if (from == 0 && to == columns) {
      return this;
    }
    int[] newStarts = new int[starts.length];
    for (int row = 0; row < rows(); row++) {
      newStarts[row + 1] = newStarts[row] + seek(row, to) - seek(row, from);
    }
    int[] kept = Arrays.stream(indices)
        .filter(c -> c >= from && c < to)
        .map(c -> c - from)
        .toArray();
    return new CompressedRows(to - from, newStarts, kept);
  }

  CompressedRows transposed() {
    int[] newStarts = startsOf(indices, columns);
    int[] next = newStarts.clone();
    int[] rowIndices = new int[indices.length];
    for (int row = 0; row < rows(); row++) {
      for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
        rowIndices[next[indices[entry]]++] = row;
      }
    }
    return new CompressedRows(rows(), newStarts, rowIndices);
  }

  /** Where each key's run starts once the keys are sorted, and lastly their number. */
  static int[] startsOf(int[] keys, int distinct) {
    int[] starts = new int[distinct + 1];
    for (int key : keys) {
      starts[key + 1]++;
    }
    for (int key = 0; key < distinct; key++) {
      starts[key + 1] += starts[key];
    }
    return starts;
  }
}
