package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.Differentiable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PrintingTest {
  @SuppressWarnings("ArrayRecordComponent") // Users have such records.
  private record Knots(double[] heights, Optional<Double> cap) {}

  static final class Link {
    double weight = 1;
    Link next;
  }

  static final class Shown {
    private Shown() {}

    @Differentiable
    static double scaled(double[][] w, float bias) {
      return w[0][0] * bias;
    }

    @Differentiable(wrt = "curves")
    static double curves(Map<String, List<Knots>> curves) {
      Knots knots = curves.get("EUR").get(0);
      return knots.heights()[1] * knots.cap().orElseThrow();
    }

    @Differentiable(wrt = "first")
    static double links(Link first) {
      return 2 * first.weight + 3 * first.next.weight;
    }
  }

  @Test
  void aResultShowsTheElementsOfItsArrays() {
    double[][] w = {{2, 7}};
    assertEquals(
        "ScaledGradient[value=6.0, dW=[[3.0, 0.0]], dBias=2.0]",
        PrintingTest_ShownGrad.scaled(w, 3).toString());
    assertEquals(
        "ScaledTangent[value=6.0, tangent=8.0]",
        PrintingTest_ShownJvp.scaled(w, w, 3, 1).toString());
  }

  @Test
  void soDoTheRecordsAndCollectionsWithin() {
    Knots knots = new Knots(new double[] {1, 2}, Optional.of(5.0));
    assertEquals(
        "CurvesGradient[value=10.0, dCurves={EUR=[Knots[heights=[0.0, 5.0], cap=Optional[2.0]]]}]",
        PrintingTest_ShownGrad.curves(Map.of("EUR", List.of(knots))).toString());
  }

  @Test
  void aCycleIsNamed() {
    Link first = new Link();
    first.next = new Link();
    first.next.next = first;
    assertEquals(
        "LinkDerivative[weight=2.0, next=LinkDerivative[weight=3.0, next=(cycle)]]",
        PrintingTest_ShownGrad.links(first).dFirst().toString());
  }

  @Test
  void whatIsLongOrDeepIsCut() {
    String wide = PrintingTest_ShownGrad.scaled(new double[2][100_000], 1).toString();
    assertTrue(wide.length() < 2100 && wide.endsWith("0.0, ...], ...], ...]"), wide);

    Link first = new Link();
    Link last = first;
    for (int i = 0; i < 100_000; i++) {
      last.next = new Link();
      last = last.next;
    }
    String deep = PrintingTest_ShownGrad.links(first).toString();
    assertTrue(deep.length() < 2200 && deep.contains("...]]"), deep);
  }
}
