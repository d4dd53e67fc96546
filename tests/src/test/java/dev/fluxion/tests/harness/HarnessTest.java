package dev.fluxion.tests.harness;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class HarnessTest {
  @Test
  void aLintWarningIsNotClean() {
    Compilation compilation =
        Javac.plain().compile("package demo;\nclass Model { int one = (int) 1; }");
    Message warning = compilation.diagnostics().get(0);
    assertEquals("Model.java", warning.file());
    assertEquals(2, warning.line());
    assertEquals(List.of(), compilation.errors());
    assertThrows(Mismatch.class, compilation::requireClean);
  }

  @Test
  void callsChooseOverloadsAndThrowWhatTheMethodThrows() {
    Compilation compilation = Javac.plain().compile("""
        class Model {
          private static int f(double[][] rows) { return rows.length; }
          private static int f(int n) throws java.io.IOException { throw new java.io.IOException(); }
        }
        """);
    assertEquals(3, compilation.call("Model", "f", (Object) new double[3][0]).object());
    assertThrows(IOException.class, () -> compilation.call("Model", "f", 1));
  }

  @Test
  void measuresBytecode() {
    Compilation compilation =
        Javac.plain().compile("class Model { static double f(double a) { return a * 2.5; } }");
    // dload_0, ldc2_w and its index, dmul, dreturn.
    assertEquals(6, MethodSizes.of(compilation.classBytes().get("Model")).get("f(D)D"));
  }

  @Test
  void differencesAreExactForQuartics() {
    double[] gradient =
        FiniteDifferences.gradient(x -> Math.pow(x[0], 4) * x[1], new double[] {2, 3}, 0.5);
    assertArrayEquals(new double[] {96, 16}, gradient, 1e-12);
  }
}
