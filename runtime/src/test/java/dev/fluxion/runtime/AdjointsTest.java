package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdjointsTest {
  @Test
  void arraycopyIsTheTransposeForEveryOverlap() {
    double[] seed = {1, 2, 4, 8, 16, 32, 64};
    for (int sourceAt = 0; sourceAt < 4; sourceAt++) {
      for (int targetAt = 0; targetAt < 4; targetAt++) {
        int[] origins = IntStream.range(0, seed.length).toArray();
        System.arraycopy(origins, sourceAt, origins, targetAt, 4);
        double[] expected = new double[seed.length];
        for (int i = 0; i < seed.length; i++) {
          expected[origins[i]] += seed[i];
        }
        double[] doubles = seed.clone();
        float[] floats = floats(seed);
        Adjoints.arraycopy(doubles, sourceAt, doubles, targetAt, 4);
        Adjoints.arraycopy(floats, sourceAt, floats, targetAt, 4);
        assertArrayEquals(expected, doubles);
        assertArrayEquals(floats(expected), floats);
      }
    }
  }

  @Test
  void arraycopyMovesAdjointsBetweenArrays() {
    double[] source = {1, 1, 1};
    double[] target = {2, 3, 4};
    Adjoints.arraycopy(source, 1, target, 0, 2);
    assertArrayEquals(new double[] {1, 3, 4}, source);
    assertArrayEquals(new double[] {0, 0, 4}, target);
  }

  @Test
  void fillSumsAndClears() {
    double[] doubles = {1, 2, 4, 8};
    float[] floats = floats(doubles);
    assertEquals(6, Adjoints.fill(doubles, 1, 3));
    assertEquals(6, Adjoints.fill(floats, 1, 3));
    assertArrayEquals(new double[] {1, 0, 0, 8}, doubles);
    assertArrayEquals(floats(doubles), floats);
  }

  @Test
  void sortOrderIsStableAndPermutesAsSortDoes() {
    double[] values = {Double.NaN, -0.0, 0.0, -1, -2, 3, Double.NEGATIVE_INFINITY};
    Random random = new Random(2);
    for (int n = 3; n < 70; n++) {
      double[] array =
          random.ints(n, 0, values.length).mapToDouble(i -> values[i]).toArray();
      int[] order = IntStream.range(2, n - 1)
          .boxed()
          .sorted(Comparator.comparingDouble(i -> array[i]))
          .mapToInt(i -> i)
          .toArray();
      assertArrayEquals(order, Adjoints.sortOrder(array, 2, n - 1));
      assertArrayEquals(order, Adjoints.sortOrder(floats(array), 2, n - 1));

      double[] sorted = array.clone();
      Arrays.sort(sorted, 2, n - 1);
      double[] doubles = array.clone();
      float[] floats = floats(array);
      Adjoints.permute(doubles, 2, order);
      Adjoints.permute(floats, 2, order);
      assertArrayEquals(sorted, doubles);
      assertArrayEquals(floats(sorted), floats);
      Adjoints.unpermute(doubles, 2, order);
      Adjoints.unpermute(floats, 2, order);
      assertArrayEquals(array, doubles);
      assertArrayEquals(floats(array), floats);
    }
  }

  @ParameterizedTest
  @CsvSource({"2,1", "-1,2", "0,4", "5,4"})
  void badRangesFailAsSortDoes(int from, int to) {
    double[] array = new double[3];
    assertEquals(
        assertThrows(RuntimeException.class, () -> Arrays.sort(array, from, to)).toString(),
        assertThrows(RuntimeException.class, () -> Adjoints.sortOrder(array, from, to))
            .toString());
  }

  private static float[] floats(double[] doubles) {
    float[] floats = new float[doubles.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) doubles[i];
    }
    return floats;
  }
}
