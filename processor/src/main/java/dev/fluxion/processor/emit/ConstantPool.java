package dev.fluxion.processor.emit;

import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.HashSet;
import java.util.Set;

/** Estimates how full a generated class's constant pool gets. */
final class ConstantPool {
  /** The format allows 65,535 entries. The rest are for references to other classes. */
  static final int LIMIT = 60_000;

  private final Set<Value> constants = new HashSet<>();
  private int entries;

  void add(Value constant) {
    boolean inline =
        constant.type() == Scalar.INT && Math.abs(constant.number().intValue()) <= Short.MAX_VALUE;
    if (!inline && constants.add(constant)) {
      entries += 2;
    }
  }

  void addMember() {
    entries += 4;
  }

  boolean overflows() {
    return entries > LIMIT;
  }
}
