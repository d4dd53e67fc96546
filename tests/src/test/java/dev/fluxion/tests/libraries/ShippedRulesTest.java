package dev.fluxion.tests.libraries;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.tests.harness.FiniteDifferences;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.Test;

/** The rules for Commons Math, whose sources are not on the processor path. */
class ShippedRulesTest {
  private static final int FUNCTIONS = 17;

  @Differentiable(order = 2)
  static double function(int which, double x, @Constant NormalDistribution normal) {
    return switch (which) {
      case 0 -> FastMath.exp(x) * FastMath.atan2(x, 2) + FastMath.cbrt(x) * FastMath.abs(-x);
      case 1 -> FastMath.asinh(x);
      case 2 -> FastMath.acosh(1 + x);
      case 3 -> FastMath.atanh(x);
      case 4 -> FastMath.log(2 + x, x);
      case 5 -> FastMath.pow(-x, 3) + FastMath.pow(x, -2L) + FastMath.pow(x, 0);
      case 6 -> Erf.erf(x) * Erf.erfc(2 * x);
      case 7 -> Erf.erf(x * x, x);
      case 8 -> Erf.erfInv(x);
      case 9 -> Erf.erfcInv(x);
      case 10 -> Gamma.logGamma(x) + Gamma.logGamma(50 * x);
      case 11 -> Gamma.gamma(x) + Gamma.gamma(x - 3);
      case 12 -> Gamma.digamma(x) + Gamma.digamma(x - 2);
      case 13 -> Gamma.trigamma(x) + Gamma.trigamma(x - 2);
      case 14 -> normal.cumulativeProbability(x) + normal.probability(-x, x);
      case 15 -> normal.inverseCumulativeProbability(x);
      default -> normal.density(x) + normal.logDensity(x);
    };
  }

  @Differentiable
  static double flatInTheirCode(double x) {
    return Erf.erf(x) + FastMath.sin(x) + FastMath.asinh(x) + FastMath.pow(x, 1);
  }

  @Test
  void bothOrdersAgreeWithDifferences() {
    NormalDistribution normal = new NormalDistribution(0.3, 1.7);
    for (int which : IntStream.range(0, FUNCTIONS).toArray()) {
      for (double x : new double[] {0.35, 0.8}) {
        var found = ShippedRulesTestGrad.functionHessian(which, x, normal);
        double slope = FiniteDifferences.derivative(at -> function(which, at, normal), x, 1e-4);
        double curvature = FiniteDifferences.derivative(
            at -> ShippedRulesTestGrad.function(which, at, normal).dX(), x, 1e-4);
        assertEquals(function(which, x, normal), found.value());
        assertEquals(slope, found.gradient()[0], 1e-7 * (1 + Math.abs(slope)), "function " + which);
        assertEquals(
            curvature,
            found.hessian()[0][0],
            1e-7 * (1 + Math.abs(curvature)),
            "function " + which);
      }
    }
  }

  @Test
  void aSpecialCaseOfTheLibraryLosesNoDerivative() {
    assertEquals(
        2 / Math.sqrt(Math.PI) + 3, ShippedRulesTestGrad.flatInTheirCode(0).dX(), 1e-15);
  }
}
