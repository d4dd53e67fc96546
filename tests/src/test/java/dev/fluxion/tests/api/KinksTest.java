package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Result;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each row is an expression, a point, and the derivatives by x and y there, in both modes. */
class KinksTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private record Row(String expression, double x, double y, double dX, double dY) {}

  private static final List<Row> ROWS = List.of(
      new Row("abs(x) + signum(y)", 0, 0, 0, 0),
      new Row("floor(x) + ceil(x) + rint(y) + round(y) + (int) x + (long) y", 1, 0.5, 0, 0),
      new Row("hypot(x, y)", 0, 0, 0, 0),
      new Row("max(x, y)", 1, 1, 1, 0),
      new Row("min(x, y)", 1, 1, 1, 0),
      new Row("max(0, x) + max(y, 0)", 0, 0, 0, 1),
      new Row("pow(x, y)", 0, 2, 0, 0),
      new Row("pow(x, y)", 0, 1, 1, 0),
      new Row("pow(x, 0) + pow(0, y)", 0, 0.5, 0, 0),
      new Row("pow(x, 3) + y", -2, 0, 12, 1),
      new Row("x + 0 * sqrt(y)", 1, 0, 1, 0),
      new Row("x + sqrt(y)", 1, 0, 1, INFINITY),
      new Row("x + cbrt(y)", 1, 0, 1, INFINITY),
      new Row("x + asin(y)", 1, 1, 1, INFINITY),
      new Row("x + acos(y)", 1, 1, 1, -INFINITY),
      new Row("x + pow(y, 0.5)", 1, 0, 1, INFINITY),
      new Row("max(x, log(y))", 1, 0, 1, 0),
      new Row("max(x, log10(y) + log1p(y - 1))", 1, 0, 1, 0),
      new Row("min(x, 1 / y)", 1, 0, 1, 0),
      new Row("min(x, exp(y) + expm1(y) + sinh(y) + cosh(y))", 1, 1000, 1, 0),
      new Row("min(x, pow(y, 2))", 1, 1e308, 1, 0),
      new Row("x + sqrt(-1 - floor(y))", 1, 0, 1, 0),
      new Row("pick(x, sqrt(y) + log(y) + asin(y) + acos(y) + pow(y, y / 4))", 1, -2, 1, 0),
      new Row(
          "pick(x, sin(y) + cos(y) + tan(y) + y % 2 + 2 % y + IEEEremainder(2, y))",
          1, INFINITY, 1, 0),
      new Row(
          "pick(x, atan(y) + tanh(y) + abs(y) + hypot(x, y) + atan2(x, y) + x / y + fma(y, y, y))",
          1,
          Double.NaN,
          1,
          0),
      new Row("1 / (1 + exp(-x)) + y", -800, 0, 0, 1),
      new Row("hypot(x, y)", 3e300, 4e300, 0.6, 0.8),
      new Row("hypot(x, y)", 3e-300, 4e-300, 0.6, 0.8),
      new Row("atan2(x, y)", 1e200, 1e200, 5e-201, -5e-201),
      new Row("atan2(x, y)", 1e-200, 1e-200, 5e199, -5e199),
      new Row("x / y", 1e200, 1e200, 1e-200, -1e-200),
      new Row("x / y", 1e-200, 1e-200, 1e200, -1e200),
      new Row("atan(x) + tanh(y)", 1e153, 300, 1e-306, 4 * Math.exp(-600)),
      new Row("log10(x) + cbrt(y)", 1e307, 1e-300, 1e-307 / Math.log(10), 1e200 / 3),
      new Row("pow(x, y)", 1e200, 1.5, 1.5e100, 1e300 * Math.log(1e200)),
      new Row("pow(x, 3) + expm1(y)", 1e150, -50, 3e300, Math.exp(-50)));

  @TestFactory
  Stream<DynamicTest> derivativesAreTheDocumentedOnes() {
    StringBuilder source = new StringBuilder("import static java.lang.Math.*; class Model {\n");
    source.append("static double pick(double a, double b) { return new double[] {a, b}[0]; }\n");
    for (int i = 0; i < ROWS.size(); i++) {
      source.append(
          "@dev.fluxion.Differentiable static double f%s(double x, double y) { return %s; }\n"
              .formatted(i, ROWS.get(i).expression()));
    }
    Compilation model = Javac.withFluxion().compile(source + "}").requireClean();
    return IntStream.range(0, ROWS.size())
        .mapToObj(i -> DynamicTest.dynamicTest(
            ROWS.get(i).toString(), () -> check(model, "f" + i, ROWS.get(i))));
  }

  private static void check(Compilation model, String name, Row row) {
    Result gradient = model.call("ModelGrad", name, row.x(), row.y());
    assertClose(row.dX(), gradient.number("dX"));
    assertClose(row.dY(), gradient.number("dY"));
    assertClose(
        row.dX(), model.call("ModelJvp", name, row.x(), 1.0, row.y(), 0.0).number("tangent"));
    assertClose(
        row.dY(), model.call("ModelJvp", name, row.x(), 0.0, row.y(), 1.0).number("tangent"));
    assertClose(0, model.call("ModelGrad", name + "Vjp", row.x(), row.y(), 0.0).number("dY"));
  }

  private static void assertClose(double expected, double actual) {
    // Adding zero makes the two zeros one.
    assertEquals(
        expected + 0.0, actual + 0.0, Double.isFinite(expected) ? 1e-12 * Math.abs(expected) : 0);
  }
}
