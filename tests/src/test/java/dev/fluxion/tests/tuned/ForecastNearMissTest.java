package dev.fluxion.tests.tuned;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * A sum inside another adds to adjoints during the forward sweep if its own adjoint is known by
 * then, and nothing overwrites what it reads. These programs are on both sides of those conditions.
 */
class ForecastNearMissTest {
  private static final int PROGRAMS = Integer.getInteger("forecast.programs", 120);

  private static final List<String> BEFORE = List.of(
      "",
      "",
      "w[i] = v;",
      "for (int j = 0; j < n; j++) w[j] = x[j] * v;",
      "if (v > 0) sum += v;",
      "sum *= 0.5;");

  private static final List<String> SUMS = List.of(
      "for (int j = i; j < n; j++) s += Math.sin(w[j] * v);",
      "for (int j = 0; j < i; j++) s -= Math.sin(w[j] * x[i]);",
      "for (int j = 0; j < n; j++) if (w[j] > 0) s += Math.sin(w[j] * y[i]);",
      "for (int j = 0; j < n; j++) { s += Math.sin(w[j]); sum += Math.cos(w[j] * v); }",
      "for (int j = 0; j < n; j++) sum += Math.sin(w[j] * y[i]);",
      "for (int j = 0; j < n; j++) { w[j] *= 0.9; s += Math.sin(w[j]); }",
      "for (int j = 0; j < n; j++) { double[] t = {w[j], v, 1}; s += Math.sin(t[j % 3]); }",
      "for (int j = 0; j < n; j++) for (int k = 0; k < j; k++) s += Math.sin(w[j] * y[k]) / n;",
      "if (i % 2 == 0) for (int j = 0; j < n; j++) s += Math.sin(w[j] * v);",
      "s = waves(w, v);",
      "s = waves(w, v) - 2 * waves(y, x[i]);",
      "s = waves(w, waves(y, v));");

  private static final List<String> USES = List.of(
      "sum += s;",
      "sum -= s;",
      "sum += s / (n + i);",
      "sum += v * s;",
      "sum += s * Math.cos(v);",
      "sum += s * s;",
      "sum += s + 3 * s;",
      "sum += v > 0 ? s : 0;",
      "sum += v > 0 ? s : -s;",
      "sum += v > 0 ? s : s + v;",
      "sum = s - sum;",
      "for (int k = 0; k < i; k++) s += y[k]; sum += s;",
      "for (int k = 0; k < i; k++) sum += s;",
      "for (int k = 0; k < i; k++) s *= 0.5; sum += s;",
      "sum += s; w[i] = s * 0.1;");

  private static final List<String> AFTER =
      List.of("", "", "", "w[0] = v;", "w[n - 1] += v;", "y[i] = 0.5 * v;");

  private static final List<String> RESULTS = List.of(
      "return sum;",
      "return sum / n - x[0];",
      "return y[1] * sum;",
      "return Math.sin(0.1 * sum);",
      "w[1] = x[2]; return sum + w[1] * w[2];",
      "return x[0] > 0 ? sum : 2 * sum;");

  private static final String WAVES = """
      static double waves(double[] a, double k) {
        double total = 0;
        for (double e : a) total += Math.sin(e * k);
        return total / 8;
      }
      """;

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Variations.of(
        PROGRAMS,
        """
        int n = x.length;
        double[] w = %s;
        double sum = Math.exp(x[3]) + y[4];
        for (int i = 0; i < 4; i++) {
          double v = x[i] * y[i];
          double s = 0;
          %s
          %s
          %s
          %s
        }
        %s
        """,
        List.of(
            List.of("x", "x.clone()", "x[0] > 0 ? x : y.clone()"),
            BEFORE,
            SUMS,
            USES,
            AFTER,
            RESULTS),
        WAVES,
        5,
        19);
  }
}
