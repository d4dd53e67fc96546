package dev.fluxion.tests.random;

/** The kinds of variable, each with the invariant that keeps programs tame and their indices in range. */
enum Kind {
  /** Between statements at most {@link Real#LIMIT} in magnitude, like every floating-point array element. */
  REAL("double", "t"),
  FLOAT("float", "u"),
  /** Unbounded, so expressions read it only through a bounded function. */
  ACCUMULATOR("double", "s"),
  /** Any value. */
  INT("int", "k"),
  LONG("long", "wide"),
  FLAG("boolean", "flag"),
  /** From zero to below its size, and never assigned by a random statement. */
  COUNTER("int", "i"),
  /** Its size is its exact length. */
  VECTOR("double[]", "a"),
  FLOATS("float[]", "narrow"),
  /** Has {@link Sizes#rows} rows of its size. */
  MATRIX("double[][]", "m"),
  /** Like a matrix, but its size is only the length of its shortest row. */
  JAGGED("double[][]", "jagged"),
  /** Two matrices. */
  CUBE("double[][][]", "cube"),
  /** Its size is both its length and the bound on its elements. */
  INDICES("int[]", "p"),
  RANDOM("Random", "random");

  final String type;
  final String prefix;

  Kind(String type, String prefix) {
    this.type = type;
    this.prefix = prefix;
  }
}
