package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Second derivatives whose values are known in closed form, for each kind of input. */
class HessiansTest {
  record Point(double a, double b) {}

  static final class Cell {
    double level;

    Cell(double level) {
      this.level = level;
    }
  }

  static final class Twice {
    private Twice() {}

    @Differentiable(order = 2)
    static double mixed(Point p, float s, double[][] m) {
      return p.a() * p.a() * p.b() + s * s * m[1][0];
    }

    @Differentiable(order = 2, wrt = "cells")
    static double product(List<Cell> cells) {
      double product = 1;
      for (Cell cell : cells) {
        product *= cell.level;
      }
      return product;
    }

    @Differentiable(order = 2)
    static double squaredInPlace(double[] x) {
      x[0] *= x[0];
      return x[0] * x[1];
    }

    @Differentiable(order = 2, wrt = "cell")
    static double drain(Cell cell) {
      cell.level *= cell.level;
      return cell.level;
    }

    @Differentiable(order = 2, wrt = "cells")
    static double drainFirst(List<Cell> cells) {
      return drain(cells.get(0)) * cells.get(1).level;
    }

    @Differentiable(order = 2)
    static double cubes(double[] x, double s) {
      double sum = 0;
      for (@Parallel int i = 0; i < x.length; i++) {
        sum += s * x[i] * x[i] * x[i];
      }
      return sum;
    }

    @Differentiable(order = 2)
    static double powers(double x) {
      return Math.pow(x, 2) + Math.pow(x, 3) + Math.pow(x, 1);
    }
  }

  @Test
  void inputsAreFlattenedInDeclarationOrder() {
    var second = HessiansTest_TwiceGrad.mixedHessian(new Point(2, 3), 4, new double[][] {{}, {5}});
    assertArrayEquals(new double[] {12, 4, 40, 16}, second.gradient());
    assertArrayEquals(
        new double[][] {{6, 4, 0, 0}, {4, 0, 0, 0}, {0, 0, 10, 8}, {0, 0, 8, 0}}, second.hessian());
  }

  @Test
  void aProductHasTheShapeOfItsInput() {
    var product = HessiansTest_TwiceGrad.mixedHvp(
        new Point(2, 3), new Point(1, 10), 4, 1, new double[][] {{}, {5}}, new double[][] {{}, {2}
        });
    assertEquals(92, product.value());
    assertEquals(new Point(12, 4), product.dP());
    assertEquals(new Point(46, 4), product.hvP());
    assertEquals(26, product.hvS());
    assertArrayEquals(new double[][] {{}, {8}}, product.hvM());
  }

  @Test
  void anObjectThatIsReachedTwiceIsOneInput() {
    Cell shared = new Cell(2);
    var second = HessiansTest_TwiceGrad.productHessian(List.of(shared, new Cell(3), shared));
    assertArrayEquals(new double[] {12, 4}, second.gradient());
    assertArrayEquals(new double[][] {{6, 4}, {4, 0}}, second.hessian());
  }

  @Test
  void aWrittenArrayEndsAsOneRunLeavesItAndTheDirectionStays() {
    double[] x = {3, 5};
    assertArrayEquals(
        new double[][] {{10, 6}, {6, 0}},
        HessiansTest_TwiceGrad.squaredInPlaceHessian(x).hessian());
    assertArrayEquals(new double[] {9, 5}, x);
    double[] direction = {1, 0};
    assertArrayEquals(
        new double[] {10, 18},
        HessiansTest_TwiceGrad.squaredInPlaceHvp(x, direction).hvX());
    assertArrayEquals(new double[] {1, 0}, direction);
  }

  @Test
  void aWrittenObjectHasAProductButNoHessian() {
    Cell cell = new Cell(3);
    var product =
        HessiansTest_TwiceGrad.drainHvp(cell, new HessiansTest_TwiceGrad.CellDerivative().level(5));
    assertEquals(6, product.dCell().level());
    assertEquals(10, product.hvCell().level());
    assertEquals(9, cell.level);
    assertRefused(
        IllegalStateException.class,
        "cells",
        () -> HessiansTest_TwiceGrad.drainFirstHessian(List.of(cell, new Cell(2))));
  }

  @Test
  void parallelLoopsHaveProducts() {
    double[] x = new double[100_000];
    Arrays.setAll(x, i -> i % 7);
    double[] ones = new double[x.length];
    Arrays.fill(ones, 1);
    var product = HessiansTest_TwiceGrad.cubesHvp(x, ones, 2, 1);
    assertArrayEquals(Arrays.stream(x).map(e -> 12 * e + 3 * e * e).toArray(), product.hvX());
    assertEquals(Arrays.stream(x).map(e -> 3 * e * e).sum(), product.hvS());
  }

  @Test
  void powersHaveTheirLimitsAtZero() {
    assertArrayEquals(
        new double[][] {{2}}, HessiansTest_TwiceGrad.powersHessian(0).hessian());
  }

  @Test
  void aDirectionOfAnotherShapeIsRefused() {
    assertRefused(
        "dX", () -> HessiansTest_TwiceGrad.squaredInPlaceHvp(new double[2], new double[3]));
  }
}
