package dev.fluxion.tests.errors;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeclarationErrorsTest {
  @Test
  void everyBadSignatureOfAClassIsReportedInOneBuild() {
    Expected.errors("""
        class Model {
          record Point(double x, double y) {}
          @Differentiable double instance(double x) { return x; } //! UnsupportedMethod: instance is an instance method
          @Differentiable static native double foreign(double x); //! UnsupportedMethod: foreign has no body
          @Differentiable static int rounded(double x) { return (int) x; } //! UnsupportedResult: type int
          @Differentiable static Double boxed(double x) { return x; } //! UnsupportedResult: java.lang.Double
          @Differentiable static double norm(Point p) { return p.x(); } //! UnsupportedInput: parameter p
          @Differentiable(wrt = "n") static double count(int n) { return n; } //! UnsupportedInput: n of type int
          @Differentiable(wrt = "z") static double typo(double x) { return x; } //! BadWrt: "z", which is not a parameter
          @Differentiable(wrt = "x") static double both(@Constant double x) { return x; } //! BadWrt: is marked @Constant
          @Differentiable static double none(int n, @Constant double x) { return x; } //! NoActiveInput: none has no input
          @Differentiable static double fine(double x) { return x; }
        }
        """);
  }

  @Test
  void namesThatClashAreRefused() {
    Expected.errors("""
        class Model {
          @Differentiable static double f(double x) { return x; }
          @Differentiable static double fVjp(double x, double y) { return x * y; } //! NameClash: ModelGrad.fVjp
        }
        """, """
        class Taken {
          @Differentiable static double f(double x) { return x; } //! NameClash: TakenJvp
        }
        """, "class TakenJvp {}");
  }

  @Test
  void tooManyParametersForTheirTangentsAreRefused() {
    String parameters =
        IntStream.range(0, 100).mapToObj(i -> "double x" + i).collect(Collectors.joining(", "));
    Expected.errors("class Model { @Differentiable static double f(" + parameters
        + ") { return x0; } } //! TooLarge: parameters");
  }

  @Test
  void aBadClassDoesNotHideAnother() {
    Compilation compilation = Expected.errors(
        "class First { @Differentiable static int f(double x) { return 1; } } //! UnsupportedResult: int",
        "class Good { @Differentiable static double f(double x) { return x; } }",
        "class Last { @Differentiable static long f(double x) { return 1; } } //! UnsupportedResult: long");
    assertEquals(Set.of("GoodGrad", "GoodJvp"), compilation.generatedSources().keySet());
  }

  @Test
  void aBadOptionIsNamed() {
    List<Message> errors = Javac.withFluxion()
        .options("-Afluxion.optimize=maybe")
        .compile(
            "class Model { @dev.fluxion.Differentiable static double f(double x) { return x; } }")
        .errors();
    assertEquals(1, errors.size(), errors::toString);
    assertTrue(
        errors.get(0).text().startsWith("[Fluxion:BadOption] -Afluxion.optimize: \"maybe\""));
  }
}
