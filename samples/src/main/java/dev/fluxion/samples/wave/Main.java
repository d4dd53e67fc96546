package dev.fluxion.samples.wave;

import dev.fluxion.runtime.TapeReport;
import dev.fluxion.samples.common.CommandLine;
import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.samples.common.Picture;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The command line of the wave sample. */
public final class Main {
  static final int NOT_RECOVERED = 1;

  /** The speeds that make the data: a slow basin, and a fast corner. */
  static final double[] TRUE_SPEEDS = {
    1.00, 1.03, 1.06, 1.10,
    0.98, 0.92, 1.02, 1.05,
    1.00, 0.90, 0.95, 1.00,
    1.04, 1.00, 0.97, 1.00
  };

  private static final double TOLERANCE = 0.01;
  private static final int TIMED_ROUNDS = 7;

  private static final String USAGE = """
      Usage: java -Xmx256m -cp fluxion-samples-VERSION.jar dev.fluxion.samples.wave.Main [invert | benchmark]

      invert     recovers the wave speed in a membrane from what a ring of receivers hears
      benchmark  times one gradient against the plain simulation, and reports its tape
      """;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), new Membrane(128, 200), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, Membrane membrane, PrintStream out, PrintStream err) {
    return CommandLine.run(USAGE, args, out, err, () -> {
      String command = args.isEmpty() ? "invert" : String.join(" ", args);
      boolean inverts = command.equals("invert");
      CommandLine.require(inverts || command.equals("benchmark"), "unknown command " + command);
      out.printf(
          Locale.ROOT,
          "%1$d by %1$d cells, %2$,d steps, a heap of %3$d MiB%n",
          membrane.side(),
          membrane.steps(),
          Runtime.getRuntime().maxMemory() >> 20);
      double[] heard = membrane.traces(TRUE_SPEEDS);
      return inverts ? invert(membrane, heard, out) : benchmark(membrane, heard, out);
    });
  }

  private static int invert(Membrane membrane, double[] heard, PrintStream out) {
    out.println("iteration      misfit  largest error of a speed");
    double[] speeds = Inversion.run(
        membrane,
        heard,
        (iteration, misfit, guess) ->
            out.printf(Locale.ROOT, "%9d %11.3e %25.5f%n", iteration, misfit, errorOf(guess)));
    out.println("Recovered speeds, with the true ones in brackets:");
    for (int knot = 0; knot < speeds.length; knot++) {
      String end = (knot + 1) % Membrane.KNOTS == 0 ? "%n" : "";
      out.printf(Locale.ROOT, "  %.3f (%.2f)" + end, speeds[knot], TRUE_SPEEDS[knot]);
    }
    boolean recovered = errorOf(speeds) <= TOLERANCE;
    out.println((recovered ? "Every" : "Not every") + " speed is within " + TOLERANCE
        + " of the true one.");
    Picture.save(
        "wave",
        out,
        SpeedMap.of("True speeds", TRUE_SPEEDS),
        SpeedMap.of("Recovered speeds", speeds));
    return recovered ? ExitStatus.SUCCESS : NOT_RECOVERED;
  }

  private static double errorOf(double[] speeds) {
    return IntStream.range(0, speeds.length)
        .mapToDouble(i -> Math.abs(speeds[i] - TRUE_SPEEDS[i]))
        .max()
        .orElseThrow();
  }

  /** The two take turns, so that both see the same machine. */
  private static int benchmark(Membrane membrane, double[] heard, PrintStream out) {
    double[] speeds = Arrays.stream(TRUE_SPEEDS).map(Math::sqrt).toArray();
    double plain = Double.POSITIVE_INFINITY;
    double gradient = Double.POSITIVE_INFINITY;
    for (int round = 0; round < TIMED_ROUNDS; round++) {
      long start = System.nanoTime();
      double value = membrane.misfit(speeds, heard);
      long middle = System.nanoTime();
      if (MembraneGrad.misfit(membrane, speeds, heard).value() != value) {
        throw new AssertionError("the gradient comes with another value");
      }
      plain = Math.min(plain, (middle - start) / 1e9);
      gradient = Math.min(gradient, (System.nanoTime() - middle) / 1e9);
    }
    out.printf(
        Locale.ROOT,
        "Best of %d: plain %.3f s, gradient %.3f s, ratio %.1f%n",
        TIMED_ROUNDS,
        plain,
        gradient,
        gradient / plain);
    try (TapeReport report = TapeReport.start()) {
      MembraneGrad.misfit(membrane, speeds, heard);
      out.println(report);
    }
    return ExitStatus.SUCCESS;
  }
}
