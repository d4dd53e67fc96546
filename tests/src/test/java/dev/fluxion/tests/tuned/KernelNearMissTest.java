package dev.fluxion.tests.tuned;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Elementwise loops become kernels, windows and copies of ranges only if their arrays do not overlap
 * in the wrong way. Here they do and do not, and often only the run can tell.
 */
class KernelNearMissTest {
  private static final int PROGRAMS = Integer.getInteger("kernel.programs", 80);

  private static final List<String> ARRAYS =
      List.of("x", "y", "z", "z", "n > 0 ? z : x", "n > 0 ? x : z", "n > 0 ? y : z");
  private static final List<String> RANGES = List.of(
      "int i = 2; i < h - 2; i++", "int i = 2; i < h - 2; i++", "int i = h - 3; i >= 2; i--");
  private static final List<String> TARGETS =
      List.of("u[i]", "u[i]", "z[i]", "u[i + 1]", "u[h + i]", "v[i]", "u[k + i]");
  private static final List<String> ASSIGNMENTS = List.of("=", "=", "+=", "-=", "*=");
  private static final List<String> FORMULAS = List.of(
      "a * v[i]",
      "a * u[i]",
      "a * u[h + i]",
      "v[i] * w[i]",
      "v[i] * (1 + w[i - 1])",
      "(v[i] - w[i]) * (v[i] - w[i]) / 4",
      "v[i] * v[i] * w[i + 1]",
      "(v[i] + 2 * w[i]) / 6",
      "v[i] / (2 + a) * w[i]",
      "v[i] / 1e30 * 1e30",
      "0.9 * u[i] + a * v[i]",
      "0.2 * (v[i - 1] - 2 * v[i] + v[i + 1])",
      "0.2 * (v[i + 2] - v[i - 2]) * v[i - 1]",
      "0.02 * w[i] * w[i] * (v[i - 1] + v[i + 1] + v[i + k] - 3 * v[i]) - 0.1 * x[i]",
      "Math.sin(v[i - 2] - v[i + 1] + v[i + 2]) / (2 + w[i] * w[i])");
  private static final List<String> OTHERS = List.of(
      "",
      "",
      "",
      "s += v[i] * w[i];",
      "s += u[i] * a;",
      "w[i] = 0;",
      "w[i] += a * v[i];",
      "v[i - 1] *= 0.5;");

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Variations.of(
        PROGRAMS,
        """
        int n = x.length, h = n / 2, k = n > 100 ? 3 : h;
        double a = 0.5 * x[0] * y[1], s = 0;
        double[] z = y.clone();
        double[] u = %s, v = %s, w = %s;
        for (%s) { %s %s %s %s; }
        for (int i = 0; i < n; i++) s += Math.sin(i + z[i] + 0.5 * x[i] - 0.3 * y[i]);
        return s / n;
        """,
        List.of(ARRAYS, ARRAYS, ARRAYS, RANGES, OTHERS, TARGETS, ASSIGNMENTS, FORMULAS),
        "",
        13,
        47,
        601);
  }
}
