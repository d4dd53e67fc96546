package dev.fluxion.tests.random;

import java.util.Optional;

/** What a method returns: nothing, a double, an array of the given length, or an object. */
record Returns(String type, int length, Optional<Shape> shape) {
  static final Returns NOTHING = new Returns("void", 0, Optional.empty());
  static final Returns REAL = new Returns("double", 0, Optional.empty());

  static Returns vector(int length) {
    return new Returns("double[]", length, Optional.empty());
  }

  static Returns object(Shape shape) {
    return new Returns(shape.toString(), 0, Optional.of(shape));
  }
}
