package dev.fluxion.processor.analysis;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sets of locations as values. */
public final class Bits {
  private Bits() {}

  public static BitSet both(BitSet first, BitSet second) {
    BitSet common = (BitSet) first.clone();
    common.and(second);
    return common;
  }

  public static BitSet union(BitSet first, BitSet second) {
    BitSet either = (BitSet) first.clone();
    either.or(second);
    return either;
  }

  public static BitSet filter(BitSet set, IntPredicate test) {
    return of(set.stream().filter(test));
  }

  public static BitSet of(IntStream members) {
    BitSet set = new BitSet(0);
    members.forEach(set::set);
    return set;
  }
}
