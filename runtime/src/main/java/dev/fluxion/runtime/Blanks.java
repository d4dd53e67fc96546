package dev.fluxion.runtime;

import java.util.function.UnaryOperator;

/** One tape's shadows for arrays that carry no derivative. */
final class Blanks {
  private final IdentityTable<Object> leaves = new IdentityTable<>();
  private final UnaryOperator<Object> leafMapper = this::ofLeaf;

  Object of(Object array) {
    return Rows.mapLeaves(array, leafMapper);
  }

  void clear() {
    leaves.clear();
  }

  private Object ofLeaf(Object leaf) {
    Object blank = leaves.get(leaf);
    if (blank == null) {
      blank = Shadows.zerosLike(leaf);
      leaves.put(leaf, blank);
    }
    return blank;
  }
}
