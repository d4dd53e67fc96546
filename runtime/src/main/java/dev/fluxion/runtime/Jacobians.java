package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs the passes of one call of {@code fJacobian} or {@code fSparseJacobian}. For generated code only.
 *
 * <p>A pass carries a few directions, one in each <i>lane</i>. It takes the derivatives of the first
 * input in all lanes, then those of the second, and so on.
 */
public final class Jacobians {
  /** What a reverse pass costs, in forward passes. */
  private static final int REVERSE_COST = 2;

  /** The first pass tells the number of outputs. With more inputs than this, it is a reverse one. */
  private static final int MANY_INPUTS = 64;

  final Reruns reruns;
  final InputLayout layout;
  final int width;
  private final @Nullable Forward forward;
  private final Reverse reverse;
  private double[] value = {};
  private boolean hasRun;

  /** A forward pass. */
  @FunctionalInterface
  public interface Forward {
    /** Returns the value, and then its tangent in each lane. */
    double[][] run(@Nullable Object[] tangents) throws Throwable;
  }

  /** A reverse pass. */
  @FunctionalInterface
  public interface Reverse {
    /** Takes zeros and a seed for the result's lanes, and returns the value and then the adjoints. */
    Object[] run(@Nullable Object[] adjoints, Seed seed) throws Throwable;
  }

  /**
   * Prepares a call.
   *
   * @param forward null if the result has one output for each lane. The reverse pass then seeds itself.
   */
  public Jacobians(
      Reruns reruns, Object[] inputs, int width, @Nullable Forward forward, Reverse reverse) {
    this.reruns = reruns;
    this.width = width;
    this.forward = forward;
    this.reverse = reverse;
    layout = new InputLayout(inputs);
  }

  /** Returns the value, and then the Jacobian by each input. */
  public Object[] dense() {
    double[][] rows = layout.size() > MANY_INPUTS ? startByRows() : startByColumns();
    Object[] results = new Object[layout.inputs() + 1];
    Arrays.setAll(results, i -> i == 0 ? value : layout.parts(i - 1, rows));
    return results;
  }

  private double[][] startByColumns() {
    double[][] first = columnsFrom(0);
    return cost(layout.size(), true) - 1 <= cost(value.length, false)
        ? byColumns(first)
        : byRows(rowsFrom(0));
  }

  private double[][] startByRows() {
    double[][] first = rowsFrom(0);
    return cost(value.length, false) - REVERSE_COST <= cost(layout.size(), true)
        ? byRows(first)
        : byColumns(columnsFrom(0));
  }

  private double[][] byColumns(double[][] first) {
    int columns = layout.size();
    double[][] rows = new double[value.length][columns];
    for (int from = 0; from < columns; from += width) {
      double[][] lanes = from == 0 ? first : columnsFrom(from);
      for (int row = 0; row < rows.length; row++) {
        for (int lane = 0; lane < Math.min(width, columns - from); lane++) {
          rows[row][from + lane] = lanes[lane][row];
        }
      }
    }
    return rows;
  }

  private double[][] byRows(double[][] first) {
    double[][] rows = new double[value.length][];
    for (int from = 0; from < rows.length; from += width) {
      System.arraycopy(
          from == 0 ? first : rowsFrom(from), 0, rows, from, Math.min(width, rows.length - from));
    }
    return rows;
  }

  private double[][] columnsFrom(int from) {
    int columns = layout.size();
    return push(
        lane -> from + lane < columns ? Reruns.unit(columns, from + lane) : new double[columns]);
  }

  private double[][] rowsFrom(int from) {
    return pull(row -> row - from);
  }

  static int passes(int directions, int width) {
    return Math.max(1, (directions + width - 1) / width);
  }

  int cost(int directions, boolean byColumns) {
    return passes(directions, width) * (byColumns ? 1 : REVERSE_COST);
  }

  boolean seedsItself() {
    return forward == null;
  }

  /** The latest pass's result. */
  double[] value() {
    return value;
  }

  /** Runs a forward pass on each lane's tangent of the inputs, and gives those of the result. */
  double[][] push(IntFunction<double[]> seeds) {
    if (forward == null) {
      throw new IllegalStateException(reruns.method + " has no forward pass");
    }
    return push(forward, width, seeds);
  }

  double[][] push(Forward pass, int lanes, IntFunction<double[]> seeds) {
    @Nullable Object[] tangents = start(lanes, seeds);
    double[][] results;
    try {
      results = pass.run(tangents);
    } catch (Throwable failure) {
      throw Members.rethrow(failure);
    }
    value = reruns.accept(results[0]);
    return Arrays.copyOfRange(results, 1, results.length);
  }

  /** Runs a reverse pass, and gives each lane's sum of rows. A row whose lane is out of range is in none. */
  double[][] pull(IntUnaryOperator laneOfRow) {
    @Nullable Object[] zeros = start(width, lane -> new double[layout.size()]);
    Object[] results;
    try {
      results = reverse.run(zeros, (result, shadows) -> {
        if (shadows instanceof double[][] lanes) {
          sow(lanes, ((double[]) result).length, laneOfRow);
        }
      });
    } catch (Throwable failure) {
      throw Members.rethrow(failure);
    }
    value = reruns.accept((double[]) results[0]);
    double[][] sums = new double[width][];
    Arrays.setAll(sums, lane -> layout.join(results, 1 + lane, width));
    return sums;
  }

  private static void sow(double[][] lanes, int outputs, IntUnaryOperator laneOfRow) {
    for (int row = 0; row < outputs; row++) {
      int lane = laneOfRow.applyAsInt(row);
      if (lane >= 0 && lane < lanes.length) {
        lanes[lane][row] += 1;
      }
    }
  }

  private @Nullable Object[] start(int lanes, IntFunction<double[]> rows) {
    if (hasRun) {
      reruns.rewind();
    }
    hasRun = true;
    @Nullable Object[] derivatives = new Object[layout.inputs() * lanes];
    for (int lane = 0; lane < lanes; lane++) {
      double[] row = rows.apply(lane);
      for (int input = 0; input < layout.inputs(); input++) {
        derivatives[input * lanes + lane] = layout.part(input, row);
      }
    }
    return derivatives;
  }
}
