package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which adjoint loops run on the runtime's SIMD kernels. */
class KernelLoopsTest {

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      s += x[i] * y[i];                     | axpy
      z[i] += a * x[i];                     | dotAxpy tryAxpy
      z[i] = x[i] * y[i];                   | clear multiplyAdd
      z[i] = Math.exp(x[i]);                | clear multiplyAdd
      z[i] = x[i + 1] - 2 * x[i] + a;       | clear gather sum
      s -= x[i];                            | add
      z[i] = x[i] / 6;                      | axpy clear
      z[i] = x[i] / x.length;               | axpy clear isModerate
      z[i] = x[i] * (1 + y[i]);             | clear multiplyAdd scratch setAffine
      z[i] *= x[i];                         | axpy clear copy multiplyAdd scratch setProduct
      z[i + x.length / 19] += z[i];         | apart axpy
      z[i + 1] = z[i] * x[i];               | ''
      z[i] += x[x.length - 1 - i];          | ''
      """)
  void adjointLoopUses(String statement, String kernels) {
    String reverse = Probe.reverseOf("""
        double a = x[0] * y[1];
        double s = 0;
        double[] z = y.clone();
        for (int i = 0; i < x.length - 1; i++) %s
        return Math.sin(s) + z[1] * z[2] + z[z.length - 2];
        """.formatted(statement));
    String used = Probe.matches("(?<=Kernels\\.)\\w+(?=\\()", reverse).stream()
        .distinct()
        .sorted()
        .collect(Collectors.joining(" "));
    assertEquals(kernels, used, reverse);
  }

  @Test
  void stencilOnSwappedBuffersGathersItsTerms() {
    String reverse = Probe.reverseOf("""
        double[] now = y.clone(), next = new double[y.length];
        for (int t = 0; t < 3; t++) {
          for (int i = 1; i < x.length - 1; i++) next[i] = Math.sin(x[i]) * (now[i - 1] - now[i] + now[i + 1]) / (2 + x[i]);
          double[] old = now;
          now = next;
          next = old;
        }
        return now[2] * now[3];
        """);
    assertTrue(
        Pattern.compile("dNow\\w* != dNext\\w*\\) \\{\\s+double pending")
            .matcher(reverse)
            .find(),
        reverse);
  }
}
