package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Deletes statements, blocks and methods from a failing program for as long as the symptom stays. */
final class Shrinker {
  /** The imports, the annotation and the class's header. */
  private static final int PREAMBLE_LINES = 4;

  private final Function<Program, Optional<Failure>> test;

  Shrinker(Function<Program, Optional<Failure>> test) {
    this.test = test;
  }

  static Failure shrink(Failure failure) {
    return new Shrinker(program ->
            Batch.run(List.of(program), failure.mode()).failures().stream().findFirst())
        .smallest(failure);
  }

  Failure smallest(Failure failure) {
    Failure shrunk = sweep(failure);
    return shrunk.program().equals(failure.program()) ? shrunk : smallest(shrunk);
  }

  /** Goes upwards, so that uses are gone before their declarations are tried. */
  private Failure sweep(Failure failure) {
    Failure best = failure;
    for (int line = (int) failure.program().source().lines().count() - 2;
        line >= PREAMBLE_LINES;
        line--) {
      best = without(best.program(), line)
          .filter(Shrinker::isSound)
          .flatMap(test)
          .filter(found -> found.symptom().equals(failure.symptom()))
          .orElse(best);
    }
    return best;
  }

  /** Far cheaper than the processor, and keeps a deletion from making the original itself fail. */
  private static boolean isSound(Program program) {
    return Batch.run(List.of(program), Mode.ORIGINALS_ONLY).failures().isEmpty();
  }

  /** Without the statement that starts on this line, if one does. */
  private static Optional<Program> without(Program program, int first) {
    List<String> lines = new ArrayList<>(program.source().lines().toList());
    int open = Layout.bracesOpenedBy(lines.get(first));
    if (open < 0
        || lines.get(first).strip().startsWith("}")
        || lines.get(first).contains("@Differentiable")) {
      return Optional.empty();
    }
    int end = first + 1;
    while (open > 0) {
      open += Layout.bracesOpenedBy(lines.get(end++));
    }
    lines.subList(first, end).clear();
    return Optional.of(program.withSource(String.join("\n", lines) + "\n"));
  }
}
