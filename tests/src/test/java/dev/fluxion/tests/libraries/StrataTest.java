package dev.fluxion.tests.libraries;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.opengamma.strata.pricer.impl.option.BlackFormulaRepository;
import com.opengamma.strata.pricer.impl.volatility.smile.SabrHaganVolatilityFunctionProvider;
import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import org.junit.jupiter.api.Test;

/** Compares the derivatives of Strata's formulas with Strata's own hand-written adjoints. */
class StrataTest {
  private static final SabrHaganVolatilityFunctionProvider SABR =
      SabrHaganVolatilityFunctionProvider.DEFAULT;

  @Differentiable
  static double black(
      double forward, double strike, double expiry, double volatility, boolean isCall) {
    return BlackFormulaRepository.price(forward, strike, expiry, volatility, isCall);
  }

  @Differentiable
  static double sabr(
      double forward,
      double strike,
      @Constant double expiry,
      double alpha,
      double beta,
      double rho,
      double nu) {
    return SABR.volatility(forward, strike, expiry, alpha, beta, rho, nu);
  }

  @Test
  void blackFormula() {
    for (double strike : new double[] {60, 95, 104, 110, 180}) {
      for (boolean isCall : new boolean[] {true, false}) {
        var found = StrataTestGrad.black(104, strike, 1.5, 0.3, isCall);
        assertEquals(black(104, strike, 1.5, 0.3, isCall), found.value());
        assertArrayEquals(
            BlackFormulaRepository.priceAdjoint(104, strike, 1.5, 0.3, isCall)
                .getDerivatives()
                .toArray(),
            new double[] {found.dForward(), found.dStrike(), found.dExpiry(), found.dVolatility()},
            1e-10);
      }
    }
  }

  @Test
  void sabrVolatility() {
    for (double strike : new double[] {0.01, 0.04, 0.06, 0.2}) {
      for (double rho : new double[] {-0.6, 0, 0.4}) {
        var found = StrataTestGrad.sabr(0.05, strike, 1.5, 0.05, 0.5, rho, 0.4);
        assertEquals(sabr(0.05, strike, 1.5, 0.05, 0.5, rho, 0.4), found.value());
        assertArrayEquals(
            SABR.volatilityAdjoint(0.05, strike, 1.5, 0.05, 0.5, rho, 0.4)
                .getDerivatives()
                .toArray(),
            new double[] {
              found.dForward(),
              found.dStrike(),
              found.dAlpha(),
              found.dBeta(),
              found.dRho(),
              found.dNu()
            },
            1e-10);
      }
    }
  }
}
