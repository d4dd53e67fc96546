package dev.fluxion.tests.tuned;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Sums over a scratch array are fused, and its elements recomputed, only under conditions that
 * general random programs seldom come near. These programs are all on one side or the other of them.
 */
class ScratchNearMissTest {
  private static final int PROGRAMS = Integer.getInteger("scratch.programs", 120);

  private static final List<String> BEFORE =
      List.of("", "", "w[1] = x[2] * y[0];", "java.util.Arrays.fill(w, y[1]);");

  private static final List<String> FILLS = List.of(
      "for (int j = 0; j < n; j++) w[j] = x[j] * v;",
      "for (int j = 0; j < n; j++) w[j] = x[j] - y[i];",
      "for (int j = 0; j < w.length; j++) w[j] = y[j] + v;",
      "for (int j = 1; j < n; j++) w[j] = x[j] * v;",
      "for (int j = 0; j < n - 1; j++) w[j] = x[j] * v;",
      "for (int j = 0; j < n; j += 2) w[j] = x[j] * v;",
      "for (int j = 0; j < n; j++) if (j != i) w[j] = x[j] * v;",
      "for (int j = 0; j < n; j++) w[j] = 0.5 * w[j] + v;",
      "for (int j = 0; j < n; j++) w[j] = 0.5 * w[n - 1 - j] + v;",
      "for (int j = 0; j < n; j++) { w[j] = x[j] * v; w[0] = y[j]; }",
      "for (int j = 0; j < n; j++) other[j] = x[j] * v;",
      "for (int j = 0; j < n; j++) (i % 2 == 0 ? w : other)[j] = x[j] * v;",
      "if (i % 2 == 0) for (int j = 0; j < n; j++) w[j] = x[j] * v;",
      "for (int k = 0; k < i; k++) fill(w, x[k], n);",
      "fill(w, v, n);",
      "fill(w, v, i % n);",
      "java.util.Arrays.fill(w, v);",
      "java.util.Arrays.fill(w, 0, 2, v);",
      "System.arraycopy(x, 1, w, 0, 3);",
      "w[0] = v; w[1] = v * y[i];",
      "w[i % n] = v;");

  private static final List<String> BETWEEN = List.of(
      "",
      "",
      "",
      "w[2] *= v;",
      "w[1] += y[i];",
      "x[1] *= 0.9;",
      "y[i] = 0.3;",
      "other[0] = v;",
      "v *= v;");

  private static final List<String> USES = List.of(
      "for (int j = 0; j < n; j++) sum += Math.sin(w[j]) * y[j];",
      "for (int j = 0; j < n; j++) sum += w[j] * w[j];",
      "for (int j = 0; j < n; j++) { sum += w[j] * y[j]; w[n - 1 - j] = v; }",
      "for (int j = 0; j < n; j++) for (int k = j; k < n; k++) sum += w[j] * x[k];",
      "sum += w[0] * w[1];",
      "sum += w[i % n] * w[3];",
      "sum += squares(w);",
      "sum += squares(w.clone());");

  private static final List<String> RESULTS =
      List.of("Math.sin(0.1 * sum)", "Math.sin(0.1 * sum)", "sum * w[1]", "sum + squares(other)");

  private static final String HELPERS = """
      static void fill(double[] w, double v, int n) {
        for (int j = 0; j < n; j++) w[j] = Math.cos(v + j);
      }
      static double squares(double[] w) {
        double sum = 0;
        for (double v : w) sum += v * v;
        return sum;
      }
      """;

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Variations.of(
        PROGRAMS,
        """
        int n = %s;
        double[] w = new double[n];
        double[] other = %s;
        double sum = 0;
        %s
        for (int i = 0; i < x.length; i++) {
          double v = x[i] * y[i];
          %s
          %s
          %s
        }
        return %s + x[0] * y[2];
        """,
        List.of(
            List.of("4", "x.length"),
            List.of("new double[n]", "new double[n]", "w", "x[0] > 0 ? w : new double[n]"),
            BEFORE,
            FILLS,
            BETWEEN,
            USES,
            RESULTS),
        HELPERS,
        5,
        19);
  }
}
