package dev.fluxion.processor.graph;

import org.jspecify.annotations.Nullable;

/**
 * A field that the graph reads and writes itself. A lambda's captured variables and the number in a
 * box count as fields.
 *
 * @param owner the {@linkplain ClassInfo#name name} of its class
 * @param holder the type of the operand that it is selected from, or null if it is static
 * @param input whether, in an object that is an input, it holds inputs too
 * @param getter takes the holder, if there is one
 * @param setter takes the holder, if there is one, and then the value
 */
public record Field(
    String owner,
    String name,
    Type type,
    @Nullable Type holder,
    Mutability mutability,
    boolean input,
    Template getter,
    Template setter,
    ShadowClass shadowClass) {
  /** When a field may change. */
  public enum Mutability {
    /** Never: it gets its value from {@link ObjectOp.New}. */
    FIXED,
    /** Only in its object's constructor. */
    FINAL,
    MUTABLE,
    /** At any time, in another thread. */
    VOLATILE
  }

  public boolean isStatic() {
    return holder == null;
  }

  public boolean isFinal() {
    return mutability == Mutability.FIXED || mutability == Mutability.FINAL;
  }

  /** Whether it is a field of a shadow, and not of one of the user's objects. */
  public boolean isOfShadow() {
    return owner.equals(shadowClass.toString());
  }

  /** The field that holds this one's derivative, or the shadow of what it refers to. */
  public Field shadow() {
    return shadowClass.fieldFor(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field field && owner.equals(field.owner) && name.equals(field.name);
  }

  @Override
  public int hashCode() {
    return 31 * owner.hashCode() + name.hashCode();
  }

  @Override
  public String toString() {
    return ClassInfo.withoutPackage(owner) + "." + name;
  }
}
