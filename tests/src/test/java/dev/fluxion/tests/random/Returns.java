package dev.fluxion.tests.random;

/** What a method returns: nothing, a double, or an array of the given length. */
record Returns(String type, int length) {
  static final Returns NOTHING = new Returns("void", 0);
  static final Returns REAL = new Returns("double", 0);

  static Returns vector(int length) {
    return new Returns("double[]", length);
  }
}
