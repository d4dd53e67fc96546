package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Locale;

/** The operations on tensors other than a {@link Launch}. The runtime's {@code Tensors} documents them. */
public enum TensorOp implements Op {
  RANK,
  /** The extent of a tensor along an axis. */
  SIZE,
  /** The number of a tensor's elements. */
  COUNT,
  /** An element as a {@code double}. It takes the tensor, and an index for each of its axes. */
  READ,
  /** The same, by row-major position. */
  READ_FLAT,

  OUTLINE,
  OUTLINE_OF,
  /** A loose outline with a tensor's shape. */
  SHAPE,

  OF,
  CONFORM,
  TO_ARRAY,

  /** Takes an outline and what one call gives for its first element. It is gone once the program is linked. */
  TABULATE,
  /** The same, where the call takes the row-major position. */
  TABULATE_FLAT,

  BLANK,
  KEEP,
  IS_BLANK,
  HAS_RANK,
  HAVE_SAME_COUNT,
  /** Adds its second operand to the shadow that is its first. */
  ABSORB,
  ADD_AT,
  ADD_AT_FLAT,
  ADD_TO,
  CLEAR,

  ARGUMENT,
  CLOSE_LATER,
  RETAIN,
  RELEASE,
  SHARE;

  public static final ObjectType TENSOR = ObjectType.tensor("Tensor");

  /** Whether it only tells something about a tensor, and so may stand in a {@link Formula}. */
  public boolean isQuery() {
    return this == RANK || this == SIZE || this == COUNT || isRead();
  }

  public boolean isRead() {
    return this == READ || this == READ_FLAT;
  }

  /** Whether the runtime's method for it takes the call's tape first. */
  public boolean needsTape() {
    return this == OF
        || this == CONFORM
        || this == BLANK
        || this == KEEP
        || this == ARGUMENT
        || this == CLOSE_LATER;
  }

  @Override
  public List<Integer> written() {
    return this == ADD_TO ? List.of(0) : List.of();
  }

  @Override
  public String toString() {
    return "tensor " + name().toLowerCase(Locale.ROOT);
  }
}
