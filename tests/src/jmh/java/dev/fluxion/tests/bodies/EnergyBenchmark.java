package dev.fluxion.tests.bodies;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times the gradient of each spelling of {@link Energy}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(2)
@State(Scope.Thread)
public class EnergyBenchmark {
  /** Four times the bodies are sixteen times the pairs, which tells what allocation grows with. */
  @Param({"128", "512"})
  int bodies;

  private double[] coordinates;
  private double[] mass;
  private Vec3[] positions;

  @Setup
  public void scatter() {
    Random random = new Random(1);
    coordinates = random.doubles(3L * bodies, -1, 1).toArray();
    mass = random.doubles(bodies, 1, 2).toArray();
    positions = new Vec3[bodies];
    Arrays.setAll(positions, body -> Vec3.at(coordinates, body));
  }

  @Benchmark
  public Object plain() {
    return EnergyGrad.plain(coordinates, mass);
  }

  @Benchmark
  public Object localRecords() {
    return EnergyGrad.localRecords(coordinates, mass);
  }

  @Benchmark
  public Object builtArray() {
    return EnergyGrad.builtArray(coordinates, mass);
  }

  @Benchmark
  public Object recordParameter() {
    return EnergyGrad.recordParameter(positions, mass);
  }
}
