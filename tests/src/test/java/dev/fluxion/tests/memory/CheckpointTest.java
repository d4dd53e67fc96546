package dev.fluxion.tests.memory;

import static dev.fluxion.tests.memory.BudgetTest.ones;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.runtime.TapeBudget;
import dev.fluxion.runtime.TapeException;
import dev.fluxion.runtime.TapeReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
  /** For a chain of {@code steps + 1} links and 5 snapshots, the least count is {@code r links - C(5 + r, 6)}. */
  @ParameterizedTest
  @CsvSource({"5, 1, 1", "20, 2, 7", "21, 3, 28", "1000, 8, 1716", "20000, 16, 54264"})
  void recomputedStepsFollowTheBinomialFormula(int steps, int repetitions, int binomial) {
    try (TapeReport report = TapeReport.start()) {
      assertEquals(
          LongLoopsGrad.recorded(1, steps).dU(),
          LongLoopsGrad.fiveSnapshots(1, steps).dU());
      assertEquals((long) repetitions * (steps + 1) - binomial, report.recomputedSteps());
    }
  }

  @Test
  void aCallRunsOnceMoreAndKeepsOnlyItsState() {
    try (TapeReport report = TapeReport.start()) {
      LongLoopsGrad.calls(ones(100), 50, 100);
      assertEquals(50, report.recomputedSteps());
      assertTrue(report.peakBytes() < 8 * 100 * 100 * 3, report::toString);
    }
  }

  @Test
  void aPullbackKeepsSnapshotsAndNoTape() {
    double[] seed = ones(100);
    double[] expected = new double[100];
    LongLoopsGrad.fieldVjp(ones(100), expected, 5000, seed);
    TapeBudget.ofBytes(1 << 18).call(() -> {
      try (var pullback = LongLoopsGrad.fieldPullback(ones(100), 5000)) {
        assertArrayEquals(expected, pullback.apply(seed).dU());
        assertArrayEquals(expected, pullback.apply(seed).dU());
      }
      return null;
    });
  }

  @Test
  void snapshotsCountAgainstTheBudget() {
    TapeException error = assertThrows(
        TapeException.class,
        () -> TapeBudget.ofBytes(1 << 20)
            .call(() -> LongLoopsGrad.fieldVjp(ones(10_000), ones(10_000), 100, ones(10_000))));
    assertTrue(
        error.getMessage().matches(".*LongLoops.java:\\d+ \\(checkpoints\\).*fewer snapshots.*"),
        error::getMessage);
  }

  /** Nine snapshots each keep an array and its shadow alive. */
  @Test
  void arraysThatSnapshotsOnlyReferToAreCounted() {
    try (TapeReport report = TapeReport.start()) {
      LongLoopsGrad.replacing(ones(1000), 500);
      assertEquals(18, report.peakBytes() / 8000.0, 4, report::toString);
    }
  }

  @Test
  void aBackwardSweepThatFailsLeavesTheArgumentsAsTheOriginalDoes() {
    double[] expected = ones(1000);
    LongLoops.calls(expected, 2, 500);
    double[] actual = ones(1000);
    assertThrows(
        TapeException.class,
        () -> TapeBudget.ofBytes(1 << 20).call(() -> LongLoopsGrad.calls(actual, 2, 500)));
    assertArrayEquals(expected, actual);
  }
}
