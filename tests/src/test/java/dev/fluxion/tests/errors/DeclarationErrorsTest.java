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
          record Count(int n, @Constant double unit) {}
          enum Sign { PLUS; double factor = 1; }
          @Differentiable double instance(int n) { return n; } //! NoActiveInput: "this" in wrt
          @Differentiable(wrt = "this") double empty() { return 1; } //! UnsupportedInput: by this, because its type Model
          @Differentiable(wrt = "this") static double noReceiver(double x) { return x; } //! BadWrt: a static method does not have
          @Differentiable static native double foreign(double x); //! UnsupportedMethod: foreign has none
          @Differentiable static int rounded(double x) { return (int) x; } //! UnsupportedResult: type int
          @Differentiable static Object erased(double x) { return x; } //! UnsupportedResult: java.lang.Object
          @Differentiable static Count counted(double x) { return new Count(1, x); } //! UnsupportedResult: Model.Count
          @Differentiable static double implied(Count c, Double boxed) { return boxed; } //! NoActiveInput: implied has no input
          @Differentiable(wrt = "c") static double named(Count c) { return c.unit(); } //! UnsupportedInput: its type Model.Count
          @Differentiable(wrt = "s") static double signed(Sign s) { return s.factor; } //! UnsupportedInput: its type Model.Sign
          @Differentiable(wrt = "r") static double drawn(java.util.Random r) { return r.nextDouble(); } //! UnsupportedInput: java.util.Random
          @Differentiable(wrt = "t") static <T> double any(T t) { return 1; } //! UnsupportedInput: its type T
          @Differentiable(wrt = "n") static double count(int n) { return n; } //! UnsupportedInput: its type int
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

  @Test
  void theOrderIsOneOrTwoAndTwoNeedsOneNumber() {
    Expected.errors("""
        class Model {
          @Differentiable(order = 3) static double f(double x) { return x; } //! BadOrder: 3
          @Differentiable(order = 2) static double[] g(double[] x) { return x; } //! BadOrder: 2
        }
        """);
  }
}
