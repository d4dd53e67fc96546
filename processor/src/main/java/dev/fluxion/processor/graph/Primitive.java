package dev.fluxion.processor.graph;

import java.util.Locale;

/** Java's operators on values that are already promoted, and two that derivatives need. */
public enum Primitive implements Op {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  UNSIGNED_SHIFT_RIGHT,
  AND,
  OR,
  XOR,
  COMPLEMENT,
  NOT,
  LESS,
  LESS_EQUAL,
  GREATER,
  GREATER_EQUAL,
  EQUAL,
  NOT_EQUAL,
  /** A cast between numeric types. */
  CONVERT,
  /** The second operand if the first is true, else the third. Both are already evaluated. */
  SELECT,
  /** A product that is zero if either factor is, even when the other is infinite or NaN. */
  TIMES,
  /** A quotient that is zero if the dividend is, even when the divisor is zero or NaN. */
  OVER;

  public boolean isComparison() {
    return isOrdering() || this == EQUAL || this == NOT_EQUAL;
  }

  public boolean isOrdering() {
    return this == LESS || this == LESS_EQUAL || this == GREATER || this == GREATER_EQUAL;
  }

  /** How Java writes this operator. */
  public String symbol() {
    return switch (this) {
      case ADD -> "+";
      case SUBTRACT, NEGATE -> "-";
      case MULTIPLY -> "*";
      case DIVIDE -> "/";
      case REMAINDER -> "%";
      case SHIFT_LEFT -> "<<";
      case SHIFT_RIGHT -> ">>";
      case UNSIGNED_SHIFT_RIGHT -> ">>>";
      case AND -> "&";
      case OR -> "|";
      case XOR -> "^";
      case COMPLEMENT -> "~";
      case NOT -> "!";
      case LESS -> "<";
      case LESS_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_EQUAL -> ">=";
      case EQUAL -> "==";
      case NOT_EQUAL -> "!=";
      case CONVERT, SELECT, TIMES, OVER -> throw new IllegalStateException(this + " has no symbol");
    };
  }

  /** The comparison that holds when this one does not, NaN apart. */
  public Primitive opposite() {
    return switch (this) {
      case LESS -> GREATER_EQUAL;
      case LESS_EQUAL -> GREATER;
      case GREATER -> LESS_EQUAL;
      case GREATER_EQUAL -> LESS;
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      default -> throw new IllegalStateException(this + " is not a comparison");
    };
  }

  /** The comparison that gives the same answer when its operands are exchanged. */
  public Primitive mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case LESS_EQUAL -> GREATER_EQUAL;
      case GREATER -> LESS;
      case GREATER_EQUAL -> LESS_EQUAL;
      default -> this;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
