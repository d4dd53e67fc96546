package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TapeBudgetTest {
  @ParameterizedTest
  @CsvSource({
    "4096, 4096",
    "64k, 65536",
    "1.5M, 1572864",
    "' 2 GiB', 2147483648",
    "3tb, 3298534883328",
    "25%, 750"
  })
  void sizesHaveUnits(String setting, long bytes) {
    assertEquals(TapeBudget.ofBytes(bytes), BudgetProperties.parse(setting, null, 3000));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "lots", "1x", "0.1", "1e9"})
  void badSizesAreNamed(String setting) {
    assertThrowsSaying(
        IllegalStateException.class,
        () -> BudgetProperties.parse(setting, null, 3000),
        "fluxion.tape.budget",
        '"' + setting + '"');
  }

  @Test
  void spillingIsOffUnlessAskedFor(@TempDir Path folder) {
    TapeBudget plain = TapeBudget.ofBytes(2000);
    assertEquals(plain, BudgetProperties.parse(null, null, 3000));
    assertEquals(plain, BudgetProperties.parse(null, "false", 3000));
    assertEquals(plain.spilling(), BudgetProperties.parse(null, "true", 3000));
    assertEquals(plain.spillingTo(folder), BudgetProperties.parse(null, folder.toString(), 3000));
    String missing = folder.resolve("missing").toString();
    assertThrowsSaying(
        IllegalStateException.class, () -> BudgetProperties.parse(null, missing, 3000), missing);
  }

  @Test
  void theDefaultCanBeReplaced() {
    TapeBudget before = TapeBudget.getDefault();
    TapeBudget.setDefault(TapeBudget.ofBytes(100_000));
    try (Tape tape = Tape.open()) {
      assertThrowsSaying(
          TapeException.class, () -> tape.reserve(20_000, 1), "97.7 KiB", "TapeBudgetTest.java:");
    } finally {
      TapeBudget.setDefault(before);
    }
  }

  @Test
  void chargesCountUntilGivenBackOrClosed() {
    long large = 3L << 31;
    TapeBudget budget = TapeBudget.ofBytes(large + 1000);
    for (int call = 0; call < 2; call++) {
      try (Tape tape = budget.call(Tape::open)) {
        tape.charge(large);
        tape.charge(-large);
        tape.charge(large);
      }
    }
    try (Tape tape = budget.call(Tape::open)) {
      tape.charge(large);
      assertThrowsSaying(TapeException.class, () -> tape.reserve(20_000, 1), "6.0 GiB");
    }
  }

  @Test
  void aReportAddsUpRecomputedSteps() {
    try (TapeReport report = TapeReport.start()) {
      try (Tape tape = Tape.open()) {
        tape.recomputed(1L << 32);
        Workers.run(tape, 3, (own, worker) -> own.recomputed(1));
      }
      assertEquals((1L << 32) + 3, report.recomputedSteps());
      assertTrue(report.toString().contains("4,294,967,299 steps recomputed"));
    }
  }
}
