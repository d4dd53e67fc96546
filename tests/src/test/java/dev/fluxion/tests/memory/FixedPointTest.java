package dev.fluxion.tests.memory;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.runtime.ConvergenceException;
import dev.fluxion.runtime.TapeReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedPointTest {
  private static void assertRefused(String reason, Executable call) {
    String message = assertThrows(ConvergenceException.class, call).getMessage();
    assertTrue(
        message.matches(".*@FixedPoint loop at LongLoops.java:\\d+ .*" + reason + ".*"), message);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, -0.9, 0.999})
  void theDerivativeConvergesByItselfWhereTheLoopRunsNoIteration(double rate) {
    double exact = 1 / (1 - rate);
    assertEquals(exact, LongLoopsGrad.geometric(3, rate, 3 * exact, 0).dX(), 1e-11 * exact);
    assertEquals(exact, LongLoopsJvp.geometric(3, 1, rate, 3 * exact, 0).tangent(), 1e-11 * exact);
  }

  @Test
  void theTapeDoesNotGrowWithTheIterations() {
    try (TapeReport report = TapeReport.start()) {
      assertEquals(2, LongLoopsGrad.geometric(3, 0.5, 0, 100_000).dX(), 1e-14);
      assertTrue(report.peakBytes() < 1000, report::toString);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, 1.001, 2})
  void aDerivativeThatDoesNotConvergeIsAnErrorInBothModes(double rate) {
    String reason = "(still changes|it is Infinity)";
    assertRefused(reason, () -> LongLoopsGrad.geometric(3, rate, 3 / (1 - rate), 0));
    assertRefused(reason, () -> LongLoopsJvp.geometric(3, 1, rate, 3 / (1 - rate), 0));
  }

  @Test
  void aSolutionThatDependsOnTheWayThereIsRefusedInReverseModeAndRightInForwardMode() {
    assertRefused("depends on the way there", () -> LongLoopsGrad.arithmeticGeometricMean(1, 3));
    double slope = (LongLoops.arithmeticGeometricMean(1 + 1e-6, 3)
            - LongLoops.arithmeticGeometricMean(1 - 1e-6, 3))
        / 2e-6;
    assertEquals(slope, LongLoopsJvp.arithmeticGeometricMean(1, 1, 3, 0).tangent(), 1e-8);
  }

  @Test
  void iterationsThatAreNotAlikeAreAnErrorAndLeaveTheArgumentAsTheOriginalDoes() {
    double[] expected = {0, 0, 0.3};
    LongLoops.oneCellAtATime(expected);
    double[] actual = {0, 0, 0.3};
    assertRefused("not alike", () -> LongLoopsGrad.oneCellAtATime(actual));
    assertArrayEquals(expected, actual);
  }

  @Test
  void theUsersHandlerDoesNotSwallowTheError() {
    assertRefused("it is", () -> LongLoopsJvp.catching(1, 1));
  }
}
