package dev.fluxion.tests.hessians;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times the Hessian-vector products of {@link Objectives} beside their gradients. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
@State(Scope.Thread)
public class ProductBenchmark {
  private static final int INPUTS = 1000;

  private final double[][] rows = new double[200][];
  private double[] x;
  private double[] direction;

  @Setup
  public void draw() {
    Random random = new Random(1);
    x = random.doubles(INPUTS, -1, 1).toArray();
    direction = random.doubles(INPUTS, -1, 1).toArray();
    Arrays.setAll(rows, i -> random.doubles(INPUTS, -0.1, 0.1).toArray());
  }

  @Benchmark
  public Object rosenbrockGradient() {
    return ObjectivesGrad.rosenbrock(x);
  }

  @Benchmark
  public Object rosenbrockProduct() {
    return ObjectivesGrad.rosenbrockHvp(x, direction);
  }

  @Benchmark
  public Object logisticGradient() {
    return ObjectivesGrad.logistic(x, rows);
  }

  @Benchmark
  public Object logisticProduct() {
    return ObjectivesGrad.logisticHvp(x, direction, rows);
  }

  @Benchmark
  public Object pendulumGradient() {
    return ObjectivesGrad.pendulum(x);
  }

  @Benchmark
  public Object pendulumProduct() {
    return ObjectivesGrad.pendulumHvp(x, direction);
  }
}
