package dev.fluxion.tests.memory;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.runtime.TapeBudget;
import dev.fluxion.runtime.TapeException;
import dev.fluxion.runtime.TapeReport;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated code under a budget that it outgrows. */
class BudgetTest {
  private static final TapeBudget SMALL = TapeBudget.ofBytes(1 << 20);

  static double[] ones(int length) {
    double[] array = new double[length];
    Arrays.fill(array, 1);
    return array;
  }

  private static void assertFails(TapeBudget budget, Supplier<?> call, String... phrases) {
    assertRefused(TapeException.class, () -> budget.call(call::get), phrases);
  }

  /** The call must be too large for the budget, or the comparison would show nothing. */
  private static void assertSpillsAlike(Supplier<double[]> call) {
    double[] expected = call.get();
    assertTrue(Arrays.stream(expected).anyMatch(entry -> entry != 0));
    assertFails(SMALL, call, "1.0 MiB");
    assertArrayEquals(expected, SMALL.spilling().call(call::get));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 700, 3000})
  void failureNamesTheLargestLineAndTheOutermostLoop(int smallLength) {
    assertFails(
        SMALL,
        () -> SimulationsGrad.twoFields(ones(3 * smallLength), ones(smallLength), 100_000),
        Lines.named("large") + " recorded most",
        "@Checkpoint on the variable of the for loop at " + Lines.named("time"),
        "@FixedPoint",
        "fluxion.tape.spill");
    assertFails(
        SMALL,
        () -> SimulationsGrad.twoFields(ones(smallLength), ones(3 * smallLength), 100_000),
        Lines.named("small") + " recorded most");
  }

  @Test
  void recursionIsSentToAMethodCheckpoint() {
    assertFails(
        SMALL,
        () -> SimulationsGrad.recursive(1, 20),
        "Simulations.java:",
        "@Checkpoint on a method");
  }

  @Test
  void workersShareOneBudget() {
    assertFails(
        SMALL, () -> SimulationsGrad.threaded(ones(4000), 50), "loop at " + Lines.named("rounds"));
  }

  @Test
  void theMethodCannotCatchIt() {
    assertFails(SMALL, () -> SimulationsGrad.forgiving(ones(1000), 1000), "outgrown its budget");
  }

  @Test
  void arraysMadeInALoopCount() {
    assertFails(SMALL, () -> SimulationsGrad.shifting(ones(2000), 200), Lines.named("shift"));
    assertFails(SMALL.spilling(), () -> SimulationsGrad.shifting(ones(2000), 200), "cannot spill");
    assertFails(
        TapeBudget.ofBytes(4 << 20),
        () -> SimulationsGrad.shifting(ones(16), 50_000),
        Lines.named("shift"));
    assertEquals(1, SMALL.call(() -> SimulationsGrad.shifting(ones(2000), 20)).value());
  }

  @Test
  void anArrayCountsOnceAndTheCallersNotAtAll() {
    double[][] data = Stream.generate(() -> ones(50_000)).limit(8).toArray(double[][]::new);
    assertEquals(
        1,
        SMALL.call(() -> SimulationsGrad.revisiting(ones(10_000), data, 2000)).dW()[0]);
  }

  @ParameterizedTest
  @ValueSource(ints = {Integer.MIN_VALUE + 2, -7, Integer.MAX_VALUE - 50_003})
  void oneLongLoopSpills(int from) {
    int to = from + 50_001;
    double tangent = SimulationsJvp.pendulum(2, 1, from, to).tangent();
    assertEquals(tangent, SimulationsGrad.pendulum(2, from, to).dK(), 1e-8 * Math.abs(tangent));
    assertSpillsAlike(() -> new double[] {SimulationsGrad.pendulum(2, from, to).dK()});
  }

  @Test
  void blocksSpill() {
    assertSpillsAlike(() -> SimulationsGrad.twoFields(ones(5000), ones(30), 40).dLarge());
  }

  @Test
  void workersSpill() {
    assertSpillsAlike(() -> SimulationsGrad.threaded(ones(4000), 20).dX());
    assertSpillsAlike(() -> SimulationsGrad.threaded(ones(60_000), 2).dX());
  }

  @Test
  void aPullbackKeepsItsTapeInAFile() {
    assertSpillsAlike(() -> {
      try (var pullback = SimulationsGrad.wanderPullback(new double[] {0.4, 2}, 100_000)) {
        pullback.apply(new double[] {1, 0});
        return pullback.apply(new double[] {1, 1}).dX();
      }
    });
  }

  @Test
  void aPullbacksCopyCounts() {
    double[] x = {0.4, 2};
    TapeBudget tight;
    try (TapeReport report = TapeReport.start()) {
      SimulationsGrad.wanderVjp(x, new double[2], 100_000, ones(2));
      tight = TapeBudget.ofBytes(report.peakBytes() * 3 / 2);
    }
    tight.call(() -> SimulationsGrad.wanderVjp(x, new double[2], 100_000, ones(2)));
    assertFails(
        tight,
        () -> SimulationsGrad.wanderPullback(x, 100_000),
        "A pullback",
        Lines.named("wander"));
  }
}
