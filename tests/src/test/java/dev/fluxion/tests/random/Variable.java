package dev.fluxion.tests.random;

/** A name in scope. {@link Kind} says what the size means. */
record Variable(String name, Kind kind, int size, Access access) {
  Variable readOnly() {
    return new Variable(name, kind, size, Access.READ);
  }

  String declaration() {
    return kind.type + " " + name;
  }

  @Override
  public String toString() {
    return name;
  }
}
