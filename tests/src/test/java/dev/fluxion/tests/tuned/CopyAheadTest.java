package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A range that a loop reads again and again is copied once, unless it may change in the meantime. */
class CopyAheadTest {
  private static final int PROGRAMS = Integer.getInteger("copy.programs", 40);

  private static final String RECURRENCE = """
      int n = x.length;
      double[] h = y.clone(), g = new double[n], u = %s;
      for (int t = 0; t < 3; t++) {
        for (int r = 0; r < %s; r++) {
          double s = y[r];
          for (%s) s += x[(r + j) %% n] * %s;
          %s = Math.sin(s / 4);
        }
        for (int j = 0; j < n; j++) h[j] = 0.5 * h[j] + g[j];
      }
      return h[0] * h[3] + g[1];
      """;

  private static final List<List<String>> CHOICES = List.of(
      List.of("h", "g", "n > 0 ? h : g", "n > 0 ? g : h"),
      List.of("n", "n", "t"),
      List.of(
          "int j = 0; j < n - 2; j++",
          "int j = t; j < n - 2; j++",
          "int j = 0; j < r - 2; j++",
          "int j = 1; j < n - 9; j++"),
      List.of(
          "h[j]",
          "h[j + 2]",
          "h[j + t]",
          "h[j + r % 2]",
          "h[n - 1 - j]",
          "u[j]",
          "h[j] * h[j + 1]"),
      List.of("g[r]", "g[r]", "g[r]", "h[r]", "u[r]"));

  @Test
  void vectorOfAMatrixProductIsCopiedOnce() {
    String reverse = Probe.reverseOf(firstChoice());
    assertTrue(reverse.contains("Kernels.snapshot(h, "), reverse);
    assertFalse(reverse.contains("+ j] = hJ"), reverse);
  }

  @Test
  void rangeThatIsNotThereFailsAsTheOriginalDoes() {
    Compilation compilation = Probe.compiled(firstChoice(), "");
    Exception thrown = assertThrows(
        ArrayIndexOutOfBoundsException.class,
        () -> compilation.call("ModelGrad", "f", new double[9], new double[4]));
    assertEquals("Index 4 out of bounds for length 4", thrown.getMessage());
  }

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Variations.of(PROGRAMS, RECURRENCE, CHOICES, "", 5, 19);
  }

  private static String firstChoice() {
    return RECURRENCE.formatted(CHOICES.stream().map(pieces -> pieces.get(0)).toArray());
  }
}
