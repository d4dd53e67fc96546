package dev.fluxion.tests.errors;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Code that javac itself rejects gets its error where the user wrote it. */
class BrokenSourceTest {
  @TestFactory
  Stream<DynamicTest> theErrorIsOnTheUsersLine() {
    return Stream.of(
            "double f(double x) { String s = x; return x; }",
            "double f(double x) { if (x > 0) return x; }",
            "double f(double x) { double y; return x * y; }",
            "double f(double x) { double y; if (x > 0) y = x; return y; }",
            "double f(double x) { int n; return x * Integer.valueOf(n).hashCode(); }",
            "double f(double x) { return x; x++; }",
            "double f(double x) { final double y = 1; y = x; return y; }",
            "double f(final double x) { x = 2 * x; return x; }",
            "double f(double x) { return Missing.g(x); }",
            "double f(double x, Missing m) { return x; }",
            "Missing f(double x) { return null; }",
            "double f(double x) throws Missing { return x; }",
            "double f(double x) { Thread.sleep(1); return x; }",
            "double f(double x) { throw new Exception(); }",
            "double f(double x) { int n = 1; n++; Runnable r = () -> System.out.println(n); return x; }",
            "double f(double x) { break; }",
            "double f(double x) { return switch ((int) x) { case 0 -> x; }; }",
            "double f(double x) { return switch ((int) x) { default -> { x++; } }; }",
            "double f(double x) { return g(x); } static double g(double x) { while (x > 0) return x; }",
            "double f(double x) { return x * g().size(); } static Missing g() { return null; }",
            "double f(double x) { return x * table[0]; } static Missing[] table;",
            "double f(double x) { return x; } @Differentiable static double f(double y) { return y; }",
            "double f(double x, double x) { return x; }",
            "double f(double x) { return x; } @Differentiable(wrt = NAME) static double g(double x) { return x; }",
            "double f(double x) { return x; } @Differentiable(wrt = 1) static double g(double x) { return x; }",
            "double f(double x) { return x + ; }")
        .map(method -> DynamicTest.dynamicTest(method, () -> {
          List<Message> errors = Javac.withFluxion()
              .compile(
                  "import dev.fluxion.*; class Model {\n@Differentiable static " + method + "\n}")
              .errors();
          assertFalse(errors.isEmpty());
          for (Message error : errors) {
            assertEquals("Model.java:2", error.file() + ":" + error.line(), error::toString);
            assertFalse(error.text().matches("(?s)\\[Fluxion:(?!Unresolved).*"), error::toString);
          }
        }));
  }

  @Test
  void aClassThatOnlyWaitsForAGeneratedOneIsNotBlamedForAnothersError() {
    Expected.errors(
        "class Bad { @Differentiable static int f(double x) { return 1; } } //! UnsupportedResult: int",
        "class Inner { @Differentiable static double f(double x) { return x * x; } }",
        "class Outer { @Differentiable static double f(double x) { return x * InnerGrad.f(2).dX(); } }");
  }

  @Test
  void aMethodThatUsesItsOwnDerivativeIsTold() {
    Expected.errors("""
        class Model {
          @Differentiable static double f(double x) { //! Circular: f
            return x * ModelGrad.f(x / 2).dX();
          }
        }
        """);
  }
}
