package dev.fluxion.tests.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.runtime.Tape;
import dev.fluxion.runtime.TapeBudget;
import dev.fluxion.runtime.TapeException;
import org.junit.jupiter.api.Test;

class FlatMemoryTest {
  @Test
  void aMillionCallsLeaveNothingBehind() {
    failuresOfCalls(20_000);
    long before = liveBytes();
    assertEquals(50_000 + 100, failuresOfCalls(1_000_000));
    long growth = liveBytes() - before;
    assertTrue(growth < 500_000, growth + " bytes");
  }

  private static int failuresOfCalls(int calls) {
    double[] x = {0.5, 0.25};
    TapeBudget tiny = TapeBudget.ofBytes(10_000);
    int failures = 0;
    for (int call = 0; call < calls; call++) {
      try {
        if (call % 10_000 == 1) {
          tiny.call(() -> SimulationsGrad.failing(x, 100_000, -1));
        } else {
          SimulationsGrad.failing(x, 8, call % 20 == 0 ? 5 : -1);
        }
      } catch (ArithmeticException | TapeException expected) {
        failures++;
      }
    }
    return failures;
  }

  /** Measured while the pooled tape is open, so that whatever it holds is live. */
  private static long liveBytes() {
    try (Tape tape = Tape.open()) {
      tape.pushInt(0);
      System.gc();
      return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
  }
}
