package dev.fluxion.processor.analysis;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sets of locations as values. */
final class Bits {
  private Bits() {}

  static BitSet union(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.or(second);
    return both;
  }

  static BitSet filter(BitSet set, IntPredicate test) {
    return of(set.stream().filter(test));
  }

  static BitSet of(IntStream members) {
    BitSet set = new BitSet(0);
    members.forEach(set::set);
    return set;
  }
}
