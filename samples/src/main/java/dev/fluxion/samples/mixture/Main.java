package dev.fluxion.samples.mixture;

import dev.fluxion.samples.common.BadInputException;
import dev.fluxion.samples.common.CommandLine;
import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.samples.common.Picture;
import dev.fluxion.samples.mixture.MixtureFit.Progress;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The command line of the Gaussian mixture sample. */
public final class Main {

  private static final int SYNTHETIC_POINTS = 20_000;
  private static final int ITERATION_LIMIT = 200;
  private static final String EVALUATE = "--evaluate";
  private static final String USAGE = """
      Usage: java -jar fluxion-samples-VERSION.jar [--evaluate] [FILE]

      Fits a Gaussian mixture to FILE, which is in ADBench's format, or else to made-up data.

        --evaluate  do not fit: print ADBench's objective at the first guess, then its
                    gradient in the file's order, one number a line
      """;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, PrintStream out, PrintStream err) {
    return CommandLine.run(USAGE, args, out, err, () -> {
      List<String> files = args.stream().filter(arg -> !arg.equals(EVALUATE)).toList();
      CommandLine.requireNoOption(files);
      CommandLine.require(files.size() <= 1, "give at most one file");
      Problem problem = files.isEmpty()
          ? SyntheticData.problem(SYNTHETIC_POINTS)
          : AdbenchReader.read(Path.of(files.get(0)));
      if (args.contains(EVALUATE)) {
        evaluate(problem, out);
      } else {
        fit(problem, files.isEmpty() ? Optional.of(SyntheticData.truth()) : Optional.empty(), out);
      }
      return ExitStatus.SUCCESS;
    });
  }

  private static void evaluate(Problem problem, PrintStream out) {
    Evaluation evaluation = Evaluation.ofAdbench(problem, problem.start());
    out.println(evaluation.value());
    Arrays.stream(evaluation.gradient()).forEach(out::println);
  }

  private static void fit(Problem problem, Optional<Mixture> truth, PrintStream out)
      throws BadInputException {
    Report report = new Report(out);
    report.start(problem);
    long startTime = System.nanoTime();
    Progress last = MixtureFit.run(problem, ITERATION_LIMIT, report::progress);
    report.finish(last, Duration.ofNanos(System.nanoTime() - startTime));
    report.summary(last.mixture(), truth);
    if (last.mixture().dimension() > 1) {
      Picture.save("mixture", out, Ellipses.of(last.mixture(), problem.points()));
    }
  }
}
