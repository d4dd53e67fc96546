package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class GradCheckTest {
  @SuppressWarnings("ArrayRecordComponent") // Users have such records.
  private record Layer(double[][] weights, float gain, String name) {}

  /** A function at a point, and the relative error in its slope that must be seen. */
  private record Case(
      String name, double scale, DoubleUnaryOperator f, DoubleUnaryOperator slope, double fault) {}

  private static final List<Case> CASES = List.of(
      new Case("plain", 1, Math::exp, Math::exp, 1e-6),
      new Case("quartic", 1, x -> x * x * x * x, x -> 4 * x * x * x, 1e-6),
      new Case("tiny input", 1e-12, Math::log, x -> 1 / x, 1e-6),
      new Case("tinier input", 1e-200, Math::sqrt, x -> 0.5 / Math.sqrt(x), 1e-6),
      new Case("tiny input of a broad function", 1e-20, Math::exp, Math::exp, 1e-6),
      new Case("huge input", 1e15, Math::log, x -> 1 / x, 1e-6),
      new Case("huge input of a narrow function", 1e6, Math::sin, Math::cos, 1e-4),
      new Case("fast wave", 1, x -> Math.sin(1e5 * x), x -> 1e5 * Math.cos(1e5 * x), 1e-4),
      new Case(
          "narrow bump",
          1e-9,
          x -> Math.exp(-1e18 * x * x),
          x -> -2e18 * x * Math.exp(-1e18 * x * x),
          1e-6),
      new Case("large offset", 1, x -> 1e8 + x * x, x -> 2 * x, 1e-3),
      new Case("cancellation", 1, x -> (1e8 + x * x) - 1e8, x -> 2 * x, 1e-3),
      new Case("hidden floats", 1, x -> (float) Math.exp(x), Math::exp, 1e-2),
      new Case("tiny result", 1, x -> 1e-200 * Math.exp(x), x -> 1e-200 * Math.exp(x), 1e-6),
      new Case("near a kink", 1e-7, Math::abs, x -> 1, 1e-6),
      new Case("staircase", 1e4, x -> x + Math.floor(x), x -> 1, 1e-4));

  @Test
  void acceptsRightSlopesAndCatchesSmallErrorsAtAnyScale() {
    List<String> misjudged = new ArrayList<>();
    Random random = new Random(1);
    for (Case each : CASES) {
      for (int trial = 0; trial < 200; trial++) {
        double x = each.scale() * random.nextDouble(0.5, 2);
        double slope = each.slope().applyAsDouble(x);
        for (double factor : new double[] {1, 1 + each.fault(), 0}) {
          GradCheck check = GradCheck.gradient(each.f()::applyAsDouble, x, factor * slope);
          if (check.passed() != (factor == 1)) {
            misjudged.add(each.name() + " at " + x + ": " + check);
          }
        }
      }
    }
    assertEquals(List.of(), misjudged);
  }

  @Test
  void namesTheWorstInput() {
    Layer layer = new Layer(new double[][] {{1, 2}, {3, 4}}, 5, "first");
    GradCheck.Subject<Layer, Double> f =
        l -> l.weights()[1][0] * l.gain() * l.name().length();
    GradCheck.gradient(f, layer, new Layer(new double[][] {{0, 0}, {25, 0}}, 15, ""))
        .assertPassed();

    GradCheck check =
        GradCheck.gradient(f, layer, new Layer(new double[][] {{0, 0}, {50, 0}}, 16, ""));
    assertEquals("x.weights[1][0]", check.worst().input());
    assertEquals(50, check.worst().claimed());
    assertEquals(25, check.worst().estimated(), 1e-9);
    assertEquals(0.5, check.worst().error(), 1e-9);
    String message =
        String.valueOf(assertThrows(AssertionError.class, check::assertPassed).getMessage());
    assertTrue(message.startsWith("Wrong derivative: 2 wrong and 0 undecided of 5."), message);
  }

  @Test
  void checksEachKindOfDerivativeOfAFunctionThatOverwritesItsArgument() {
    GradCheck.Subject<double[], double[]> f = v -> {
      v[0] *= v[1];
      v[1] *= v[1];
      return v;
    };
    double[] x = {2, 3};
    double[] v = {1, 10};
    GradCheck.jacobian(f, x, new double[][] {{3, 2}, {0, 6}}).assertPassed();
    GradCheck.jvp(f, x, v, new double[] {23, 60}).assertPassed();
    GradCheck.vjp(f, x, v, new double[] {3, 62}).assertPassed();
    assertArrayEquals(new double[] {2, 3}, x);

    GradCheck.Comparison entry =
        GradCheck.jacobian(f, x, new double[][] {{3, 2}, {1e-7, 6}}).worst();
    assertEquals("f[1] x[0]", entry.output() + " " + entry.input());
    assertFalse(GradCheck.jvp(f, x, v, new double[] {23, 60.0001}).passed());
    assertFalse(GradCheck.vjp(f, x, v, new double[] {3.0001, 62}).passed());
  }

  @Test
  void followsADirectionAmongInputsOfVeryDifferentSizes() {
    GradCheck.Subject<double[], Double> f = v -> (v[0] - 1e8) + Math.log(v[1]);
    double[] x = {1e8, 1e-3};
    GradCheck.jvp(f, x, new double[] {1, 1}, 1001.0).assertPassed();
    assertFalse(GradCheck.jvp(f, x, new double[] {1, 1}, 1100.0).passed());
    GradCheck.jvp(f, x, new double[2], 0.0).assertPassed();
  }

  @Test
  void allowsForTheRoundingOfFloats() {
    GradCheck.Subject<float[], Float> f = v -> (float) Math.sin(v[0]) * v[1];
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      float[] x = {random.nextFloat(0.3f, 1), random.nextFloat(1, 9)};
      float[] gradient = {(float) Math.cos(x[0]) * x[1], (float) Math.sin(x[0])};
      GradCheck.gradient(f, x, gradient).assertPassed();
      gradient[0] *= 1.01f;
      assertFalse(GradCheck.gradient(f, x, gradient).passed());
    }
  }

  @Test
  void acceptsAnySlopeBetweenTheSidesOfAKink() {
    for (double slope : new double[] {0, 1}) {
      GradCheck check = GradCheck.gradient(x -> Math.max(x, 2) + x * x, 2.0, 4 + slope);
      check.assertPassed();
      assertEquals(1, check.undecided());
    }
    assertFalse(GradCheck.gradient(x -> Math.max(x, 2) + x * x, 2.0, 5.1).passed());
    GradCheck.gradient(x -> Math.max(x, 0), -1e-9, 0.0).assertPassed();
    GradCheck.gradient(x -> Math.cos(x), 0.0, 1e-17).assertPassed();
  }

  @Test
  void neverPassesOnNaNOrOnNoEvidence() {
    assertFalse(GradCheck.gradient(x -> x * x, 1.0, Double.NaN).passed());
    assertFalse(GradCheck.gradient(x -> x * x, 1.0, Double.POSITIVE_INFINITY).passed());
    assertFalse(GradCheck.gradient(Math::log, -1.0, -1.0).passed());
    assertFalse(GradCheck.gradient(x -> 1e30 + x, 1.0, 7.0).passed());
    Random random = new Random(1);
    assertFalse(GradCheck.gradient(x -> x + random.nextDouble(), 1.0, 7.0).passed());

    GradCheck edge = GradCheck.gradient(
        v -> Math.sqrt(v[0]) + v[1], new double[] {0, 1}, new double[] {Double.POSITIVE_INFINITY, 1
        });
    edge.assertPassed();
    assertEquals(1, edge.undecided());
  }

  @Test
  void skipsStepsThatThrowButNotThePoint() {
    GradCheck.Subject<Double, Double> f = x -> {
      if (x < 0.999) {
        throw new IOException("out of range");
      }
      return x * x;
    };
    GradCheck.gradient(f, 1.0, 2.0).assertPassed();
    assertThrows(IOException.class, () -> GradCheck.gradient(f, 0.0, 0.0));
  }

  @Test
  void findsOneWrongInputAmongManyInFewCalls() {
    double[] x = new Random(1).doubles(10_000, -1, 1).toArray();
    double[] gradient = Arrays.stream(x).map(number -> 2 * number).toArray();
    AtomicInteger calls = new AtomicInteger();
    GradCheck.Subject<double[], Double> f = v -> {
      calls.incrementAndGet();
      double sum = 0;
      for (double number : v) {
        sum += number * number;
      }
      return sum;
    };
    GradCheck.gradient(f, x, gradient).assertPassed();
    assertTrue(calls.get() < 2 * x.length, calls + " calls");
    gradient[2_345] += 1e-4;
    GradCheck check = GradCheck.gradient(f, x, gradient);
    assertFalse(check.passed());
    assertEquals("x[2345]", check.worst().input());
  }

  @Test
  void refusesWhatItCannotCompare() {
    assertEquals(
        "gradient has 1 numbers, but must have 2.",
        assertThrows(
                IllegalArgumentException.class,
                () -> GradCheck.gradient(v -> v[0], new double[2], new double[1]))
            .getMessage());
    assertThrows(
        IllegalArgumentException.class, () -> GradCheck.gradient(v -> 1.0, "text", "text"));
  }
}
