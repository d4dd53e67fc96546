package dev.fluxion.samples.nist;

import dev.fluxion.samples.common.BadInputException;
import dev.fluxion.samples.common.CommandLine;
import dev.fluxion.samples.common.ExitStatus;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.hipparchus.exception.MathRuntimeException;

/** The command line of the NIST sample. */
public final class Main {
  static final int NOT_CERTIFIED = 3;

  private static final String USAGE = """
      Usage: java -cp fluxion-samples-VERSION.jar dev.fluxion.samples.nist.Main FOLDER

      Fits those of NIST's nonlinear regression problems that FOLDER holds, such as Misra1a.dat,
      from both starting points, and compares the results with the certified ones.
      """;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, PrintStream out, PrintStream err) {
    return CommandLine.run(USAGE, args, out, err, () -> {
      CommandLine.requireNoOption(args);
      CommandLine.require(args.size() == 1 && !args.get(0).isEmpty(), "give one folder");
      return fitAll(readAll(Path.of(args.get(0)), out), out);
    });
  }

  private static List<Dataset> readAll(Path folder, PrintStream out) throws BadInputException {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder + ": no such folder");
    }
    List<Dataset> datasets = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (Problem problem : Problem.values()) {
      Path file = folder.resolve(problem.fileName());
      if (Files.exists(file)) {
        datasets.add(DatasetReader.read(file, problem));
      } else {
        missing.add(problem.fileName());
      }
    }
    if (datasets.isEmpty()) {
      throw new BadInputException(folder + ": holds none of " + String.join(", ", missing));
    } else if (!missing.isEmpty()) {
      out.println("Not in the folder: " + String.join(", ", missing));
    }
    return datasets;
  }

  private static int fitAll(List<Dataset> datasets, PrintStream out) {
    out.println("problem   start  evaluations  digits of parameters  digits of deviations");
    List<String> failures = new ArrayList<>();
    for (Dataset dataset : datasets) {
      for (int start = 0; start < Dataset.STARTS; start++) {
        if (!fit(dataset, start, out)) {
          failures.add(dataset.problem().title + " from start " + (start + 1));
        }
      }
    }
    int fits = datasets.size() * Dataset.STARTS;
    out.printf(
        Locale.ROOT,
        "%d of %d fits reach the certified parameters to %d digits and standard deviations to %d.%n",
        fits - failures.size(),
        fits,
        Fit.PARAMETER_DIGITS,
        Fit.DEVIATION_DIGITS);
    failures.forEach(failure -> out.println("The optimiser fails on " + failure + "."));
    return failures.isEmpty() ? ExitStatus.SUCCESS : NOT_CERTIFIED;
  }

  /** Prints one line, and tells whether the fit is the certified one. */
  private static boolean fit(Dataset dataset, int start, PrintStream out) {
    out.printf(Locale.ROOT, "%-9s %5d", dataset.problem().title, start + 1);
    try {
      Fit fit = Fit.from(dataset, start);
      out.printf(
          Locale.ROOT,
          " %12d %21.1f %21.1f%n",
          fit.evaluations(),
          fit.parameterDigits(),
          fit.deviationDigits());
      return fit.isCertified();
    } catch (MathRuntimeException e) {
      out.println("  gave up: " + e.getMessage());
      return false;
    }
  }
}
