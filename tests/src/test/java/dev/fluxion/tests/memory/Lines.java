package dev.fluxion.tests.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the lines of {@link Simulations} by their comments. */
final class Lines {
  private Lines() {}

  static String named(String comment) {
    try {
      List<String> lines =
          Files.readAllLines(Path.of("src/test/java/dev/fluxion/tests/memory/Simulations.java"));
      int index = IntStream.range(0, lines.size())
          .filter(i -> lines.get(i).endsWith("// " + comment))
          .findFirst()
          .orElseThrow();
      return "Simulations.java:" + (index + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
