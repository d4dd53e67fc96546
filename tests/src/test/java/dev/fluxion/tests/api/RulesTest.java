package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import org.junit.jupiter.api.Test;

/** Which rule runs and how often, and what happens when a target breaks its side of the bargain. */
class RulesTest {
  private static final Compilation MODEL = Javac.withFluxion().compile("""
      import dev.fluxion.*;
      class Model {
        static String seeds = "";
        static String takeSeeds() { String all = seeds; seeds = ""; return all; }

        static double both(double v) { return v; }
        @JvpRule(of = Model.class, name = "both") static double forward(double v, double dV) { return 2 * dV; }
        @VjpRule(of = Model.class, name = "both") static double reverse(double v, double seed) { return 3 * seed; }
        @Differentiable static double byMode(double x) { return both(x); }

        static double[] twice(double[] v) { return new double[] {2 * v[0], 2 * v[1]}; }
        @VjpRule(of = Model.class, name = "twice")
        static void logged(double[] v, double[] dV, double[] seed) {
          seeds += java.util.Arrays.toString(seed);
          for (int i = 0; i < 2; i++) dV[i] += 2 * seed[i];
        }
        @Differentiable static double weighted(double[] w) { double[] y = twice(w); return 5 * y[0] + 7 * y[1]; }

        @JvpRule(of = Math.class, name = "floor") static double through(double v, double dV) { return dV; }
        @Differentiable static double stepped(double x) { return Math.floor(x) * x; }

        static double[] odd(double[] v, int how) {
          if (how == 0) v[0]++;
          return how == 1 ? v : new double[how];
        }
        @JvpRule(of = Model.class, name = "odd") static double[] oddTangent(double[] v, double[] dV, int how) { return dV; }
        @Differentiable static double misuse(double[] w, int how) { return odd(w, how)[0]; }

        static void add(double[] from, double[] to) { to[0] += from[0]; }
        @JvpRule(of = Model.class, name = "add")
        static void addTangent(double[] from, double[] dFrom, double[] to, double[] dTo) { dTo[0] += dFrom[0]; }
        @Differentiable static double inPlace(double x) { double[] v = {x}; add(v, v); return v[0]; }

        static double pair(double a, double b) { return a + b; }
        @VjpRule(of = Model.class, name = "pair") static double[] tooFew(double a, double b, double seed) { return new double[] {seed}; }
        @Differentiable static double paired(double x) { return pair(x, x); }
      }
      """).requireClean();

  @Test
  void eachModeTakesItsOwnRule() {
    assertEquals(2, MODEL.call("ModelJvp", "byMode", 1.0, 1.0).number("tangent"));
    assertEquals(3, MODEL.call("ModelGrad", "byMode", 1.0).number("dX"));
  }

  @Test
  void reverseModeCallsAnAdjointOnceWithTheWholeSeed() {
    Object w = new double[] {1, 1};
    assertArrayEquals(
        new double[] {10, 14}, MODEL.call("ModelGrad", "weighted", w).vector("dW"));
    assertEquals("[5.0, 7.0]", MODEL.call("Model", "takeSeeds").object());
  }

  @Test
  void aRuleReplacesABuiltInDerivative() {
    assertEquals(5, MODEL.call("ModelGrad", "stepped", 2.5).number("value"));
    assertEquals(4.5, MODEL.call("ModelGrad", "stepped", 2.5).number("dX"));
  }

  @Test
  void whatARuleDoesNotCoverThrows() {
    fails("argument v of Model.odd was written", "misuse", new double[] {1, 2}, 0);
    fails("the result and argument v of Model.odd are the same", "misuse", new double[] {1, 2}, 1);
    fails("the tangent from the rule for Model.odd has length 2", "misuse", new double[] {1, 2}, 3);
    fails("argument from of Model.add and argument to of Model.add are the same", "inPlace", 1.0);
    fails("Model.tooFew must return 2 adjoints", "paired", 1.0);
  }

  private static void fails(String words, String method, Object... arguments) {
    assertRefused(RuntimeException.class, words, () -> MODEL.call("ModelGrad", method, arguments));
  }
}
