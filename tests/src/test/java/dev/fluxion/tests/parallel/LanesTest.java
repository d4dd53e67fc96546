package dev.fluxion.tests.parallel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import dev.fluxion.tests.harness.MethodSizes;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import dev.fluxion.tests.harness.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs loops on SIMD lanes whether that pays or not, with lengths that leave each kind of remainder. */
class LanesTest {
  private static final int COLUMNS = 10;
  private static final int[] LENGTHS = {5, 64, 70, 151};
  private static final String ON_LANES = "runs on threads and SIMD lanes in";

  private static final Compilation COMPILED = Javac.withFluxion()
      .options("-Afluxion.lanes=always", "-Afluxion.explain")
      .compile(resource("Typical"), resource("Corners"), """
          import dev.fluxion.*;

          class Failing {
            @Differentiable
            static void inPlace(double[] x, int[] at) {
              for (@Parallel int i = 0; i < x.length; i++) {
                if (at[i] == -1) throw new IllegalStateException("early at " + i);
                x[i] = Math.exp(x[i]);
                if (at[i] == -2) throw new IllegalArgumentException("late at " + i);
                x[i] += at[at[i]];
              }
            }

            @Differentiable
            static double rows(double[] w, @Constant double[][] data) {
              double total = 0;
              for (@Parallel int i = 0; i < data.length; i++) {
                for (int j = 0; j < w.length; j++) total += Math.exp(w[j] * data[i][j]);
              }
              return total;
            }
          }
          """);

  private static String resource(String name) {
    try (var text = Objects.requireNonNull(LanesTest.class.getResourceAsStream(name + ".java"))) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @BeforeAll
  static void everyLoopIsOnLanes() {
    assertEquals(List.of(), COMPILED.errors());
    List<Message> parallel = COMPILED.diagnostics().stream()
        .filter(note -> note.text().contains("SIMD lanes"))
        .toList();
    long loops = (resource("Typical") + resource("Corners")).split("@Parallel int").length - 1L;
    assertEquals(loops + 2, parallel.size());
    assertEquals(
        List.of(),
        parallel.stream()
            .filter(note -> !note.text().contains(ON_LANES) || note.text().contains("because"))
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Stream.of("Typical", "Corners")
        .flatMap(fixture -> LoopShapesTest.methodsOf(COMPILED.load(fixture))
            .map(name -> DynamicTest.dynamicTest(name, () -> check(fixture, name))));
  }

  private static void check(String fixture, String name) {
    Original original = new Original(COMPILED, fixture, name, Precision.DOUBLE);
    for (int length : LENGTHS) {
      Random random = new Random(length);
      Object w = Values.randomLike(new double[COLUMNS], random);
      Object data = Values.randomLike(new double[length][COLUMNS], random);
      DerivativeCheck.ofParallel(original)
          .at(List.of(Argument.active("w", w), Argument.passive("data", data)), random);
    }
  }

  @Test
  void methodsAreSmallEnoughForTheJit() {
    assertTrue(Collections.max(MethodSizes.ofGenerated(COMPILED).values()) < 8000);
  }

  @Test
  void theEarliestIterationThrowsAndTheArgumentsEndAsInTheOriginal() {
    for (int[] faults : new int[][] {{-2, -1}, {-1, -2}, {999, -1}, {-2, 999}}) {
      int[] at = new int[200];
      at[70] = faults[0];
      at[90] = faults[1];
      double[] expected = new double[at.length];
      double[] actual = expected.clone();
      RuntimeException wanted = assertThrows(
          RuntimeException.class, () -> COMPILED.call("Failing", "inPlace", expected, at));
      RuntimeException thrown = assertThrows(
          RuntimeException.class,
          () -> COMPILED.call("FailingGrad", "inPlaceVjp", actual, new double[at.length], at));
      assertEquals(wanted.toString(), thrown.toString());
      assertArrayEquals(expected, actual);
    }
  }

  @Test
  void rowsMayDifferInLengthOrBeMissing() {
    double[] w = {0.5, -1};
    double[][] data = new double[200][];
    Arrays.setAll(data, i -> i < 100 ? new double[] {1, 0.5} : new double[] {1, 0.5, i});
    assertArrayEquals(
        new double[] {200 * Math.exp(0.5), 100 * Math.exp(-0.5)},
        COMPILED.call("FailingGrad", "rows", w, data).vector("dW"),
        1e-11);
    data[20] = new double[1];
    data[30] = null;
    assertThrows(
        ArrayIndexOutOfBoundsException.class, () -> COMPILED.call("FailingGrad", "rows", w, data));
  }
}
