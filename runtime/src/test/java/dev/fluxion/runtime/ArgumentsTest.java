package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  @Test
  void nullsAreRefusedByName() {
    Arguments.requireNonNull(new double[0], "x");
    assertThrowsSaying(
        NullPointerException.class, () -> Arguments.requireNonNull(null, "weights"), "weights");
    assertThrowsSaying(
        NullPointerException.class,
        () -> Arguments.requireShape(null, "dX", new double[1], "x"),
        "dX");
  }

  @Test
  void shapeErrorsNameTheRow() {
    double[][] x = {{1}, null, new double[4]};
    Arguments.requireShape(Shadows.zerosLike(x), "dX", x, "x");
    assertShapeError("dX has length 0, but x has length 3", new double[0][], x);
    assertShapeError("dX[0] is null, but x[0] has length 1", new double[3][], x);
    assertShapeError("dX[1] has length 1, but x[1] is null", new double[3][1], x);
    assertShapeError(
        "dX[2] has length 3, but x[2] has length 4", new double[][] {{0}, null, new double[3]}, x);
    assertShapeError(
        "dX[0][0] has length 2, but x[0][0] has length 1", new float[1][1][2], new float[1][1][1]);
  }

  private static void assertShapeError(String message, Object buffer, Object array) {
    assertThrowsSaying(
        IllegalArgumentException.class,
        () -> Arguments.requireShape(buffer, "dX", array, "x"),
        message);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 20_000})
  void sharingIsFoundAtAnyLevel(int rows) {
    double[][] a = new double[rows][1];
    double[][][] b = new double[2][rows][1];
    Arguments.requireDistinct(a, "a", b, "b");
    Arguments.requireDistinctRows(b, "b");
    a[1] = a[0];
    Arguments.requireDistinct(a, "a", b, "b");
    b[1][0] = a[2];
    assertRefused("a[2] and b[1][0]", () -> Arguments.requireDistinct(a, "a", b, "b"));
    assertRefused("b[1][0] and v ", () -> Arguments.requireDistinct(b, "b", a[2], "v"));
    assertRefused("u and v ", () -> Arguments.requireDistinct(a[0], "u", a[1], "v"));
    b[0][2] = a[2];
    assertRefused("b[0][2] and b[1][0]", () -> Arguments.requireDistinctRows(b, "b"));
  }

  private static void assertRefused(String places, Executable check) {
    assertThrowsSaying(IllegalArgumentException.class, check, places, "copy");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100})
  void nullAndEmptyRowsMayBeShared(int rows) {
    double[] empty = {};
    double[][] a = new double[rows][];
    Arrays.fill(a, 1, rows, empty);
    Arguments.requireDistinct(a, "a", a.clone(), "b");
    Arguments.requireDistinct(empty, "a", empty, "b");
    Arguments.requireDistinct(null, "a", null, "b");
    Arguments.requireDistinct(null, "a", a, "b");
    Arguments.requireDistinctRows(a, "a");
  }

  @Test
  void smallChecksAllocateNothing() {
    double[][] x = new double[8][3];
    double[][] dX = new double[8][3];
    Runnable checks = () -> {
      Arguments.requireShape(dX, "dX", x, "x");
      Arguments.requireDistinct(dX, "dX", x, "x");
      Arguments.requireDistinctRows(x, "x");
    };
    assertTrue(Allocation.steadyBytes(checks) < 16);
  }
}
