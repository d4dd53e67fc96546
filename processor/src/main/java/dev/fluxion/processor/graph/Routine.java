package dev.fluxion.processor.graph;

import java.util.List;
import java.util.stream.Stream;

/** The methods of Fluxion's runtime that touch memory. The runtime documents each. */
public enum Routine implements Op {
  SIZE("Shadows", "size"),
  ZEROS_LIKE("Shadows", "zerosLike"),
  COPY_ROWS("Shadows", "copyRows"),
  ADD("Shadows", "add", 0),
  ADD_SCALED("Shadows", "addScaled", 0),
  ADD_FINAL("Shadows", "addFinal", 1),
  ASSIGN("Shadows", "assign", 0),
  ARRAYCOPY_ADJOINT("Adjoints", "arraycopy", 0, 2),
  FILL_ADJOINT("Adjoints", "fill", 0),
  SORT_ORDER("Adjoints", "sortOrder"),
  PERMUTE("Adjoints", "permute", 0),
  UNPERMUTE("Adjoints", "unpermute", 0),
  /** Marks where a VJP rule relates two arrays. Only its derivative, the next one, is emitted. */
  APPLY_RULE("RuleCall", "apply", 2),
  PUSH_FORWARD("RuleCall", "pushForward", 2),
  PULL_BACK("RuleCall", "pullBack", 1),
  DOT("Kernels", "dot"),
  SUM("Kernels", "sum"),
  AXPY("Kernels", "axpy", 3),
  TRY_AXPY("Kernels", "tryAxpy", 3),
  MULTIPLY_ADD("Kernels", "multiplyAdd", 5),
  ADD_CONSTANT("Kernels", "add", 1),
  CLEAR("Kernels", "clear", 0),
  DOT_AXPY("Kernels", "dotAxpy", 5),
  GATHER("Kernels", "gather", 7),
  SET_AFFINE("Kernels", "setAffine", 4),
  SET_PRODUCT("Kernels", "setProduct", 5),
  COPY_RANGE("Kernels", "copy", 2),
  SCRATCH("Kernels", "scratch"),
  SNAPSHOT("Kernels", "snapshot"),
  REQUIRE_SHAPE("Arguments", "requireShape"),
  SOW("Seed", "sow"),
  BLANK("Tape", "blank"),
  FIND("Tape", "find"),
  REGISTER("Tape", "register"),
  CLAIM("Tape", "claim"),
  UNCLAIMED("Tape", "unclaimed"),
  RESERVE("Tape", "reserve"),
  RELEASE("Tape", "release"),
  STRIP("Tape", "strip");

  private final String className;
  private final String methodName;
  private final int firstWritten;
  private final int secondWritten;

  Routine(String className, String methodName, int... written) {
    this.className = className;
    this.methodName = methodName;
    this.firstWritten = written.length > 0 ? written[0] : -1;
    this.secondWritten = written.length > 1 ? written[1] : -1;
  }

  public ObjectType owner() {
    return ObjectType.runtime(className);
  }

  public String methodName() {
    return methodName;
  }

  /** Whether it is an instance method of the tape. */
  public boolean needsTape() {
    return className.equals("Tape");
  }

  /** Whether it must run even if it writes no operand and its result goes unused. */
  public boolean hasEffect() {
    return switch (this) {
      case REQUIRE_SHAPE, SOW, REGISTER, CLAIM, UNCLAIMED, RESERVE, RELEASE -> true;
      default -> false;
    };
  }

  @Override
  public List<Integer> written() {
    return Stream.of(firstWritten, secondWritten)
        .filter(position -> position >= 0)
        .toList();
  }

  @Override
  public String toString() {
    return className + "." + methodName;
  }
}
