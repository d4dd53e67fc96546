package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gradient of a formula without loops needs no tape, and its holder is made where the JIT can drop it. */
class ClosedFormulaTest {
  private static final String MODEL = """
      class Model {
        @dev.fluxion.Differentiable
        static double f(double x, %s y) {
          %s
          return bell(x * y) - x * bell(y / 2);
        }
        static double bell(double v) {
          double t = 1 / (1 + 0.2 * Math.abs(v));
          double p = t * (0.3 + t * (-0.4 + t * (1.8 + t * (-1.8 + t * (1.3 + t * (0.1 + t * (0.2 + t * 0.3)))))));
          double q = 1 + t * (0.5 + t * (0.4 + t * (0.3 + t * (0.2 + t * 0.1))));
          return v < 0 ? Math.exp(-v * v) * p / q : 1 - Math.exp(-v * v) * p / q;
        }
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "double, '', true",
    "float, '', true",
    "double, for (int i = 0; i < 9; i++) x *= Math.cos(x);, false"
  })
  void formulaHandsOverItsNumbers(String type, String start, boolean closed) {
    Compilation compilation =
        Javac.withFluxion().compile(MODEL.formatted(type, start)).requireClean();
    boolean single = type.equals("float");
    DerivativeCheck.of(
            new Original(compilation, "Model", "f", single ? Precision.FLOAT : Precision.DOUBLE))
        .at(
            Argument.active("x", -0.7),
            Argument.active("y", single ? (Object) 0.9f : (Object) 0.9));
    String source = compilation.generatedSource("ModelGrad");
    assertEquals(closed, source.contains("new FGradient(numbers[0], "), source);
    assertEquals(!closed, source.contains("Tape.open"), source);
  }

  @ParameterizedTest
  @CsvSource({"0, -Infinity", "Infinity, -0.0", "1e-100, -1e200", "1e150, -1e-300"})
  void reciprocalHasItsDerivativeOverTheWholeRange(double x, double expected) {
    Compilation compilation = Javac.withFluxion()
        .compile(
            "class Model { @dev.fluxion.Differentiable static double f(double x) { return 1 / x; } }")
        .requireClean();
    double actual = (Double) compilation.call("ModelGrad", "f", x).get("dX");
    assertEquals(expected, actual, Double.isFinite(expected) ? 4 * Math.ulp(expected) : 0);
  }
}
