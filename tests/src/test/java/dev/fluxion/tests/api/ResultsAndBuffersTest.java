package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ResultsAndBuffersTest {
  @Test
  void theBufferOfAnArrayThatIsOnlyReadIsAddedTo() {
    double[] dX = {10, 20};
    var adjoints =
        ShapesGrad.dotVjp(new double[] {1, 2}, dX, new double[] {3, 4}, new double[2], 2);
    assertEquals(11, adjoints.value());
    assertArrayEquals(new double[] {16, 28}, dX);
    assertSame(dX, adjoints.dX());
  }

  @Test
  void theBufferOfAnOutputIsConsumed() {
    double[] dY = {100, 0};
    double[] yDot = new double[2];
    double[] dYDot = {1, 10};
    var adjoints = ShapesGrad.rhsVjp(5, new double[] {2, 3}, dY, yDot, dYDot);
    assertArrayEquals(new double[] {15, -4}, yDot);
    assertEquals(3, adjoints.dT());
    assertArrayEquals(new double[] {60, 5}, dY);
    assertArrayEquals(new double[2], dYDot);
  }

  @TestFactory
  Stream<DynamicTest> resultsThatShareArraysWithArguments() {
    Argument x = Argument.active("x", new double[] {0.5, -2});
    Argument m = Argument.active("m", new double[][] {{2, 3}, {4, 5}});
    return Stream.concat(
        Stream.of("same", "squareInPlace", "twice").map(name -> check(name, x)),
        Stream.of("lastRow", "swapRows", "replaceRow").map(name -> check(name, m)));
  }

  private static DynamicTest check(String name, Argument point) {
    Original original =
        new Original(Compilation.ofTests(), Shapes.class.getName(), name, Precision.DOUBLE);
    return DynamicTest.dynamicTest(name, () -> DerivativeCheck.of(original).at(point));
  }

  @Test
  void aReturnedArgumentIsTheSameArrayAndTheSeedIsLeftAlone() {
    double[] x = {2, 3};
    double[] seed = {1, 1};
    var adjoints = ShapesGrad.squareInPlaceVjp(x, new double[2], seed);
    assertSame(x, adjoints.value());
    assertArrayEquals(new double[] {4, 6}, adjoints.dX());
    assertArrayEquals(new double[] {1, 1}, seed);
  }

  @Test
  void aReplacedRowMayHaveAnotherLength() {
    double[][] m = {{1}, {2, 3}};
    double[][] dM = {{1}, {1, 1}};
    ShapesJvp.replaceRow(m, dM);
    assertArrayEquals(new double[][] {{4, 9}, {2, 3}}, m);
    assertArrayEquals(new double[][] {{4, 6}, {1, 1}}, dM);
  }

  @Test
  void jaggedAndNullRowsKeepTheirShape() {
    double[][] m = {{1}, null, {}, {2, 3}};
    assertArrayEquals(
        new double[][] {{2}, null, {}, {4, 6}}, ShapesGrad.sparseSum(m).dM());
  }

  @Test
  void aNullResultHasANullTangent() {
    assertNull(ShapesJvp.squaresOrNull(new double[] {-1}, new double[] {1}).tangent());
  }

  @Test
  void aConstantResultHasAZeroTangent() {
    assertArrayEquals(new double[2], ShapesJvp.table(1, 1, new double[] {7, 8}).tangent());
    assertEquals(
        0, ShapesGrad.tableVjp(1, new double[] {7, 8}, new double[] {1, 1}).dX());
  }

  @Test
  void aConstantWorkspaceCarriesDerivatives() {
    double[] work = {0, 5};
    assertEquals(30, ShapesGrad.viaWorkspace(3, work).dX());
    assertArrayEquals(new double[] {9, 5}, work);
    assertEquals(30, ShapesJvp.viaWorkspace(3, 1, work).tangent());
  }

  @Test
  void wrtChoosesTheInputs() {
    assertEquals(10, ShapesGrad.line(2, 3, new double[] {5}).dB());
    assertEquals(10, ShapesJvp.line(2, 3, 1, new double[] {5}).tangent());
  }

  @Test
  void varargsAndOverloadsStayAsDeclared() {
    assertArrayEquals(new double[] {0, 8, 0}, ShapesGrad.product(2.0, 0.0, 4.0).dFactors());
    assertEquals(3f, ShapesGrad.product(2f, 3).dX());
    assertEquals(1, ShapesGrad.productValue());
  }
}
