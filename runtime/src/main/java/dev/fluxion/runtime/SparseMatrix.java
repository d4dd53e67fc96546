package dev.fluxion.runtime;

import java.util.Objects;

/**
 * The Jacobian by one input, in compressed rows. A row is an output, and a column is one of the
 * input's numbers. Those of a nested array are counted row by row, and a scalar has one column.
 *
 * <p>The entries of row {@code i} are at the positions from {@code rowStarts()[i]} up to {@code
 * rowStarts()[i + 1]} of {@link #columnIndices()} and {@link #values()}, by ascending column. An
 * entry may be zero at the point where it was computed.
 */
public final class SparseMatrix {
  private final CompressedRows entries;
  private final double[] values;

  SparseMatrix(CompressedRows entries, double[] values) {
    this.entries = entries;
    this.values = values;
  }

  /** Returns the number of outputs. */
  public int rows() {
    return entries.rows();
  }

  /** Returns how many numbers the input holds. */
  public int columns() {
    return entries.columns;
  }

  /** Returns a new array of where each row's entries start, and lastly the number of entries. */
  public int[] rowStarts() {
    return entries.starts.clone();
  }

  /** Returns a new array of each entry's column. */
  public int[] columnIndices() {
    return entries.indices.clone();
  }

  /** Returns each entry's value. The array is this matrix's own, not a copy. */
  public double[] values() {
    return values;
  }

  /**
   * Returns one derivative, which is zero where there is no entry.
   *
   * @throws IndexOutOfBoundsException if there is no such row or column
   */
  public double get(int row, int column) {
    int entry =
        entries.seek(Objects.checkIndex(row, rows()), Objects.checkIndex(column, columns()));
    return entry < entries.starts[row + 1] && entries.indices[entry] == column ? values[entry] : 0;
  }

  /** Returns the whole matrix, zeros included, as {@code [row][column]}. */
  public double[][] toArray() {
    double[][] dense = new double[rows()][columns()];
    for (int row = 0; row < dense.length; row++) {
      for (int entry = entries.starts[row]; entry < entries.starts[row + 1]; entry++) {
        dense[row][entries.indices[entry]] = values[entry];
      }
    }
    return dense;
  }

  @Override
  public String toString() {
    return rows() + " by " + columns() + " with " + values.length + " entries";
  }
}
