package dev.fluxion.samples.montecarlo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.samples.common.Outcome;
import dev.fluxion.tensor.Device;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @Test
  void theGeometricGreeksAreNearTheExactOnes() {
    Outcome outcome = run(Device.cpu(), "100000");
    assertEquals(ExitStatus.SUCCESS, outcome.status());
    List<String> lines = outcome.out().lines().toList();
    double[] simulated = numbers(lines.get(3));
    double[] exact = numbers(lines.get(4));
    for (int i = 0; i < exact.length; i++) {
      assertEquals(exact[i], simulated[i], 0.02 * exact[i], outcome::out);
    }
    assertTrue(numbers(lines.get(2))[0] > simulated[0], outcome::out);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "many", "1 2", "99999999999"})
  void badArgumentsGetTheUsage(String line) {
    Outcome outcome = run(Device.cpu(), line.split(" "));
    assertEquals(ExitStatus.BAD_USAGE, outcome.status());
    assertTrue(outcome.err().contains("Usage:"), outcome::err);
  }

  static Outcome run(Device device, String... args) {
    return Outcome.of((words, out, err) -> Main.run(words, device, out, err), args);
  }

  private static double[] numbers(String row) {
    return Arrays.stream(row.substring(18).strip().split(" +"))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
