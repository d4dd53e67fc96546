package dev.fluxion.tests.libraries;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.tests.harness.FiniteDifferences;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules for Commons Math, whose sources are not on the processor path. */
class ShippedRulesTest {
  private static final int FUNCTIONS = 20;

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
      case 16 -> Beta.logBeta(x, 3 * x);
      case 17 -> Gamma.regularizedGammaP(3 * x, x * x) + 2 * Gamma.regularizedGammaQ(x, 9 * x);
      case 18 -> Beta.regularizedBeta(x, 2 * x, 1 + x);
      default -> normal.density(x) + normal.logDensity(x);
    };
  }

  @Differentiable
  static double flatInTheirCode(double x) {
    return Erf.erf(x) + FastMath.sin(x) + FastMath.asinh(x) + FastMath.pow(x, 1);
  }

  @Differentiable
  static double withShapes(int which, double[] p) {
    return switch (which) {
      case 0 -> Beta.logBeta(p[0], p[1]);
      case 1 -> Beta.regularizedBeta(p[2], p[0], p[1]);
      default -> Gamma.regularizedGammaP(p[0], p[1]);
    };
  }

  /** The library's code takes a maximum of equal shapes, and ends its fractions early at whole ones. */
  @ParameterizedTest
  @CsvSource({
    "2, 2, 0.3",
    "2, 3, 0.8",
    "1, 1, 0.5",
    "1, 9, 0.01",
    "0.05, 1.1, 0.4",
    "0.5, 0.5, 0.99",
    "30, 3, 0.9",
    "400, 402, 0.5",
    "400, 390, 0.51",
    "40000, 40002, 0.5"
  })
  void shapesMayBeEqualOrWhole(double a, double b, double x) {
    double[] point = {a, b, x};
    for (int which : IntStream.range(0, 3).toArray()) {
      double[] found = ShippedRulesTestGrad.withShapes(which, point).dP();
      for (int i : IntStream.range(0, 3).toArray()) {
        double step = i == 2 ? 1e-5 : 1e-3 * Math.min(point[i], Math.sqrt(point[i]));
        double slope = FiniteDifferences.derivative(
            at -> withShapes(
                which,
                IntStream.range(0, 3).mapToDouble(k -> k == i ? at : point[k]).toArray()),
            point[i],
            step);
        assertEquals(
            slope, found[i], 1e-6 * Math.abs(slope) + 1e-11, "function " + which + " by " + i);
      }
    }
  }

  /** With b = 2, I is x^a (1 + a (1 - x)). As a vanishes, P's slope at 1 tends to minus the exponential integral. */
  @Test
  void tinyShapesLoseNoDigits() {
    double[] beta =
        ShippedRulesTestGrad.withShapes(1, new double[] {1e-12, 2, 0.25}).dP();
    assertEquals(Math.log(0.25) + 0.75, beta[0], 1e-10);
    assertEquals(
        -0.21938393439552,
        ShippedRulesTestGrad.withShapes(2, new double[] {1e-12, 1, 0}).dP()[0],
        1e-10);
  }

  @Differentiable(order = 2)
  static double flatAtZero(double x) {
    return FastMath.pow(x, 2)
        + 10 * Gamma.regularizedGammaP(2, x)
        + 100 * Beta.regularizedBeta(x, 2, 2);
  }

  @Test
  void aSlopeOfZeroHasItsOwnDerivative() {
    assertEquals(2 + 10 + 600, ShippedRulesTestGrad.flatAtZeroHessian(0).hessian()[0][0], 1e-10);
  }

  @Test
  void aHugeShapeLosesNoDigitsOrGivesNaN() {
    assertEquals(
        -1e-15, ShippedRulesTestGrad.withShapes(0, new double[] {1, 1e15, 0}).dP()[1], 1e-28);
    assertEquals(
        Double.NaN,
        ShippedRulesTestGrad.withShapes(2, new double[] {1e11, 1, 0}).dP()[0]);
  }

  @Test
  void theEndsOfTheDomainsHaveTheirLimits() {
    assertArrayEquals(
        new double[] {0, 1, 0},
        ShippedRulesTestGrad.withShapes(2, new double[] {1, 0, 0}).dP(),
        1e-13);
    assertArrayEquals(
        new double[] {0, 0, 3},
        ShippedRulesTestGrad.withShapes(1, new double[] {1, 3, 0}).dP(),
        1e-13);
    assertArrayEquals(
        new double[] {0, 0, 0},
        ShippedRulesTestGrad.withShapes(1, new double[] {2, 3, 1}).dP(),
        1e-13);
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
