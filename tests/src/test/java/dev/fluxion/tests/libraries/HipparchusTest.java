package dev.fluxion.tests.libraries;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.Differentiable;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.ClassicalRungeKuttaIntegrator;
import org.hipparchus.util.FastMath;
import org.hipparchus.util.SinCos;
import org.junit.jupiter.api.Test;

/** Differentiates through Hipparchus, from its sources jars. */
class HipparchusTest {
  private static final double END = 2;

  /** Where logistic growth is at the end. */
  @Differentiable
  static double population(double rate, double capacity, double start) {
    OrdinaryDifferentialEquation growth = new OrdinaryDifferentialEquation() {
      @Override
      public int getDimension() {
        return 1;
      }

      @Override
      public double[] computeDerivatives(double t, double[] y) {
        return new double[] {rate * y[0] * (1 - y[0] / capacity)};
      }
    };
    return new ClassicalRungeKuttaIntegrator(0.005)
        .integrate(growth, new ODEState(0, new double[] {start}), END)
        .getPrimaryState()[0];
  }

  @Differentiable(order = 2)
  static double pairs(double x) {
    SinCos angle = FastMath.sinCos(x);
    return angle.sin() * angle.cos() + FastMath.sinhCosh(x).cosh();
  }

  @Test
  void theSensitivitiesOfRungeKuttaAreThoseOfTheExactSolution() {
    double rate = 1.3;
    double capacity = 5;
    double start = 0.7;
    double decay = Math.exp(-rate * END);
    double end = 1 / ((1 - decay) / capacity + decay / start);

    var gradient = HipparchusTestGrad.population(rate, capacity, start);

    assertEquals(population(rate, capacity, start), gradient.value());
    assertEquals(end * end * END * decay * (1 / start - 1 / capacity), gradient.dRate(), 1e-9);
    assertEquals(end * end * (1 - decay) / (capacity * capacity), gradient.dCapacity(), 1e-9);
    assertEquals(end * end * decay / (start * start), gradient.dStart(), 1e-9);
    assertEquals(
        gradient.dRate(),
        HipparchusTestJvp.population(rate, 1, capacity, 0, start, 0).tangent(),
        1e-12);
  }

  @Test
  void pairsOfFunctionsHaveRulesThatHoldAtZeroToo() {
    for (double x : new double[] {0, 0.2, -3}) {
      var found = HipparchusTestGrad.pairsHessian(x);
      assertEquals(pairs(x), found.value());
      assertEquals(Math.cos(2 * x) + Math.sinh(x), found.gradient()[0], 1e-14);
      assertEquals(Math.cosh(x) - 2 * Math.sin(2 * x), found.hessian()[0][0], 1e-14);
    }
  }
}
