package dev.fluxion.samples.digits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.samples.common.Outcome;
import dev.fluxion.samples.common.Runs;
import dev.fluxion.tensor.Device;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @Test
  void aShortTrainingReadsMostHeldOutDigitsAndDrawsItsCourse() throws IOException {
    String printed = Runs.printedBy(
        "digits", unused -> Main.run(List.of("3", "25"), Device.cpu(), System.out, System.err));
    Matcher accuracy = Pattern.compile("epoch 3: .* accuracy ([0-9.]+)%").matcher(printed);
    assertTrue(printed.contains("testing on 250 others"), printed);
    assertTrue(accuracy.find() && Double.parseDouble(accuracy.group(1)) > 75, printed);
  }

  @Test
  void aSingleEpochHasAPictureToo() {
    Outcome outcome = run("1", "1");
    assertEquals(ExitStatus.SUCCESS, outcome.status());
    assertTrue(outcome.out().contains("The picture is"), outcome::out);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "many", "1 2 3", "1 10000", "99999999999"})
  void badArgumentsGetTheUsage(String line) {
    Outcome outcome = run(line.split(" "));
    assertEquals(ExitStatus.BAD_USAGE, outcome.status());
    assertTrue(outcome.err().contains("Usage:"), outcome::err);
  }

  private static Outcome run(String... args) {
    return Outcome.of((words, out, err) -> Main.run(words, Device.cpu(), out, err), args);
  }
}
