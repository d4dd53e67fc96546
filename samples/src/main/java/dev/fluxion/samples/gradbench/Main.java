package dev.fluxion.samples.gradbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fluxion.samples.common.BadInputException;
import dev.fluxion.samples.common.CommandLine;
import dev.fluxion.samples.common.ExitStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;

/** The command line of the GradBench sample. */
public final class Main {
  static final int NOT_VALID = 3;

  private static final String MULTITHREADED = "--multithreaded";
  private static final String USAGE = """
      Usage: java -cp fluxion-samples-VERSION.jar dev.fluxion.samples.gradbench.Main \\
               [--multithreaded] [EVAL COMMAND...]

      Answers GradBench's messages, one JSON object a line, from standard input to standard output.
      Given the command of an eval, it runs that and answers it instead, and prints the verdicts.

        --multithreaded  let parallel loops use every processor, and not just one
      """;

  private Main() {}

  public static void main(String[] args) {
    if (!isMultithreaded(List.of(args))) {
      System.setProperty("fluxion.threads", "1");
    }
    System.exit(run(List.of(args), System.in, System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, InputStream in, PrintStream out, PrintStream err) {
    List<String> command = args.subList(isMultithreaded(args) ? 1 : 0, args.size());
    // Options after the first word are the eval's.
    List<String> first = command.stream().limit(1).toList();
    return CommandLine.run(USAGE, first, out, err, () -> {
      CommandLine.requireNoOption(first);
      try {
        if (!command.isEmpty()) {
          return runEval(command, out);
        }
        Session.serve(in, out, (message, response) -> {});
        return ExitStatus.SUCCESS;
      } catch (BadMessageException | IOException e) {
        throw new BadInputException(String.valueOf(e.getMessage()));
      }
    });
  }

  private static boolean isMultithreaded(List<String> args) {
    return args.indexOf(MULTITHREADED) == 0;
  }

  private static int runEval(List<String> command, PrintStream out)
      throws IOException, BadInputException {
    Process eval = new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
    try {
      Report report = new Report(out);
      Session.serve(
          eval.getInputStream(),
          new PrintStream(eval.getOutputStream(), false, UTF_8),
          report::note);
      if (eval.onExit().join().exitValue() != 0) {
        throw new BadInputException("the eval ended with status " + eval.exitValue());
      }
      return report.finish() ? ExitStatus.SUCCESS : NOT_VALID;
    } finally {
      eval.destroy();
    }
  }
}
