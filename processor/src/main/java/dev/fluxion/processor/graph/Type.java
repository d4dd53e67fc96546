package dev.fluxion.processor.graph;

/** The graph's own small model of Java's types. */
public sealed interface Type permits Scalar, ArrayType, ObjectType, Wildcard {

  /** The number of array dimensions. */
  default int rank() {
    return 0;
  }

  /** What is left when every array dimension is taken off. */
  default Type leaf() {
    return this;
  }

  /** This type without its type arguments. */
  default Type erasure() {
    return this;
  }

  default boolean isFloating() {
    return this == Scalar.DOUBLE || this == Scalar.FLOAT;
  }

  default boolean isArray() {
    return rank() > 0;
  }

  /** Whether this is {@code double}, {@code float} or an array of these. */
  default boolean isDifferentiable() {
    return leaf().isFloating();
  }

  default boolean isReference() {
    return !(this instanceof Scalar);
  }

  /** The type of a number's tangent, or of a reference's shadow. An object's is {@code Object}. */
  default Type derivative() {
    return isArray()
        ? new ArrayType(element().derivative())
        : isReference() ? ObjectType.OBJECT : this;
  }

  /** The type of this array type's elements. */
  default Type element() {
    throw new IllegalStateException(this + " is not an array type");
  }
}
