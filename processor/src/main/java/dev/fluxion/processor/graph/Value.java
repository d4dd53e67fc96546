package dev.fluxion.processor.graph;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An SSA value: a constant, a parameter or the result of a node.
 *
 * <p>A value does not point back to its node. A pass that rebuilds a node keeps its values, so what
 * an analysis found out about a value still holds in the next graph. Constants are equal by
 * content, and all other values by identity.
 */
public final class Value {
  public static final Value TRUE = constant(Scalar.BOOLEAN, true);
  public static final Value FALSE = constant(Scalar.BOOLEAN, false);

  private final Type type;
  private final boolean isConstant;
  private final @Nullable Object literal;
  private String name;
  private String hint = "";

  private Value(Type type, boolean isConstant, @Nullable Object literal, String name) {
    this.type = type;
    this.isConstant = isConstant;
    this.literal = literal;
    this.name = name;
  }

  public static Value of(Type type) {
    return named(type, "");
  }

  public static Value named(Type type, String name) {
    return new Value(type, false, null, name);
  }

  /** A constant whose literal is a string, null or the box of {@code type}. */
  public static Value constant(Type type, @Nullable Object literal) {
    return new Value(type, true, literal, "");
  }

  public static Value integer(int literal) {
    return constant(Scalar.INT, literal);
  }

  public static Value text(String literal) {
    return constant(ObjectType.STRING, literal);
  }

  /** The constant that Java's cast of {@code number} to a numeric type gives. */
  public static Value number(Type type, Number number) {
    return switch ((Scalar) type) {
      case BYTE -> constant(type, (byte) number.intValue());
      case SHORT -> constant(type, (short) number.intValue());
      case CHAR -> constant(type, (char) number.intValue());
      case INT -> constant(type, number.intValue());
      case LONG -> constant(type, number.longValue());
      case FLOAT -> constant(type, number.floatValue());
      case DOUBLE -> constant(type, number.doubleValue());
      case BOOLEAN -> throw new IllegalArgumentException("boolean is not numeric");
    };
  }

  /** The default value of a type: zero, false or null. */
  public static Value zero(Type type) {
    if (type == Scalar.BOOLEAN) {
      return FALSE;
    }
    return type instanceof Scalar ? number(type, 0) : constant(type, null);
  }

  /** A new value of the same type and name. */
  public Value fresh() {
    return named(type, name).suggestHint(hint);
  }

  /** A new value of the same type. */
  public Value fresh(String newName) {
    return named(type, newName);
  }

  public Type type() {
    return type;
  }

  public boolean isConstant() {
    return isConstant;
  }

  public @Nullable Object literal() {
    return literal;
  }

  /** The literal of a numeric constant. */
  public Number number() {
    return literal instanceof Character character
        ? Integer.valueOf(character)
        : (Number) Objects.requireNonNull(literal);
  }

  /** Whether this is the numeric constant {@code number}. Negative zero is not zero. */
  public boolean is(double number) {
    return literal instanceof Number own && Double.compare(own.doubleValue(), number) == 0;
  }

  /** Whether this is a numeric constant zero of either sign. */
  public boolean isConstantZero() {
    return is(0) || is(-0.0);
  }

  public boolean isNull() {
    return isConstant && literal == null;
  }

  /** What generated source should call this value, or the empty string. Names carry no meaning. */
  public String name() {
    return name;
  }

  /** Its name, or else a description of it that would do as one. */
  public String label() {
    return name.isEmpty() ? hint : name;
  }

  /** Describes a value that may stay without a name, unless it has a description. */
  public Value suggestHint(String suggestion) {
    if (hint.isEmpty() && !isConstant) {
      hint = suggestion;
    }
    return this;
  }

  /** Gives a value its name, unless it has one: a variable is named after its value is made. */
  public Value suggestName(String suggestion) {
    if (name.isEmpty() && !isConstant) {
      name = suggestion;
    }
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (isConstant
            && other instanceof Value value
            && value.isConstant
            && type.equals(value.type)
            && Objects.equals(literal, value.literal));
  }

  @Override
  public int hashCode() {
    return isConstant ? Objects.hashCode(literal) : System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return isConstant ? String.valueOf(literal) : "%" + name;
  }
}
