package dev.fluxion.tests.errors;

import org.junit.jupiter.api.Test;

class RuleErrorsTest {
  @Test
  void rulesAreCheckedEvenIfNothingUsesThem() {
    Expected.errors("""
        class Rules {
          static double f(double x, double[] v) { return x; }
          static int count(double x) { return 1; }
          static void log(double x) {}
          double scale(double x) { return x; }
          record Unit(double x) { Unit { x = Math.signum(x); } double size() { return 1; } Unit twice(double y) { return this; } }
          @JvpRule(of = Unit.class, name = "size") static double p(Unit u, Unit dU) { return 0; } //! RuleSignature: record Unit has a tangent only if
          @VjpRule(of = Unit.class, name = "twice") static double q(Unit u, double y, Unit seed) { return 0; } //! RuleTarget: a @VjpRule has no derivative
          @JvpRule(of = Rules.class, name = "g") static double a(double x, double dX) { return dX; } //! RuleTarget: Rules declares no method "g"
          @JvpRule(of = double.class, name = "f") static double b(double x, double dX) { return dX; } //! RuleTarget: double is not a class
          @JvpRule(of = Rules.class, name = "count") static int c(double x, double dX) { return 0; } //! RuleTarget: Rules.count returns int
          @JvpRule(of = Math.class, name = "sin") double d(double x, double dX) { return dX; } //! RuleSignature: not static
          @JvpRule(of = Math.class, name = "sin") static double e(double x) { return x; } //! RuleSignature: (double, double tangent)
          @JvpRule(of = Math.class, name = "sin") static float h(double x, double dX) { return 0; } //! RuleSignature: must return double
          @JvpRule(of = Math.class, name = "sin") static double i(@Constant double x) { return 0; } //! RuleSignature: that is not @Constant
          @JvpRule(of = Math.class, name = "sin") static native double j(double x, double dX); //! RuleSignature: no body
          @JvpRule(of = Math.class, name = "sin") static double k(double x, double dX) throws Exception { return dX; } //! RuleSignature: throws java.lang.Exception
          @JvpRule(of = Rules.class, name = "log") static void l(double x, double dX) {} //! RuleSignature: the target is void
          @JvpRule(of = Rules.class, name = "scale") static double m(double x, double dX) { return dX; } //! RuleSignature: (Rules, double, double tangent)
          @VjpRule(of = Rules.class, name = "f") static double n(double x, double[] v, double seed) { return 0; } //! RuleSignature: (double, double[], double[] adjoint, double seed)
          @VjpRule(of = Math.class, name = "pow") static double o(double x, double y, double seed) { return 0; } //! RuleSignature: must return double[]
        }
        """);
  }

  @Test
  void aMethodHasOneRuleOfEachKind() {
    Expected.errors("""
        class First {
          @JvpRule(of = Math.class, name = "sin") static double a(double x, double dX) { return dX; } //! DuplicateRule: First.a and Second.b
          @JvpRule(of = Math.class, name = "abs") static double wide(double x, double dX) { return dX; }
          @JvpRule(of = Math.class, name = "pow") static double c(double x, double dX, @Constant double y) { return dX; } //! RuleSignature: differ in which
        }
        """, """
        class Second {
          @JvpRule(of = Math.class, name = "sin") static double b(double x, double dX) { return dX; } //! DuplicateRule: Math.sin has more than one @JvpRule
          @JvpRule(of = Math.class, name = "abs") static float narrow(float x, float dX) { return dX; }
          @VjpRule(of = Math.class, name = "pow") static double d(@Constant double x, double y, double seed) { return seed; } //! RuleSignature: differ in which
        }
        """);
  }

  @Test
  void anActiveArgumentMayNotReachAConstantParameter() {
    Expected.errors("""
        class Model {
          record Grid(double step) {}
          static double snap(double v, double step, double[] table, Grid grid) { return v * step * table[0] * grid.step(); }
          @JvpRule(of = Model.class, name = "snap")
          static double rule(double v, double dV, @Constant double step, @Constant double[] table, @Constant Grid grid) { return dV; }
          @VjpRule(of = Math.class, name = "pow") static double power(double v, @Constant double e, double seed) { return seed; }
          @Differentiable static double number(double x) {
            return snap(1, x, new double[1], new Grid(1)); //! RuleConstant: parameter step of Model.snap
          }
          @Differentiable static double array(double x) {
            return snap(x, 1, new double[] {x}, new Grid(1)); //! RuleConstant: parameter table of Model.snap
          }
          @Differentiable static double object(double x) {
            return snap(x, 1, new double[1], new Grid(x)); //! RuleConstant: parameter grid of Model.snap
          }
          @Differentiable static double adjoint(double x) {
            return Math.pow(2, x); //! RuleConstant: of Math.pow
          }
          @Differentiable static double stopped(double x) { return Math.pow(x, Gradients.stop(x)); }
        }
        """);
  }

  @Test
  void aJvpRuleMustBeLinearInItsTangents() {
    Expected.errors("""
        class Rules {
          @JvpRule(of = Math.class, name = "sin") static double a(double x, double dX) {
            return dX * dX; //! NonlinearRule: multiplies two tangents
          }
          @JvpRule(of = Math.class, name = "cos") static double b(double x, double dX) {
            return x / dX; //! NonlinearRule: divides by a tangent
          }
          @JvpRule(of = Math.class, name = "tan") static double c(double x, double dX) {
            return dX > 1 ? x * dX : dX; //! NonlinearRule: compares a tangent
          }
          @JvpRule(of = Math.class, name = "exp") static double d(double x, double dX) { return helper(dX); }
          static double helper(double t) {
            return Math.abs(t); //! NonlinearRule: applies abs to a tangent
          }
          @JvpRule(of = Math.class, name = "log") static double e(double x, double dX) { return 1 / x; } //! NonlinearRule: when they are zero
          @JvpRule(of = Math.class, name = "sqrt") static double f(double x, double dX) { return x * dX + 1; } //! NonlinearRule: when they are zero
          @JvpRule(of = Math.class, name = "cbrt") static double g(double x, double dX) {
            return (long) dX + dX; //! NonlinearRule: rounds a tangent
          }
          @JvpRule(of = Math.class, name = "sinh") static double h(double x, double dX) {
            return new java.math.BigDecimal(dX).doubleValue(); //! OpaqueCode: new BigDecimal
          }
          @JvpRule(of = Math.class, name = "cosh") static double i(double x, double dX) {
            return Double.compare(dX, 0) > 0 ? dX : 2 * dX; //! NonlinearRule: to a tangent
          }
          @JvpRule(of = Math.class, name = "tanh") static double fine(double x, double dX) {
            double[] terms = {0, -dX / x, (float) dX * 2};
            double sum = 0;
            for (double term : terms) sum = Math.fma(x, term, sum) - Math.scalb(term, 2);
            return x > 0 ? sum : 0;
          }
        }
        """);
  }
}
