package dev.fluxion.tests.scale;

/** Methods with many objects that the optimiser takes apart. */
final class ManyObjects {
  static final String POINT = """
      record Point(double a, double b) {
        Point turned(double by) { return new Point(a + by * Math.sin(b), b - by * a); }
      }
      """;

  private static final String STEPS = """
      p = p.turned(0.001);
      if (p.a() > 0.5) p = p.turned(0.002);
      sum[0] += repeat(t -> 0.001 * Math.cos(t + b), p.b());
      """;

  private static final String LINK = """
      static Point linkTHIS(Point p) {
        return linkNEXT(p.turned(0.002)).turned(0.001);
      }
      """;

  static final String REPEAT = """
      static double repeat(java.util.function.DoubleUnaryOperator step, double start) {
        double t = start;
        for (int i = 0; i < 2; i++) t = step.applyAsDouble(t);
        return t;
      }
      """;

  private ManyObjects() {}

  static String body(int statements) {
    return "Point p = new Point(a, b);\ndouble[] sum = {0};\n" + STEPS.repeat(statements / 3)
        + "return p.a() * p.b() + sum[0];\n";
  }

  static String chain(int depth) {
    return DeepCalls.levels(LINK, depth) + "static Point link" + depth
        + "(Point p) { return p; }\n";
  }
}
