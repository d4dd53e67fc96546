package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which adjoint loops run on the runtime's SIMD kernels. */
class KernelLoopsTest {

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      s += x[i] * y[i];                     | axpy
      z[i] += a * x[i];                     | axpy dot tryAxpy
      z[i] = x[i] * y[i];                   | clear multiplyAdd
      z[i] = Math.exp(x[i]);                | clear multiplyAdd
      z[i] = x[i + 1] - 2 * x[i] + a;       | axpy clear sum
      s -= x[i];                            | add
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
    String used = Pattern.compile("(?<=Kernels\\.)\\w+(?=\\()")
        .matcher(reverse)
        .results()
        .map(MatchResult::group)
        .distinct()
        .sorted()
        .collect(Collectors.joining(" "));
    assertEquals(kernels, used, reverse);
  }
}
