package dev.fluxion.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which outputs of one method depend on which inputs, and how to compute all those derivatives in
 * few passes. Pass it back to {@code fSparseJacobian} to skip finding it again.
 *
 * <p>It holds at any point where the method takes the same branches and uses the same indices as
 * where it was found. It is immutable, and threads may share it.
 */
public final class SparsityPattern {
  /** Seeds take as much memory as the inputs for each colour, so only so many are kept. */
  private static final int MOST_KEPT_SEEDS = 8;

  final String method;
  final InputLayout layout;
  final int outputs;

  /** Whether columns are coloured, for forward mode, or else rows. */
  final boolean byColumns;

  final Colouring colouring;
  final Recovery recovery;

  /** One for each input. Entries are numbered through them in order. */
  private final CompressedRows[] blocks;

  private final int entries;
  private final double[][] seeds;

  SparsityPattern(
      String method,
      InputLayout layout,
      CompressedRows matrix,
      boolean byColumns,
      Colouring colouring,
      int width) {
    this.method = method;
    this.layout = layout;
    this.byColumns = byColumns;
    this.colouring = colouring;
    outputs = matrix.rows();
    entries = matrix.indices.length;
    blocks = new CompressedRows[layout.inputs()];
    Arrays.setAll(blocks, input -> matrix.slice(layout.start(input), layout.start(input + 1)));
    recovery = planRecovery(width);
    seeds = new double[byColumns && colouring.count <= MOST_KEPT_SEEDS ? colouring.count : 0][];
    Arrays.setAll(seeds, colouring::seed);
  }

  private Recovery planRecovery(int width) {
    int[] colourOf = new int[entries];
    int[] positionOf = new int[entries];
    int entry = 0;
    for (int input = 0; input < blocks.length; input++) {
      CompressedRows block = blocks[input];
      for (int row = 0; row < outputs; row++) {
        for (int k = block.starts[row]; k < block.starts[row + 1]; k++, entry++) {
          int column = layout.start(input) + block.indices[k];
          colourOf[entry] = colouring.colours[byColumns ? column : row];
          positionOf[entry] = byColumns ? row : column;
        }
      }
    }
    return new Recovery(
        colourOf, positionOf, colouring.count, byColumns ? outputs : layout.size(), width);
  }

  /** Returns the number of entries, over all inputs. */
  public int entries() {
    return entries;
  }

  /** Returns how many groups of columns, or of rows, are computed one at a time. */
  public int colours() {
    return colouring.count;
  }

  /**
   * The tangent for a colour of columns, which is shared unless the method may write it. A lane beyond
   * the last colour is never read, so it gets one that is in the cache already.
   */
  double[] seed(int colour, boolean written) {
    return seeds.length > 0 && !written
        ? seeds[Math.min(colour, seeds.length - 1)]
        : colouring.seed(colour);
  }

  /** The value, a matrix for each input, and this pattern. */
  @Nullable
  Object[] results(double[] value, double[] values) {
    @Nullable Object[] results = new Object[blocks.length + 2];
    results[0] = value;
    int from = 0;
    for (int input = 0; input < blocks.length; input++) {
      int to = from + blocks[input].indices.length;
      double[] own = blocks.length == 1 ? values : Arrays.copyOfRange(values, from, to);
      results[input + 1] = new SparseMatrix(blocks[input], own);
      from = to;
    }
    results[blocks.length + 1] = this;
    return results;
  }

  @Override
  public String toString() {
    return "%d by %d with %d entries, in %d colours of %s"
        .formatted(outputs, layout.size(), entries, colours(), byColumns ? "columns" : "rows");
  }
}
