package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Layout.lines;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import dev.fluxion.tests.harness.Mismatch;
import dev.fluxion.tests.harness.Slope;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Compiles many programs in one javac run and checks each, tracing every failure to its program. */
final class Batch {
  private static final int POINTS = 3;
  private static final int TIMEOUT_SECONDS = 30;
  private static final int COMPILE_TIMEOUT_SECONDS = 180;

  private final Mode mode;
  private final List<Failure> failures = new ArrayList<>();
  private final List<Slope> slopes = new ArrayList<>();

  private Batch(Mode mode) {
    this.mode = mode;
  }

  static Batch run(List<Program> programs, Mode mode) {
    Batch batch = new Batch(mode);
    batch.compileAndCheck(programs);
    return batch;
  }

  List<Failure> failures() {
    return failures;
  }

  /** One for each point that passed. */
  List<Slope> slopes() {
    return slopes;
  }

  private void compileAndCheck(List<Program> programs) {
    if (programs.isEmpty()) {
      return;
    }
    Javac javac = mode.javac();
    Compilation compilation;
    try {
      compilation = Watchdog.run(
          () -> javac.compile(programs.stream().map(Program::file).toList()),
          COMPILE_TIMEOUT_SECONDS);
    } catch (ExecutionException e) {
      bisect(programs, program -> Failure.ofThrown(program, mode, e.getCause(), "while compiling"));
      return;
    } catch (TimeoutException e) {
      bisect(programs, program -> new Failure(program, mode, Failure.TIMEOUT, "while compiling"));
      return;
    }
    if (compilation.complaints().isEmpty()) {
      programs.forEach(program -> check(program, compilation));
    } else {
      blame(programs, compilation.complaints());
    }
  }

  /** An error leaves no class files, so the programs that drew no diagnostic are compiled again. */
  private void blame(List<Program> programs, List<Message> diagnostics) {
    List<Program> innocent = new ArrayList<>();
    for (Program program : programs) {
      List<Message> own =
          diagnostics.stream().filter(message -> program.owns(message.file())).toList();
      if (own.isEmpty()) {
        innocent.add(program);
      } else {
        failures.add(Failure.ofDiagnostics(program, mode, own));
      }
    }
    if (innocent.size() < programs.size()) {
      compileAndCheck(innocent);
    } else {
      bisect(programs, program -> Failure.ofDiagnostics(program, mode, diagnostics));
    }
  }

  private void bisect(List<Program> programs, Function<Program, Failure> failure) {
    if (programs.size() == 1) {
      failures.add(failure.apply(programs.get(0)));
      return;
    }
    int before = failures.size();
    compileAndCheck(programs.subList(0, programs.size() / 2));
    compileAndCheck(programs.subList(programs.size() / 2, programs.size()));
    if (failures.size() == before) {
      Failure together = failure.apply(programs.get(0));
      failures.add(new Failure(
          together.program(),
          mode,
          "only when compiled with others: " + together.symptom(),
          lines("with seeds " + programs.stream().map(Program::seed).toList(), together.detail())));
    }
  }

  private void check(Program program, Compilation compilation) {
    Random random = Dice.scrambled(~program.seed());
    for (int i = 0; i < POINTS; i++) {
      List<Argument> point = program.drawPoint(random);
      try {
        slopes.add(
            Watchdog.run(() -> mode.check(program, compilation, point, random), TIMEOUT_SECONDS));
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Mismatch mismatch && mismatch.check().equals("original")) {
          slopes.add(Slope.OVERFLOW);
          continue;
        }
        failures.add(Failure.ofThrown(program, mode, e.getCause(), "at " + point));
        return;
      } catch (TimeoutException e) {
        failures.add(new Failure(program, mode, Failure.TIMEOUT, "at " + point));
        return;
      }
    }
  }
}
