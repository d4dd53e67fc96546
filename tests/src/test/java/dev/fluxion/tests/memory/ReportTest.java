package dev.fluxion.tests.memory;

import static dev.fluxion.tests.memory.BudgetTest.ones;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.runtime.TapeBudget;
import dev.fluxion.runtime.TapeReport;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  @ParameterizedTest
  @CsvSource({"1000, 1", "1000, 300", "4, 20000"})
  void linesAreRankedAndInProportion(int length, int steps) {
    try (TapeReport report = TapeReport.start()) {
      SimulationsGrad.twoFields(ones(3 * length + 1), ones(length + 1), steps);
      List<TapeReport.Line> lines = report.lines();
      assertEquals(
          List.of(Lines.named("large"), Lines.named("small")),
          lines.stream().map(TapeReport.Line::location).toList());
      double peak = (double) report.peakBytes();
      assertEquals(0.75, lines.get(0).peakBytes() / peak, 0.03, report.toString());
      assertEquals(0.25, lines.get(1).peakBytes() / peak, 0.03, report.toString());
      assertTrue(
          peak >= 8.0 * 4 * length * steps && peak <= 40.0 * 4 * length * steps, report.toString());
    }
  }

  @Test
  void keptArraysAreInIt() {
    try (TapeReport report = TapeReport.start()) {
      SimulationsGrad.shifting(ones(1000), 100);
      double arrays = report.peakBytes() / 8000.0;
      assertTrue(arrays >= 100 && arrays < 205, report.toString());
    }
  }

  @Test
  void itCoversWorkersAndSpillsAndChangesNoResult() {
    double[] expected = SimulationsGrad.threaded(ones(4000), 10).dX();
    try (TapeReport report = TapeReport.start()) {
      TapeBudget budget = TapeBudget.ofBytes(1 << 19).spilling();
      assertArrayEquals(
          expected, budget.call(() -> SimulationsGrad.threaded(ones(4000), 10)).dX());
      assertTrue(report.peakBytes() > 8 * 3 * 4000 * 10, report.toString());
      assertTrue(report.spilledBytes() > report.peakBytes() / 3, report.toString());
      assertTrue(
          report.lines().stream().allMatch(line -> line.location().startsWith("Simulations.java:")),
          report.toString());
    }
  }

  @Test
  void reportsNestAndEnd() {
    try (TapeReport outer = TapeReport.start()) {
      TapeReport inner = TapeReport.start();
      SimulationsGrad.pendulum(2, 0, 100);
      inner.close();
      assertEquals(inner.lines(), outer.lines());
      SimulationsGrad.pendulum(2, 0, 1000);
      assertEquals(10, (double) outer.peakBytes() / inner.peakBytes(), 0.1);
      assertTrue(outer.toString().contains("%  " + Lines.named("swing")), outer.toString());
    }
  }
}
