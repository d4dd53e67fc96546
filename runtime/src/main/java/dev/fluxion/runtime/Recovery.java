package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Where a sparse matrix's entries are in its products with the seeds of a {@link Colouring}. */
final class Recovery {
  private final int[] starts;

  /** The entries in the order of their passes, so that a pass fills the matrix in one sweep. */
  private final int[] entries;

  /** For each of those, the product that holds it, and where. */
  private final byte[] lanes;

  private final int[] positions;

  /** For each colour, the starts and ends of the runs of its product that belong to no entry. */
  private final int[][] gaps;

  /** Takes each entry's colour and position, the length of a product, and how many a pass gives. */
  Recovery(int[] colourOf, int[] positionOf, int colours, int length, int width) {
    int[] passOf = Arrays.stream(colourOf).map(colour -> colour / width).toArray();
    starts = CompressedRows.startsOf(passOf, Jacobians.passes(colours, width));
    entries = new int[colourOf.length];
    lanes = new byte[colourOf.length];
    positions = new int[colourOf.length];
    int[] next = starts.clone();
    for (int entry = 0; entry < colourOf.length; entry++) {
      int place = next[passOf[entry]]++;
      entries[place] = entry;
      lanes[place] = (byte) (colourOf[entry] % width);
      positions[place] = positionOf[entry];
    }
    gaps = new int[colours][];
    Arrays.setAll(gaps, colour -> gapsOf(colour / width, colour % width, length));
  }

  private int[] gapsOf(int pass, int lane, int length) {
    int[] taken = IntStream.range(starts[pass], starts[pass + 1])
        .filter(k -> lanes[k] == lane)
        .map(k -> positions[k])
        .toArray();
    Arrays.sort(taken);
    IntStream.Builder bounds = IntStream.builder();
    int from = 0;
    for (int position : taken) {
      if (from < position) {
        bounds.add(from).add(position);
      }
      from = position + 1;
    }
    return bounds.add(from).add(length).build().toArray();
  }

  /** Copies the entries of one pass out of its products. */
  void read(int pass, double[][] products, double[] values) {
    for (int k = starts[pass], end = starts[pass + 1]; k < end; k++) {
      values[entries[k]] = products[lanes[k]][positions[k]];
    }
  }

  /** A position where a product has a number though it has no entry, or else -1. Zero times infinity is none. */
  int stray(int colour, double[] product) {
    int[] bounds = gaps[colour];
    for (int gap = 0; gap < bounds.length; gap += 2) {
      for (int position = bounds[gap]; position < bounds[gap + 1]; position++) {
        if (Math.abs(product[position]) > 0) {
          return position;
        }
      }
    }
    return -1;
  }
}
