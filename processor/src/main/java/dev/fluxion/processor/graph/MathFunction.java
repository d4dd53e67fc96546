package dev.fluxion.processor.graph;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The library functions with a floating-point result whose derivatives Fluxion knows. */
public enum MathFunction {
  ABS("abs"),
  ACOS("acos"),
  ASIN("asin"),
  ATAN("atan"),
  ATAN2("atan2"),
  /** With {@link #DETACH} and {@link #TANGENT}, a marker that only calls with rules hold. */
  ATTACH("attach"),
  CBRT("cbrt"),
  CEIL("ceil"),
  CLAMP("clamp"),
  COPY_SIGN("copySign"),
  COS("cos"),
  COSH("cosh"),
  DETACH("detach"),
  EXP("exp"),
  EXPM1("expm1"),
  FLOOR("floor"),
  FMA("fma"),
  HYPOT("hypot"),
  IEEE_REMAINDER("IEEEremainder"),
  LOG("log"),
  LOG10("log10"),
  LOG1P("log1p"),
  MAX("max"),
  MIN("min"),
  NEXT_AFTER("nextAfter"),
  NEXT_DOWN("nextDown"),
  NEXT_UP("nextUp"),
  POW("pow"),
  RINT("rint"),
  SCALB("scalb"),
  /** Clears the last bits of a number, which rounds it as a cast to {@code float} does. */
  SHORTEN("shorten"),
  SIGNUM("signum"),
  SIN("sin"),
  SINH("sinh"),
  SQRT("sqrt"),
  STOP("stop"),
  SUM("sum"),
  TAN("tan"),
  TANGENT("tangent"),
  TANH("tanh"),
  TO_DEGREES("toDegrees"),
  TO_RADIANS("toRadians"),
  ULP("ulp");

  private static final Map<String, MathFunction> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(function -> function.javaName, f -> f));

  private final String javaName;

  MathFunction(String javaName) {
    this.javaName = javaName;
  }

  public static Optional<MathFunction> named(String javaName) {
    return Optional.ofNullable(BY_NAME.get(javaName));
  }

  /** The call of this function in {@code java.lang.Math}. */
  public Library op() {
    return new Library(Library.MATH, javaName, false);
  }

  /** Whether a change in the operand at {@code position} changes the result to first order. */
  public boolean variesWith(int position) {
    return switch (this) {
      case CEIL, DETACH, FLOOR, RINT, SIGNUM, STOP, ULP -> false;
      case ATTACH -> position == 1;
      case COPY_SIGN, NEXT_AFTER, SCALB, SHORTEN -> position == 0;
      default -> true;
    };
  }

  public boolean isMarker() {
    return this == ATTACH || this == DETACH || this == TANGENT;
  }

  /** Whether it costs about as much as an arithmetic operator. */
  public boolean isCheap() {
    return switch (this) {
      case ABS, COPY_SIGN, MAX, MIN, SHORTEN, SIGNUM, STOP, SUM, TO_DEGREES, TO_RADIANS -> true;
      default -> false;
    };
  }
}
