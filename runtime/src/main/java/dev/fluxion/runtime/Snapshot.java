package dev.fluxion.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What some cells held at one time. */
final class Snapshot {
  /** About what a cell and a boxed number take. */
  private static final int BYTES_PER_CELL = 48;

  static final Snapshot EMPTY = new Snapshot(List.of(), new Object[0]);

  final List<Cell> cells;
  private final @Nullable Object[] contents;

  final long bytes;

  private Snapshot(List<Cell> cells, @Nullable Object[] contents) {
    this.cells = cells;
    this.contents = contents;
    bytes = sizeOf(cells);
  }

  /** Saves some cells. It may take over the arrays of a {@code spare} snapshot, which is then of no more use. */
  static Snapshot of(List<Cell> cells, Identities identities, Snapshot spare) {
    @Nullable Object[] contents = new Object[cells.size()];
    for (int i = 0; i < contents.length; i++) {
      boolean reusable = i < spare.contents.length && spare.cells.get(i) instanceof Cell.Elements;
      contents[i] = cells.get(i).save(identities, reusable ? spare.contents[i] : null);
    }
    return new Snapshot(cells, contents);
  }

  void restore(Identities identities) {
    for (int i = 0; i < contents.length; i++) {
      cells.get(i).restore(identities, contents[i]);
    }
  }

  private static long sizeOf(List<Cell> cells) {
    long size = 0;
    for (Cell cell : cells) {
      size += BYTES_PER_CELL
          + (cell instanceof Cell.Elements elements ? Sizes.own(elements.array()) : 0);
    }
    return size;
  }

  Snapshot copy(Copier copier) {
    return new Snapshot(cells.stream().map(cell -> cell.in(copier)).toList(), copier.of(contents));
  }
}
