package dev.fluxion.tests.peers;

import java.util.Optional;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one method of {@link PeersBenchmark} in a JVM of its own, and gives its best milliseconds. */
final class Jmh {
  /** A peer's cost grows with the inputs: beyond this many one call takes seconds. */
  private static final int MOST_INPUTS_TO_REPEAT = 1000;

  /** And beyond this many, minutes. */
  private static final int MOST_INPUTS_TO_RUN = 2000;

  private Jmh() {}

  static double plain(Workload workload) throws RunnerException {
    return best(options("plain", workload));
  }

  static double fluxion(Workload workload, int scale) throws RunnerException {
    return best(options("fluxion", workload)
        .param("scale", String.valueOf(scale))
        .warmupIterations(workload.warmUpSeconds));
  }

  /** Empty if it would take too long. */
  static Optional<Double> peer(String method, Workload workload, int inputs)
      throws RunnerException {
    if (inputs > MOST_INPUTS_TO_RUN) {
      return Optional.empty();
    }
    ChainedOptionsBuilder options = options(method, workload);
    return Optional.of(best(
        inputs > MOST_INPUTS_TO_REPEAT
            ? options.warmupIterations(0).measurementIterations(1)
            : options));
  }

  private static ChainedOptionsBuilder options(String method, Workload workload) {
    return new OptionsBuilder()
        .include(PeersBenchmark.class.getName() + "." + method)
        .param("workload", workload.name())
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  private static double best(ChainedOptionsBuilder options) throws RunnerException {
    return new Runner(options.build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics()
        .getMin();
  }
}
