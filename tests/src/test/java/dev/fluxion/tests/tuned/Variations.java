package dev.fluxion.tests.tuned;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Programs that differ in a few chosen pieces, all compiled at once. */
final class Variations {
  private Variations() {}

  /**
   * A check of the derivatives of each of some bodies for {@link Probe}.
   *
   * @param template has a {@code %s} for each list of choices
   */
  static Stream<DynamicTest> of(
      int count, String template, List<List<String>> choices, String helpers, int... lengths) {
    List<String> bodies = IntStream.range(0, count)
        .mapToObj(seed -> new Random(seed * 0x9E3779B97F4A7C15L))
        .map(random -> template.formatted(choices.stream()
            .map(pieces -> pieces.get(random.nextInt(pieces.size())))
            .toArray()))
        .toList();
    Compilation compilation = Javac.withFluxion()
        .compile(IntStream.range(0, count)
            .mapToObj(i -> Probe.source("Model" + i, bodies.get(i), helpers))
            .toArray(String[]::new))
        .requireClean();
    return IntStream.range(0, count)
        .mapToObj(i -> DynamicTest.dynamicTest(
            bodies.get(i), () -> Probe.checkAtLengths(compilation, "Model" + i, false, lengths)));
  }
}
