package dev.fluxion.processor.graph;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Java's primitive types. The numeric ones are in order of promotion. */
public enum Scalar implements Type {
  BOOLEAN("Boolean"),
  BYTE("Byte"),
  SHORT("Short"),
  CHAR("Character"),
  INT("Integer"),
  LONG("Long"),
  FLOAT("Float"),
  DOUBLE("Double");

  private final String boxName;

  Scalar(String boxName) {
    this.boxName = boxName;
  }

  public ObjectType boxed() {
    return ObjectType.of("java.lang", boxName);
  }

  /** The primitive type that {@code type} is, or is the box of. */
  public static Optional<Scalar> unboxed(Type type) {
    return type instanceof Scalar scalar
        ? Optional.of(scalar)
        : Arrays.stream(values()).filter(scalar -> scalar.boxed().equals(type)).findFirst();
  }

  /** The type in which Java does arithmetic on this type and {@code other}. */
  public Scalar promotedWith(Scalar other) {
    return this == BOOLEAN ? BOOLEAN : Collections.max(List.of(this, other, INT));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
