package dev.fluxion.samples.mixture;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.fluxion.samples.mixture.MixtureFit.Progress;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Prints the course and the result of a fit. */
final class Report {
  private static final int ITERATIONS_PER_LINE = 10;
  private static final int COMPONENTS_SHOWN = 6;
  private static final int AXES_SHOWN = 3;

  private final PrintStream out;

  Report(PrintStream out) {
    this.out = out;
  }

  void start(Problem problem) {
    Mixture start = problem.start();
    line(
        "Fitting a Gaussian mixture: dimension %d, components %d, points %d, parameters %d",
        start.dimension(), start.components(), problem.points().length, start.parameterCount());
    out.println();
    out.println("iteration  log-posterior per point  gradient norm");
  }

  /** Shows all of the first iterations, where most of the gain is, and then a sample. */
  void progress(Progress progress) {
    if (isShown(progress)) {
      progressLine(progress);
    }
  }

  void finish(Progress last, Duration elapsed) {
    if (!isShown(last)) {
      progressLine(last);
    }
    out.println();
    line(
        "%s after %d iterations: %d gradients in %.1f s",
        last.converged() ? "Converged" : "Stopped short of convergence",
        last.iteration(),
        last.evaluations(),
        elapsed.toMillis() / 1000.0);
  }

  /** Lists the heaviest components, each above the nearest true one where that is known. */
  void summary(Mixture fitted, Optional<Mixture> truth) {
    out.println();
    List<Integer> heaviest = IntStream.range(0, fitted.components())
        .boxed()
        .sorted(comparingDouble(fitted::weight).reversed())
        .limit(COMPONENTS_SHOWN)
        .toList();
    int meanWidth = vector(fitted.means()[0]).length();
    line("%6s  %6s  %s  %s", "", "weight", pad("mean", meanWidth), "standard deviations");
    for (int component : heaviest) {
      componentLine("fitted", fitted, component);
      truth.ifPresent(t -> componentLine("true", t, t.nearestComponent(fitted.means()[component])));
    }
    if (fitted.components() > heaviest.size()) {
      line("and %d lighter", fitted.components() - heaviest.size());
    }
  }

  private static boolean isShown(Progress progress) {
    return progress.iteration() < ITERATIONS_PER_LINE
        || progress.iteration() % ITERATIONS_PER_LINE == 0;
  }

  private void progressLine(Progress progress) {
    line(
        "%9d  %23.6f  %13.2e",
        progress.iteration(), progress.logPosterior(), progress.gradientNorm());
  }

  private void componentLine(String label, Mixture mixture, int component) {
    line(
        "%6s  %6.3f  %s  %s",
        label,
        mixture.weight(component),
        vector(mixture.means()[component]),
        vector(mixture.deviations(component)));
  }

  private static String vector(double[] values) {
    return Arrays.stream(values)
        .limit(AXES_SHOWN)
        .mapToObj(value -> String.format(Locale.ROOT, "%6.3f", value))
        .collect(joining(", ", "(", values.length > AXES_SHOWN ? ", ...)" : ")"));
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(width - text.length());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  private void line(String format, Object... arguments) {
    out.println(String.format(Locale.ROOT, format, arguments));
  }
}
