package dev.fluxion.tests.strata;

import com.opengamma.strata.pricer.impl.option.BlackFormulaRepository;
import com.opengamma.strata.pricer.impl.volatility.smile.SabrHaganVolatilityFunctionProvider;
import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times the gradients that Fluxion derives from Strata's sources beside Strata's hand-written adjoints. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(2)
@State(Scope.Thread)
public class StrataBenchmark {
  private static final SabrHaganVolatilityFunctionProvider HAGAN =
      SabrHaganVolatilityFunctionProvider.DEFAULT;

  // Not final, so that the JIT cannot work the answers out.
  double forward = 0.05;
  double strike = 0.04;
  double expiry = 1.5;
  double volatility = 0.3;
  double alpha = 0.05;
  double beta = 0.6;
  double rho = -0.25;
  double nu = 0.4;

  @Differentiable
  static double call(double f, double k, double t, double sigma) {
    return BlackFormulaRepository.price(f, k, t, sigma, true);
  }

  @Differentiable
  static double smile(
      double f, double k, @Constant double t, double a, double b, double r, double n) {
    return HAGAN.volatility(f, k, t, a, b, r, n);
  }

  @Benchmark
  public double blackValue() {
    return call(forward, strike, expiry, volatility);
  }

  @Benchmark
  public Object blackByHand() {
    return BlackFormulaRepository.priceAdjoint(forward, strike, expiry, volatility, true);
  }

  @Benchmark
  public Object blackByFluxion() {
    return StrataBenchmarkGrad.call(forward, strike, expiry, volatility);
  }

  @Benchmark
  public double sabrValue() {
    return smile(forward, strike, expiry, alpha, beta, rho, nu);
  }

  @Benchmark
  public Object sabrByHand() {
    return HAGAN.volatilityAdjoint(forward, strike, expiry, alpha, beta, rho, nu);
  }

  @Benchmark
  public Object sabrByFluxion() {
    return StrataBenchmarkGrad.smile(forward, strike, expiry, alpha, beta, rho, nu);
  }
}
