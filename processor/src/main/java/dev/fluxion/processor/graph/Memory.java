package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Locale;

/** The operations on arrays that users write. Operands are in Java's order. */
public enum Memory implements Op {
  /** {@code new T[a][b]}, with one operand for each length given. */
  NEW,
  /** An array of its operands. */
  LITERAL,
  LENGTH,
  LOAD,
  STORE,
  /** {@code array[index] += value}. */
  ACCUMULATE,
  /** {@code array[index] -= value}. */
  DEDUCT,
  CLONE,
  COPY_OF,
  COPY_OF_RANGE,
  ARRAYCOPY,
  /** {@code Arrays.fill}, with or without a range. */
  FILL,
  /** {@code Arrays.sort}, with or without a range. */
  SORT;

  @Override
  public List<Integer> written() {
    return switch (this) {
      case STORE, ACCUMULATE, DEDUCT, FILL, SORT -> List.of(0);
      case ARRAYCOPY -> List.of(2);
      default -> List.of();
    };
  }

  /** Whether the result is a new array that starts with elements of the first operand. */
  public boolean isCopy() {
    return this == CLONE || this == COPY_OF || this == COPY_OF_RANGE;
  }

  /** Whether it touches one element, which its first two operands name. */
  public boolean isElementAccess() {
    return this == LOAD || this == STORE || isUpdate();
  }

  public boolean isUpdate() {
    return this == ACCUMULATE || this == DEDUCT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
