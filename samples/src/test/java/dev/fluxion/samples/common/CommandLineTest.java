package dev.fluxion.samples.common;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  private static final String USAGE = "Usage: count N\n";
  private static final String NEWLINE = System.lineSeparator();

  /** A command whose status is its argument. */
  private static Outcome count(String... args) {
    return Outcome.of(
        (words, out, err) ->
            CommandLine.run(USAGE, words, out, err, () -> CommandLine.count("N", words.get(0), 50)),
        args);
  }

  @Test
  void givesTheStatusOfTheWork() {
    assertEquals(new Outcome(50, "", ""), count("50"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "-h"})
  void helpTakesThePlaceOfTheWork(String option) {
    assertEquals(new Outcome(ExitStatus.SUCCESS, USAGE, ""), count("7", option));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "51", "-1", "2.5", "99999999999"})
  void aBadNumberIsNamedAboveTheUsage(String arg) {
    String complaint = "N must be a whole number from 1 to 50, but is '" + arg + "'";
    assertEquals(new Outcome(ExitStatus.BAD_USAGE, "", complaint + NEWLINE + USAGE), count(arg));
  }
}
