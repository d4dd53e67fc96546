package dev.fluxion.tests.jacobian;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static dev.fluxion.tests.jacobian.JacobianTest.numbers;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fluxion.runtime.SparseMatrix;
import dev.fluxion.runtime.SparsityPattern;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Patterns, their colours, and their reuse. */
class SparseJacobianTest {
  @Test
  void rowsAreCompressedAndKeepEntriesThatAreZeroHere() {
    SparseMatrix matrix =
        SystemsGrad.tridiagonalSparseJacobian(new double[] {0, 1, 2}).dX();

    assertArrayEquals(new int[] {0, 2, 5, 7}, matrix.rowStarts());
    assertArrayEquals(new int[] {0, 1, 0, 1, 2, 1, 2}, matrix.columnIndices());
    assertArrayEquals(new double[] {0, -3, 2, 2, -3, 2, 4}, matrix.values());
    assertEquals(-3, matrix.get(1, 2));
    assertEquals(0, matrix.get(0, 2));
    assertThrows(IndexOutOfBoundsException.class, () -> matrix.get(0, 3));
  }

  @Test
  void aLargeBandTakesOneRunOnceItsPatternIsKnown() {
    SparsityPattern pattern =
        SystemsGrad.tridiagonalSparseJacobian(new double[100_000]).pattern();
    double[] x = numbers(100_000);
    Systems.runs = 0;
    var jacobian = SystemsGrad.tridiagonalSparseJacobian(pattern, x);

    assertEquals(1, Systems.runs);
    assertEquals(
        "100000 by 100000 with 299998 entries, in 3 colours of columns", pattern.toString());
    assertSame(pattern, jacobian.pattern());
    for (int i = 1; i < x.length; i++) {
      assertEquals(2 * x[i], jacobian.dX().get(i, i));
      assertEquals(2, jacobian.dX().get(i, i - 1));
      assertEquals(-3, jacobian.dX().get(i - 1, i));
    }
  }

  @Test
  void aFullRowIsColouredByRows() {
    double[] x = numbers(100_000);
    var jacobian = SystemsGrad.constrainedSparseJacobian(x);

    assertEquals(
        "100001 by 100000 with 200000 entries, in 2 colours of rows",
        jacobian.pattern().toString());
    assertEquals(777, jacobian.dX().get(x.length, 777));
    assertEquals(2 * x[777], jacobian.dX().get(777, 777));
  }

  @Test
  void largeSetsAndManyColoursGiveTheDenseJacobian() {
    double[] x = numbers(150);
    var jacobian = SystemsGrad.runningSumsSparseJacobian(x);

    assertEquals(150 * 151 / 2, jacobian.pattern().entries());
    assertArrayEquals(SystemsGrad.runningSumsJacobian(x).dX(), jacobian.dX().toArray());
  }

  @Test
  void parallelLoopsHavePatterns() {
    double[] x = numbers(50_000);
    var jacobian = SystemsGrad.onThreadsSparseJacobian(x, 2);

    assertEquals(3 * 49_999, jacobian.pattern().entries());
    for (int i = 0; i < 49_999; i++) {
      assertEquals(jacobian.value()[i], jacobian.dX().get(i, i + 1), 1e-12);
      assertEquals(jacobian.value()[i] / 2, jacobian.dScale().get(i, 0), 1e-12);
    }
  }

  @Test
  void threadsMayShareAPatternOfAMethodThatWritesItsInput() {
    SparsityPattern pattern =
        SystemsGrad.sortedSparseJacobian(new double[] {3, 1, 2}).pattern();

    IntStream.range(0, 100)
        .parallel()
        .forEach(i -> assertArrayEquals(
            new double[][] {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
            SystemsGrad.sortedSparseJacobian(pattern, new double[] {i + 3, 1, 2})
                .dX()
                .toArray()));
  }

  @Test
  void aPatternHoldsOnBothSidesOfMax() {
    SparsityPattern pattern =
        SystemsGrad.kinkedSparseJacobian(new double[] {1, 0, 2}).pattern();
    double[] x = {1, 3, 2};

    assertArrayEquals(
        SystemsGrad.kinkedJacobian(x).dX(),
        SystemsGrad.kinkedSparseJacobian(pattern, x).dX().toArray());
    assertRefused(
        "lacks an entry in column 2 of x",
        () -> SystemsGrad.kinkedSparseJacobian(pattern, new double[] {-1, 3, 2}));
  }

  @Test
  void aPatternThatCanBeSeenNotToFitIsRefused() {
    SparsityPattern pattern =
        SystemsGrad.gatherSparseJacobian(numbers(3), new int[] {0, 1}).pattern();
    SparsityPattern wide = SystemsGrad.multiplesSparseJacobian(numbers(90), 2).pattern();

    assertRefused(
        "x had another shape",
        () -> SystemsGrad.gatherSparseJacobian(pattern, numbers(4), new int[2]));
    assertRefused(
        "2 outputs, but the result has 3",
        () -> SystemsGrad.gatherSparseJacobian(pattern, numbers(3), new int[3]));
    assertRefused(
        "2 outputs, but the result has 3",
        () -> SystemsGrad.multiplesSparseJacobian(wide, numbers(90), 3));
    assertRefused(
        "found for dev.fluxion.tests.jacobian.Systems.gather",
        () -> SystemsGrad.noisySparseJacobian(pattern, numbers(3), new Random(1)));
    assertEquals(
        "pattern must not be null",
        assertThrows(
                NullPointerException.class,
                () -> SystemsGrad.tridiagonalSparseJacobian(null, numbers(3)))
            .getMessage());
  }
}
