package dev.fluxion.tests.options;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The time for one option's price alone, and for its price with its derivatives by all five inputs. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(GreeksBenchmark.OPTIONS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class GreeksBenchmark {
  static final int OPTIONS = 256;

  private final Random random = new Random(1);
  private final double[] spots = between(80, 120);
  private final double[] strikes = between(80, 120);
  private final double[] rates = between(0, 0.06);
  private final double[] volatilities = between(0.1, 0.5);
  private final double[] years = between(0.25, 3);

  private double[] between(double least, double most) {
    return random.doubles(OPTIONS, least, most).toArray();
  }

  @Benchmark
  public void price(Blackhole sink) {
    for (int i = 0; i < OPTIONS; i++) {
      sink.consume(BlackScholes.call(spots[i], strikes[i], rates[i], volatilities[i], years[i]));
    }
  }

  @Benchmark
  public void priceAndGreeks(Blackhole sink) {
    for (int i = 0; i < OPTIONS; i++) {
      var greeks = BlackScholesGrad.call(spots[i], strikes[i], rates[i], volatilities[i], years[i]);
      sink.consume(greeks.value());
      sink.consume(greeks.dSpot());
      sink.consume(greeks.dStrike());
      sink.consume(greeks.dRate());
      sink.consume(greeks.dVolatility());
      sink.consume(greeks.dYears());
    }
  }
}
