package dev.fluxion.tests.jacobians;

import java.util.concurrent.TimeUnit;
import org.hipparchus.analysis.differentiation.Gradient;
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

/** Times the 2 by 15 Jacobian of {@link Reprojection}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(2)
@State(Scope.Thread)
public class ReprojectionBenchmark {
  double[] camera = {-0.7, 1.1, 0.4, 3.5, -1.2, 0.8, 520, 310, 245, 0.08, -0.02};
  double[] point = {7.2, 0.6, 9.4};
  double weight = 0.4;
  double[] seen = {270, 830};

  /** The comparison is fair only if both give the same Jacobian. */
  @Setup
  public void compare() {
    var generated = ReprojectionGrad.residualJacobian(camera, point, weight, seen);
    Gradient[] rows = Reprojection.overloaded(camera, point, weight, seen);
    for (int row = 0; row < rows.length; row++) {
      for (int i = 0; i < rows[row].getFreeParameters(); i++) {
        double own = i < 11
            ? generated.dCamera()[row][i]
            : i < 14 ? generated.dPoint()[row][i - 11] : generated.dWeight()[row];
        if (!(Math.abs(own - rows[row].getPartialDerivative(i)) <= 1e-10 * Math.abs(own))) {
          throw new IllegalStateException("The Jacobians differ in row " + row + ", column " + i);
        }
      }
    }
  }

  @Benchmark
  public Object plain() {
    return Reprojection.residual(camera, point, weight, seen);
  }

  @Benchmark
  public Object jacobian() {
    return ReprojectionGrad.residualJacobian(camera, point, weight, seen);
  }

  @Benchmark
  public Object hipparchus() {
    return Reprojection.overloaded(camera, point, weight, seen);
  }
}
