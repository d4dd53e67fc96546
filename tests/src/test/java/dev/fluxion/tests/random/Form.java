package dev.fluxion.tests.random;

/** The classes of value that objects are built from. Every number in one is within {@link Real#LIMIT}. */
enum Form {
  REAL("double", "number", false),
  /** Of the small size, as are arrays, lists and maps. */
  VECTOR("double[]", "data", true),
  BOX("Double", "box", false),
  POINT("Vec", "vec", false),
  SEGMENT("Segment", "segment", true),
  BODY("Body", "body", true),
  /** Calling one changes nothing. */
  FUNCTION("DoubleUnaryOperator", "op", false),
  /** Calling one may change whatever it holds. */
  CURVE("Curve", "curve", true),
  ANYTHING("Object", "thing", true),
  PAIR("Pair<Double, %s>", "pair", false),
  CELL("Cell<%s>", "cell", true),
  ARRAY("%s[]", "row", true),
  LIST("List<%s>", "list", true),
  /** Its keys count from zero. */
  MAP("Map<Integer, %s>", "map", true),
  OPTIONAL("Optional<%s>", "maybe", false);

  final String type;
  final String prefix;
  final boolean isMutable;

  Form(String type, String prefix, boolean isMutable) {
    this.type = type;
    this.prefix = prefix;
    this.isMutable = isMutable;
  }
}
