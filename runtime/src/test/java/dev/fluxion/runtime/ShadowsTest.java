package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class ShadowsTest {
  private final double[][] jagged = {{1, 2}, null, {}, {3}};

  @Test
  void zerosKeepTheShape() {
    assertArrayEquals(new double[][] {{0, 0}, null, {}, {0}}, Shadows.zerosLike(jagged));
    assertArrayEquals(new float[][][] {{{0}, null}}, Shadows.zerosLike(new float[][][] {{{5}, null}
    }));
    assertNull(Shadows.zerosLike(null));
  }

  @Test
  void sizeCountsTheNumbersOfEveryRow() {
    assertEquals(5, Shadows.size(new float[][] {new float[2], null, new float[3]}));
  }

  @Test
  void copyOfRowsSharesOnlyLeaves() {
    double[][][] cube = {jagged};
    assertNotSame(jagged, Shadows.copyRows(cube)[0]);
    assertSame(jagged[0], Shadows.copyRows(cube)[0][0]);
  }

  @Test
  void arithmeticReachesEveryRow() {
    double[][] target = Shadows.zerosLike(jagged);
    Shadows.assign(target, jagged);
    Shadows.add(target, jagged);
    Shadows.addScaled(target, jagged, 0.5);
    assertArrayEquals(new double[][] {{2.5, 5}, null, {}, {7.5}}, target);
    assertThrows(IllegalArgumentException.class, () -> Shadows.add(new double[1], new double[2]));
  }

  @Test
  void zeroStaysZero() {
    double[] doubles = new double[2];
    Shadows.addScaled(doubles, new double[] {Double.NaN, Double.POSITIVE_INFINITY}, 0);
    Shadows.addScaled(doubles, new double[] {0, 1}, Double.POSITIVE_INFINITY);
    assertArrayEquals(new double[] {0, Double.POSITIVE_INFINITY}, doubles);
    float[] floats = new float[2];
    Shadows.addScaled(floats, new float[] {0, 1}, Double.NaN);
    assertArrayEquals(new float[] {0, Float.NaN}, floats);
  }

  @Test
  void replacedRowsMayDifferWhereTheBufferIsZero() {
    Shadows.addFinal("x", jagged, new double[][] {{1, 1}, {0}, null, {0, -0.0}});
    assertArrayEquals(new double[][] {{2, 3}, null, {}, {3}}, jagged);
  }

  @Test
  void aSeedThatNoLongerFitsIsRefusedBeforeWriting() {
    assertThrowsSaying(
        IllegalArgumentException.class,
        () -> Shadows.addFinal("x", jagged, new double[][] {{1, 1}, null, {}, {1, 0}}),
        "x[3]");
    assertArrayEquals(new double[] {1, 2}, jagged[0]);
  }
}
