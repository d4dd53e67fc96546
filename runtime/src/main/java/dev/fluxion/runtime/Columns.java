package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of a matrix for each lane of a {@link Strip}, read by column. A column is gathered once,
 * however often the strip reads it. For generated code only.
 */
public final class Columns {
  /** Columns are gathered in blocks, so that memory is read in runs that the processor foresees. */
  private static final int BLOCK = 64;

  /** Columns beyond these would be out of the processor's cache before they were read again. */
  private static final int MOST_KEPT = 2048;

  private static final double[][] NONE = {};

  private double[][] matrix = NONE;
  private int first;
  private int step;
  private int count;
  private int length;
  private double[][] kept = NONE;
  private final boolean[] gathered = new boolean[MOST_KEPT / BLOCK];

  Columns() {}

  /** Returns the length of every row. */
  public int length() {
    return length;
  }

  /** Returns the element of each lane's row, in an array that must not be written. */
  public double[] at(int column) {
    if (Objects.checkIndex(column, length) >= MOST_KEPT) {
      return gather(column);
    }
    if (!gathered[column / BLOCK]) {
      gatherBlock(column - column % BLOCK);
    }
    return kept[column];
  }

  /** Turns to other rows, and tells whether they all exist and are of one length. */
  boolean select(double @Nullable [][] rows, int firstRow, int rowStep, int rowCount) {
    int lastRow = firstRow + (rowCount - 1) * rowStep;
    if (rows == null
        || Math.min(firstRow, lastRow) < 0
        || Math.max(firstRow, lastRow) >= rows.length
        || rows[firstRow] == null) {
      return false;
    }
    matrix = rows;
    first = firstRow;
    step = rowStep;
    count = rowCount;
    length = rows[firstRow].length;
    for (int lane = 1; lane < rowCount; lane++) {
      double[] row = rows[firstRow + lane * rowStep];
      if (row == null || row.length != length) {
        return false;
      }
    }
    int blocks = (Math.min(length, MOST_KEPT) + BLOCK - 1) / BLOCK;
    if (kept.length < Math.min(length, MOST_KEPT)) {
      kept = Strip.zeros(Math.min(length, MOST_KEPT));
    }
    Arrays.fill(gathered, 0, blocks, false);
    return true;
  }

  void forget() {
    matrix = NONE;
  }

  private void gatherBlock(int start) {
    gathered[start / BLOCK] = true;
    int end = Math.min(length, start + BLOCK);
    int lane = 0;
    for (; lane + 4 <= count; lane += 4) {
      gatherFour(lane, start, end);
    }
    for (; lane < count; lane++) {
      double[] row = row(lane);
      for (int column = start; column < end; column++) {
        kept[column][lane] = row[column];
      }
    }
  }

  private void gatherFour(int lane, int start, int end) {
    double[] a = row(lane);
    double[] b = row(lane + 1);
    double[] c = row(lane + 2);
    double[] d = row(lane + 3);
    for (int column = start; column < end; column++) {
      double[] lanes = kept[column];
      lanes[lane] = a[column];
      lanes[lane + 1] = b[column];
      lanes[lane + 2] = c[column];
      lanes[lane + 3] = d[column];
    }
  }

  private double[] row(int lane) {
    return matrix[first + lane * step];
  }

  private double[] gather(int column) {
    double[] lanes = new double[Strip.WIDTH];
    for (int lane = 0; lane < count; lane++) {
      lanes[lane] = row(lane)[column];
    }
    return lanes;
  }
}
