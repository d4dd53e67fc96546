package dev.fluxion.tests.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plants one fault at a time in hand-written derivatives, to show that each check can fail. */
class DerivativeCheckTest {
  private static final String MODEL = """
      class Model {
        static int effects;
        static double f(double[] x, double a) { effects++; x[0] *= a; return x[0] * x[1]; }
        static double kinked(double a) { return Math.abs(a - 1); }
      }
      class ModelJvp {
        record Dual(double value, double tangent) {}
        static Dual f(double[] x, double[] dX, double a, double dA) {
          dX[0] = dX[0] * a + x[0] * dA;
          double value = Model.f(x, a);
          double tangent = dX[0] * x[1] + x[0] * dX[1];
          /*forward*/
          return new Dual(value, tangent);
        }
      }
      class ModelGrad {
        record Adjoints(double value, double[] dX, double dA) {}
        static Adjoints f(double[] x, double a) { return fVjp(x, new double[2], a, 1); }
        static Adjoints fVjp(double[] x, double[] dX, double a, double seed) {
          double initial = x[0];
          double value = Model.f(x, a);
          /*entry*/
          dX[1] += seed * x[0];
          dX[0] += seed * x[1];
          double dA = dX[0] * initial;
          dX[0] *= a;
          /*reverse*/
          return new Adjoints(value, dX, dA);
        }
        static Pullback fPullback(double[] x, double a) {
          double[] kept = x.clone();
          /*keep*/
          return new Pullback(kept, a, new double[2], Model.f(x, a));
        }
        record Pullback(double[] x, double a, double[] shared, double value) {
          Adjoints apply(double seed) {
            double[] dX = new double[2];
            /*apply*/
            return fVjp(x.clone(), dX, a, seed);
          }
          void close() {}
        }
      }
      """;
  private static final List<Argument> POINT =
      List.of(Argument.active("x", new double[] {0.7, -1.3}), Argument.active("a", 0.4));

  @Test
  void acceptsRightDerivatives() {
    assertEquals(Slope.NONZERO, DerivativeCheck.of(original(MODEL, "f")).at(POINT, new Random(1)));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      forward | value = Math.nextUp(value); | Jvp value
      forward | tangent += 1e-5;            | Jvp against finite differences
      forward | tangent = Double.NaN;       | Jvp against finite differences
      forward | dX[0] = 0;                  | Jvp against finite differences
      reverse | x[0] = initial;             | Grad argument x
      reverse | Model.effects++;            | Grad effects
      reverse | dA += 1e-8;                 | Grad against Jvp
      reverse | dX[1] = Double.NaN;         | Grad against Jvp
      entry   | dX[1] = 0;                  | Vjp against Jvp
      entry   | seed = 1;                   | Vjp against Jvp
      keep    | kept = x;                   | Pullback against Jvp
      apply   | dX = shared;                | Pullback against Jvp
      """)
  void namesTheCheckThatAFaultBreaks(String place, String fault, String check) {
    DerivativeCheck faulty =
        DerivativeCheck.of(original(MODEL.replace("/*" + place + "*/", fault), "f"));
    assertEquals(
        check,
        assertThrows(Mismatch.class, () -> faulty.at(POINT, new Random(1))).check());
  }

  @Test
  void followsRowsThatAVoidMethodSwaps() {
    String source = """
        class Model {
          static void swap(double[][] m) { double[] row = m[0]; m[0] = m[1]; m[1] = row; }
          static void f(double[][] m, double[] c) { m[0][0] *= c[0]; swap(m); }
        }
        class ModelJvp {
          static void f(double[][] m, double[][] dM, double[] c) { Model.f(m, c); Model.f(dM, c); }
        }
        class ModelGrad {
          static void fVjp(double[][] m, double[][] dM, double[] c) {
            Model.f(m, c);
            Model.swap(dM);
            dM[0][0] *= c[0];
          }
        }
        """;
    List<Argument> point = List.of(
        Argument.active("m", new double[][] {{1, 2}, {3, 4}}), Argument.passive("c", new double[] {5
        }));
    assertEquals(Slope.NONZERO, DerivativeCheck.of(original(source, "f")).at(point, new Random(1)));
    DerivativeCheck unswapped =
        DerivativeCheck.of(original(source.replace("Model.swap(dM);", ""), "f"));
    assertThrows(Mismatch.class, () -> unswapped.at(point, new Random(1)));
  }

  @Test
  void seesAKinkOnlyWhenItIsWithinTheSteps() {
    Original kinked = original(MODEL, "kinked");
    assertEquals(
        Slope.KINK, kinked.slopeAt(List.of(Argument.active("a", 1.000001)), new Random(1)));
    assertEquals(
        Slope.NONZERO, kinked.slopeAt(List.of(Argument.active("a", 1.001)), new Random(1)));
  }

  private static Original original(String source, String method) {
    return new Original(
        Javac.plain().compile(source).requireClean(), "Model", method, Precision.DOUBLE);
  }
}
