package dev.fluxion.tests.random;

import java.util.Optional;

/** A type: a form, with the shape of its elements if it is a container. */
record Shape(Form form, Optional<Shape> content) {
  static final Shape REAL = plain(Form.REAL);
  static final Shape VECTOR = plain(Form.VECTOR);
  static final Shape BOX = plain(Form.BOX);
  static final Shape POINT = plain(Form.POINT);
  static final Shape SEGMENT = plain(Form.SEGMENT);
  static final Shape BODY = plain(Form.BODY);
  static final Shape FUNCTION = plain(Form.FUNCTION);
  static final Shape CURVE = plain(Form.CURVE);
  static final Shape ANYTHING = plain(Form.ANYTHING);

  private static Shape plain(Form form) {
    return new Shape(form, Optional.empty());
  }

  Shape in(Form container) {
    return new Shape(container, Optional.of(this));
  }

  Shape element() {
    return content.orElseThrow();
  }

  /** If not, it may be shared with code that writes, wherever it comes from. */
  boolean isMutable() {
    return form.isMutable || content.filter(Shape::isMutable).isPresent();
  }

  @Override
  public String toString() {
    return content.map(form.type::formatted).orElse(form.type);
  }
}
