package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A search for the greatest or least term is not recorded, and only its winner is differentiated. */
class WinnerTest {
  private static final int PROGRAMS = Integer.getInteger("winner.programs", 60);

  private static final String HELPERS = """
      static int effects;
      static double gap(double[] a, double v) {
        double sum = 0;
        for (double e : a) sum += Math.sin(e - v) * (e - v);
        return sum / a.length;
      }
      static double counted(double[] a, double v) {
        effects++;
        return gap(a, v);
      }
      static double shifting(double[] a, double v) {
        for (int j = 0; j < 2; j++) a[j] += 0.1 * v;
        return a[0] * v;
      }
      """;

  private static final List<String> STARTS = List.of("-9", "9", "x[0]", "y[1] + 5", "y[1] - 5");
  private static final List<String> RANGES =
      List.of("int i = 1; i < n; i++", "int i = n - 1; i > 0; i -= 2", "int i = 2; i < n - 5; i++");
  private static final List<String> TERMS = List.of(
      "x[i]",
      "x[i] * y[i]",
      "gap(y, x[i])",
      "gap(y, x[i]) - gap(x, y[i])",
      "counted(y, x[i])",
      "shifting(y, x[i])",
      "x[i] * other",
      "x[i] + 0.5 * best",
      "x[i] * y[0]",
      "i % 2 == 0 ? x[i] : y[i] * y[i]");
  private static final List<String> STEPS = List.of(
      "best = Math.max(best, v);",
      "best = Math.min(v, best);",
      "if (v < best) best = v;",
      "best = best >= v ? best : v;",
      "if (i % 3 == 1) best = v;",
      "if (v > best) { other = best; best = v; }",
      "if (v > best) { other = y[i]; best = v; }",
      "if (v > best) best = v * v;",
      "best = Math.max(best, v); other = Math.min(other, v);",
      "best = Math.max(best, v); other += 0.1 * best;",
      "best = Math.max(best, v); if (v > 0.5) break;");
  private static final List<String> OTHERS =
      List.of("", "", "", "y[0] *= 0.9;", "x[i] = 0.5 * v;", "other += 0.1 * v;");
  private static final List<String> AFTER = List.of("", "", "x[1] = x[2]; x[3] *= y[0]; y[2] = 0;");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "best = Math.min(best, gap(y, v));",
        "double d = gap(y, v); if (d < best) best = d;"
      })
  void searchKeepsNoTapeOfItsOwn(String step) {
    String reverse = Probe.reverseOf(
        "double best = 9; for (double v : x) { %s } return Math.exp(best);".formatted(step),
        HELPERS);
    assertTrue(reverse.contains("dX[winner] +="), reverse);
    assertFalse(reverse.contains("Boolean"), reverse);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "double best = java.util.Arrays.stream(x).max().orElse(y[0]);",
        "double best = y[0]; boolean first = true; for (double v : x) { best = first ? v : Math.min(best, v); first = false; }"
      })
  void flagForTheFirstTermIsNoObstacle(String search) {
    String reverse = Probe.reverseOf(search + " return Math.exp(best);");
    assertTrue(reverse.contains("dX[winner] +="), reverse);
    assertFalse(reverse.contains("Boolean"), reverse);
  }

  @ParameterizedTest
  @CsvSource({"'best, v', 0", "'v, best', 2"})
  void tieGoesToTheFirstArgument(String arguments, int winner) {
    Compilation compilation = Probe.compiled(
        "double best = -9; for (double v : x) best = Math.max(%s); return best;"
            .formatted(arguments),
        "");
    double[] expected = new double[4];
    expected[winner] = 1;
    Result tied = compilation.call("ModelGrad", "f", new double[] {2, 1, 2, 0}, new double[0]);
    assertArrayEquals(expected, (double[]) tied.get("dX"));
    assertEquals(
        Double.NaN,
        compilation
            .call("ModelGrad", "f", new double[] {2, Double.NaN, 1}, new double[0])
            .get("value"));
    assertEquals(
        0.0,
        compilation
            .call("ModelGrad", "f", new double[] {-0.0, 0.0, -0.0}, new double[0])
            .get("value"));
  }

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Variations.of(
        PROGRAMS, """
        int n = x.length;
        double best = %s, other = y[2];
        for (%s) { double v = %s; %s %s }
        %s
        return Math.sin(best) + best * other + x[0] * y[3];
        """, List.of(STARTS, RANGES, TERMS, STEPS, OTHERS, AFTER), HELPERS, 5, 19);
  }
}
