package dev.fluxion.tests.jacobians;

import dev.fluxion.runtime.SparsityPattern;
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

/** Times the sparse Jacobians of {@link Stencils} with 100,000 inputs. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
@State(Scope.Thread)
public class TridiagonalBenchmark {
  private double[] x;
  private SparsityPattern broyden;
  private SparsityPattern bratu;

  @Setup
  public void findPatterns() {
    x = new Random(1).doubles(100_000, -1, 1).toArray();
    broyden = StencilsGrad.broydenSparseJacobian(x).pattern();
    bratu = StencilsGrad.bratuSparseJacobian(x).pattern();
  }

  @Benchmark
  public Object broydenPlain() {
    return Stencils.broyden(x);
  }

  @Benchmark
  public Object broydenKnownPattern() {
    return StencilsGrad.broydenSparseJacobian(broyden, x);
  }

  @Benchmark
  public Object broydenNewPattern() {
    return StencilsGrad.broydenSparseJacobian(x);
  }

  @Benchmark
  public Object bratuPlain() {
    return Stencils.bratu(x);
  }

  @Benchmark
  public Object bratuKnownPattern() {
    return StencilsGrad.bratuSparseJacobian(bratu, x);
  }
}
