package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Where a sparse matrix's entries are in its products with the seeds of a {@link Colouring}. */
final class Recovery {
  private final int[] starts;

  /** The entries in the order of their colours, and the position of each in its colour's product. */
  private final int[] entries;

  private final int[] positions;

  /** For each colour, the starts and ends of the runs of its product that belong to no entry. */
  private final int[][] gaps;

  /** Takes each entry's colour and position, and the length of a product. */
  Recovery(int[] colourOf, int[] positionOf, int colours, int length) {
    starts = CompressedRows.startsOf(colourOf, colours);
    entries = new int[colourOf.length];
    positions = new int[colourOf.length];
    int[] next = starts.clone();
    for (int entry = 0; entry < colourOf.length; entry++) {
      int place = next[colourOf[entry]]++;
      entries[place] = entry;
      positions[place] = positionOf[entry];
    }
    gaps = new int[colours][];
    Arrays.setAll(gaps, colour -> gapsOf(colour, length));
  }

  private int[] gapsOf(int colour, int length) {
    int[] taken = Arrays.copyOfRange(positions, starts[colour], starts[colour + 1]);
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

  /** Copies the entries of one colour out of its product. */
  void read(int colour, double[] product, double[] values) {
    for (int k = starts[colour], end = starts[colour + 1]; k < end; k++) {
      values[entries[k]] = product[positions[k]];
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
