package dev.fluxion.samples.common;

import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.List;

/** How the samples' commands give help, read their arguments and fail. */
public final class CommandLine {
  /** What a command does unless it is asked for help. */
  public interface Work {
    /** Returns the exit status. */
    int run() throws BadUsageException, BadInputException;
  }

  private CommandLine() {}

  /** Prints the usage if one of the arguments asks for it, or else does the work. Returns the exit status. */
  public static int run(
      String usage, List<String> args, PrintStream out, PrintStream err, Work work) {
    if (args.contains("--help") || args.contains("-h")) {
      out.print(usage);
      return ExitStatus.SUCCESS;
    }
    try {
      return work.run();
    } catch (BadUsageException e) {
      err.println(e.getMessage());
      err.print(usage);
      return ExitStatus.BAD_USAGE;
    } catch (BadInputException | InvalidPathException e) {
      err.println(e.getMessage());
      return ExitStatus.BAD_INPUT;
    }
  }

  /** Refuses any option among some arguments. */
  public static void requireNoOption(List<String> args) throws BadUsageException {
    for (String arg : args) {
      require(!arg.startsWith("-"), "unknown option " + arg);
    }
  }

  /** Refuses the arguments with a complaint, unless they meet a requirement. */
  public static void require(boolean met, String complaint) throws BadUsageException {
    if (!met) {
      throw new BadUsageException(complaint);
    }
  }

  /** Reads an argument that is a whole number from 1 to {@code most}. The usage calls it {@code name}. */
  public static int count(String name, String arg, int most) throws BadUsageException {
    require(
        arg.matches("[1-9][0-9]{0,8}") && Integer.parseInt(arg) <= most,
        name + " must be a whole number from 1 to " + most + ", but is '" + arg + "'");
    return Integer.parseInt(arg);
  }
}
