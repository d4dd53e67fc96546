package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steers a loop that only counts, as generated code would, and counts the steps that it runs. */
class CheckpointsTest {
  private static final StateShape ARRAYS = new StateShape(MethodHandles.lookup(), false, false);

  /** The steps that ran again, and the most states that were worth keeping at a time. */
  private record Cost(long steps, int snapshots) {}

  private static Cost reverse(int length, int snapshots, boolean known) {
    long[] state = {0};
    long steps = 0;
    int most = 0;
    try (Tape tape = Tape.open()) {
      Checkpoints run = Checkpoints.open(tape, ARRAYS, snapshots, known ? length : -1);
      for (int step = 0; step < length; step++, state[0]++) {
        if (run.beginStep()) {
          most = Math.max(most, snapshot(run, state));
        }
      }
      run.end();
      int expected = length;
      while (run.rewind(tape)) {
        assertEquals(state[0], run.restored().readLong());
        for (; run.advance(); steps++) {
          state[0]++;
          if (run.isSnapshotDue()) {
            most = Math.max(most, snapshot(run, state));
          }
        }
        assertEquals(--expected, state[0]++);
        steps++;
      }
      assertEquals(0, expected);
    }
    assertEquals(length, state[0]);
    return new Cost(steps, most);
  }

  private static int snapshot(Checkpoints run, long[] state) {
    run.watchValue(state);
    run.snapshot().write(state[0]);
    return run.snapshotsHeld();
  }

  /** Griewank's count for a chain of some length: {@code r length - C(s + r, r - 1)}, with the least r that reaches. */
  static long binomialCost(long length, int snapshots) {
    int repetitions = repetitions(length, snapshots);
    return repetitions * length - choose(snapshots + repetitions, repetitions - 1);
  }

  private static int repetitions(long length, int snapshots) {
    int repetitions = 0;
    while (choose(snapshots + repetitions, repetitions) < length) {
      repetitions++;
    }
    return repetitions;
  }

  private static long choose(int n, int k) {
    long product = k < 0 ? 0 : 1;
    for (int i = 1; i <= k; i++) {
      product = product * (n - k + i) / i;
    }
    return product;
  }

  /** What follows the loop counts as one more link of the chain. */
  @Test
  void aKnownLengthCostsWhatTheBinomialFormulaSays() {
    for (int snapshots = 1; snapshots <= 8; snapshots++) {
      for (int length = 0; length <= 130; length++) {
        Cost cost = reverse(length, snapshots, true);
        assertEquals(
            binomialCost(length + 1, snapshots), cost.steps(), length + " with " + snapshots);
        assertTrue(cost.snapshots() <= snapshots);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 50",
    "2, 300",
    "3, 1000",
    "10, 11",
    "10, 66",
    "10, 5000",
    "25, 20000",
    "200, 20000"
  })
  void anUnknownLengthCostsAtMostOneMoreSweep(int snapshots, int length) {
    Cost cost = reverse(length, snapshots, false);
    assertTrue(cost.snapshots() <= snapshots);
    assertTrue(cost.steps() <= binomialCost(length + 1, snapshots) + length, cost::toString);
  }

  @ParameterizedTest
  @CsvSource({"100, 14", "10000, 28", "100000, 34"})
  void theDefaultGrowsWithTheLogarithmOfTheLength(int length, int snapshots) {
    assertEquals(
        new Cost(binomialCost(length + 1, snapshots), snapshots), reverse(length, 0, true));
    assertEquals(snapshots, reverse(length, 0, false).snapshots());
  }

  @Test
  void aReplayThatReadsLessOfTheLogIsAnErrorAndMemoryIsPutBack() {
    long[] state = {0};
    try (Tape tape = Tape.open()) {
      Checkpoints run = Checkpoints.open(tape, ARRAYS, 1, 1);
      assertTrue(run.beginStep());
      snapshot(run, state);
      run.log().write(++state[0]);
      run.end();
      assertTrue(run.rewind(tape));
      assertEquals(0, state[0]);
      Exception error = assertThrows(IllegalStateException.class, () -> run.rewind(tape));
      assertTrue(error.getMessage().contains("took another course"));
    }
    assertEquals(1, state[0]);
  }
}
