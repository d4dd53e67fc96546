package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.Differentiable;
import dev.fluxion.tests.harness.Refusals;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class BadArgumentsTest {
  private final double[] x = {2, 3};

  static final class Tables {
    static final double[] WEIGHTS = {2, 3};

    private static double[] current = WEIGHTS;

    private Tables() {}

    @Differentiable
    static double scaleThenRead(double[] x) {
      x[0] *= x[1];
      return WEIGHTS[0] * x[1];
    }

    @Differentiable
    static double scaleThenCall(double[] x) {
      x[0] *= x[1];
      return firstWeight() * x[1];
    }

    @Differentiable
    static double scaleThenCallOnField(double[] x) {
      x[0] *= x[1];
      return firstOfCurrent() * x[1];
    }

    private static double firstWeight() {
      return WEIGHTS[0];
    }

    private static double firstOfCurrent() {
      return current[0];
    }

    @Differentiable
    static double weigh(double[] x) {
      return WEIGHTS[0] * x[0];
    }
  }

  @Test
  void nullsAreNamedBeforeAnythingIsWritten() {
    assertRefused(NullPointerException.class, "x ", () -> ShapesGrad.labelled(null, "a", x));
    assertRefused(
        NullPointerException.class, "label ", () -> ShapesGrad.labelled(x, null, new double[1]));
    assertRefused(
        NullPointerException.class, "data ", () -> ShapesGrad.labelledValue(x, "a", null));
    assertRefused(NullPointerException.class, "dX ", () -> ShapesJvp.squareInPlace(x, null));
    assertRefused(
        NullPointerException.class,
        "seed ",
        () -> ShapesGrad.squareInPlaceVjp(x, new double[2], null));
  }

  @Test
  void aNullThatTheMethodTestsForIsAccepted() {
    assertArrayEquals(new double[] {1, 0}, ShapesGrad.weighted(x, null).dX());
  }

  @Test
  void buffersOfTheWrongShapeAreNamedBeforeAnythingIsWritten() {
    assertRefused("dX ", () -> ShapesGrad.squareInPlaceVjp(x, new double[3], new double[2]));
    assertRefused("dX ", () -> ShapesJvp.squareInPlace(x, new double[1]));
    assertRefused("dM[1] ", () -> ShapesJvp.lastRow(new double[][] {{1}, x}, new double[2][1]));
  }

  @Test
  void aSeedOfTheWrongShapeIsNamedBeforeABufferIsWritten() {
    double[] dX = {1, 1};
    assertRefused("seed", () -> ShapesGrad.squaresVjp(x, dX, new double[3]));
    assertRefused("seed", () -> ShapesGrad.squaresVjp(x, dX, new double[1]));
    assertArrayEquals(new double[] {1, 1}, dX);
  }

  @Test
  void oneArrayMayBeReadTwice() {
    assertArrayEquals(x, ShapesGrad.dot(x, x).dY());
    double[] dX = new double[2];
    ShapesGrad.dotVjp(x, dX, x, dX, 1);
    assertArrayEquals(new double[] {4, 6}, dX);
    assertEquals(26, ShapesJvp.dot(x, x, x, x).tangent());
  }

  @Test
  void anArrayThatIsWrittenMustBePassedOnce() {
    assertRefused("y and yDot ", () -> ShapesGrad.rhsVjp(1, x, new double[2], x, new double[2]));
    assertRefused("dY and dYDot ", () -> ShapesJvp.rhs(1, 1, new double[2], x, new double[2], x));
    assertRefused("dX and x ", () -> ShapesGrad.dotVjp(x, x, new double[2], new double[2], 1));
    assertRefused(
        "m[0] and m[1] ", () -> ShapesJvp.lastRow(new double[][] {x, x}, new double[2][2]));
    assertRefused("x and data ", () -> ShapesGrad.labelled(x, "a", x));
  }

  @Test
  void aSeedThatTheMethodWouldOverwriteIsRefused() {
    assertRefused("seed and x ", () -> ShapesGrad.squareInPlaceVjp(x, new double[2], x));
  }

  @Test
  void aSeedMayBeAnArgumentThatIsOnlyRead() {
    assertArrayEquals(
        new double[] {8, 18}, ShapesGrad.squaresVjp(x, new double[2], x).dX());
  }

  @Test
  void aSeedMustNotBeABuffer() {
    assertRefused("seed and dX ", () -> ShapesGrad.squaresVjp(new double[2], x, x));
  }

  @Test
  void aStaticArrayIsRefusedOnlyWhereItIsWritten() {
    assertRefused("WEIGHTS", () -> BadArgumentsTest_TablesGrad.scaleThenRead(Tables.WEIGHTS));
    assertArrayEquals(new double[] {2, 3}, Tables.WEIGHTS);
    assertEquals(4, BadArgumentsTest_TablesGrad.weigh(Tables.WEIGHTS).value());
  }

  @Test
  void aStaticArrayThatOnlyAHelperReadsIsRefusedToo() {
    assertRefused("WEIGHTS", () -> BadArgumentsTest_TablesGrad.scaleThenCall(Tables.WEIGHTS));
    assertRefused(
        "current", () -> BadArgumentsTest_TablesGrad.scaleThenCallOnField(Tables.WEIGHTS));
  }

  private void assertRefused(String name, Executable call) {
    assertRefused(IllegalArgumentException.class, name, call);
  }

  private void assertRefused(Class<? extends Exception> type, String name, Executable call) {
    Refusals.assertRefused(type, name, call);
    assertArrayEquals(new double[] {2, 3}, x);
  }
}
