package dev.fluxion.tests.peers;

import java.util.concurrent.TimeUnit;
import org.hipparchus.analysis.differentiation.Gradient;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times each way to get a workload's gradient on the JVM. {@link Peers} makes a table of them. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@State(Scope.Thread)
public class PeersBenchmark {
  private static final double STEP = 1e-7;

  /** The default is only for a run of every benchmark, which the larger ones would hold up. */
  @Param("LLSQ")
  public Workload workload;

  @Param("1")
  public int scale;

  private Objective objective;
  private Runnable comparison = () -> {};

  @Setup
  public void draw() {
    objective = workload.at(scale);
  }

  @TearDown
  public void compare() {
    comparison.run();
  }

  @Benchmark
  public double plain() {
    return objective.value();
  }

  @Benchmark
  public Object fluxion() {
    return objective.gradient();
  }

  @Benchmark
  public Object hipparchus() {
    double[][] rows = Objective.rows(objective.inputs());
    int count = objective.inputCount();
    Gradient[][] variables = new Gradient[rows.length][];
    for (int i = 0, next = 0; i < rows.length; i++) {
      variables[i] = new Gradient[rows[i].length];
      for (int j = 0; j < rows[i].length; j++) {
        variables[i][j] = Gradient.variable(count, next++, rows[i][j]);
      }
    }
    double[] gradient = objective.overloaded(variables).getGradient();
    comparison = () -> objective.requireGradient("Hipparchus", gradient, 1e-9);
    return gradient;
  }

  /** Forward differences, which take the fewest calls. */
  @Benchmark
  public Object differences() {
    double value = objective.value();
    double[] gradient = new double[objective.inputCount()];
    int next = 0;
    for (double[] row : Objective.rows(objective.inputs())) {
      for (int j = 0; j < row.length; j++) {
        double original = row[j];
        row[j] += STEP;
        gradient[next++] = (objective.value() - value) / STEP;
        row[j] = original;
      }
    }
    comparison = () -> objective.requireGradient("finite differences", gradient, 1e-4);
    return gradient;
  }
}
