package dev.fluxion.samples.gradbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;

/** The command line of the GradBench sample. */
public final class Main {
  static final int SUCCESS = 0;
  static final int BAD_INPUT = 1;
  static final int BAD_USAGE = 2;

  private static final String MULTITHREADED = "--multithreaded";
  private static final String USAGE = """
      Usage: java -cp fluxion-samples-VERSION.jar dev.fluxion.samples.gradbench.Main [--multithreaded]

      Answers GradBench's messages, one JSON object a line, from standard input to standard output.

        --multithreaded  let parallel loops use every processor, and not just one
      """;

  private Main() {}

  public static void main(String[] args) {
    if (!List.of(args).contains(MULTITHREADED)) {
      System.setProperty("fluxion.threads", "1");
    }
    System.exit(run(List.of(args), System.in, System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, InputStream in, PrintStream out, PrintStream err) {
    if (args.contains("--help") || args.contains("-h")) {
      out.print(USAGE);
      return SUCCESS;
    }
    for (String arg : args) {
      if (!arg.equals(MULTITHREADED)) {
        err.println("unknown option " + arg);
        err.print(USAGE);
        return BAD_USAGE;
      }
    }
    BufferedReader messages = new BufferedReader(new InputStreamReader(in, UTF_8));
    int number = 1;
    try {
      for (String line; (line = messages.readLine()) != null; number++) {
        if (!line.isBlank()) {
          out.println(Session.respond(line));
          out.flush();
        }
      }
      return SUCCESS;
    } catch (BadInputException | IOException e) {
      err.println("line " + number + ": " + e.getMessage());
      return BAD_INPUT;
    }
  }
}
