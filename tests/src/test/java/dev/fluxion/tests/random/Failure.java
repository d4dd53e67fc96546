package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Layout.lines;

import dev.fluxion.tests.harness.Message;
import dev.fluxion.tests.harness.Mismatch;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program that failed. The symptom is free of names and numbers, so failures with one cause tend to share it. */
record Failure(Program program, Mode mode, String symptom, String detail) {
  static final String TIMEOUT = "does not end";

  private static final int TRACE_LINES = 14;

  static Failure ofDiagnostics(Program program, Mode mode, List<Message> messages) {
    Message first = messages.get(0);
    String place =
        first.file().equals(program.file().path()) ? " in the original: " : " in generated code: ";
    String symptom = first.kind() + place + first.text().lines().findFirst().orElse("");
    return new Failure(
        program,
        mode,
        withoutNumbers(symptom),
        messages.stream().limit(5).map(Message::toString).collect(Collectors.joining("\n")));
  }

  static Failure ofThrown(Program program, Mode mode, Throwable thrown, String context) {
    if (thrown instanceof Mismatch mismatch) {
      return new Failure(
          program, mode, withoutNumbers(mismatch.check()), lines(mismatch.getMessage(), context));
    }
    Throwable cause = thrown;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    String origin = Stream.of(cause.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> name.startsWith("dev.fluxion.") || name.startsWith("Program"))
        .findFirst()
        .orElse("the JDK");
    return new Failure(
        program,
        mode,
        withoutNumbers(cause.getClass().getSimpleName() + " in " + origin),
        lines(
            trace.toString().lines().limit(TRACE_LINES).collect(Collectors.joining("\n")),
            context));
  }

  String headline() {
    return "seed " + program.seed() + ", " + mode + ": " + symptom;
  }

  /** A source file that compiles. The account comes last, so that line numbers hold. */
  String report() {
    return program.source()
        + lines(headline(), detail)
            .lines()
            .map(line -> "// " + line + "\n")
            .collect(Collectors.joining());
  }

  private static String withoutNumbers(String text) {
    return text.replaceAll("\\d+", "");
  }
}
