package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.fluxion.runtime.Tape;
import dev.fluxion.tests.api.Kept.Layer;
import dev.fluxion.tests.api.Records.Dense;
import dev.fluxion.tests.api.Records.Vec;
import dev.fluxion.tests.api.Records.Weighted;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PullbackTest {
  @Test
  void runsOnceAndIgnoresWhatTheCallerChanges() throws IOException {
    double[] x = {1, 2};
    Kept.Settings settings = new Kept.Settings();
    Kept.calls = 0;
    try (var pullback = KeptGrad.scaledPullback(x, settings)) {
      assertArrayEquals(new double[] {10, 364}, pullback.value());
      for (double[] array : List.of(x, Kept.TABLE, settings.row, pullback.value())) {
        Arrays.fill(array, Double.NaN);
      }
      Kept.gain = settings.rate = Double.NaN;
      double[] first = pullback.apply(new double[] {1, 1}).dX();
      assertArrayEquals(
          new double[] {40, 0}, pullback.apply(new double[] {2, 0}).dX());
      assertArrayEquals(new double[] {20, 364}, first);
      assertEquals(1, Kept.calls);
    } finally {
      Kept.gain = 5;
      Arrays.setAll(Kept.TABLE, i -> i + 2);
    }
  }

  @Test
  void ignoresChangesWithinRecords() {
    double[][] weights = {{2, 3}};
    Layer[] layers = {new Layer(weights, 5)};
    try (var pullback = KeptGrad.layersPullback(layers, new double[] {7, 11})) {
      weights[0][0] = 0;
      weights[0] = new double[0];
      layers[0] = new Layer(new double[0][], 0);
      for (int seed = 1; seed < 3; seed++) {
        Layer adjoint = pullback.apply(new double[] {seed}).dLayers()[0];
        assertEquals(47.0 * seed, adjoint.scale());
        assertArrayEquals(new double[][] {{35 * seed, 55 * seed}}, adjoint.weights());
      }
    }
  }

  @Test
  void seedsObjectsAsTheyWereWhenReturned() {
    List<Body> bodies = new ArrayList<>(List.of(new Body(2, 3)));
    try (var pullback = KeptGrad.collidedPullback(bodies)) {
      bodies.remove(0).step(Double.NaN);
      pullback.value().remove(0).neighbour = new Body(0, 0);
      for (int round = 0; round < 2; round++) {
        var seed = new KeptGrad.BodyDerivative().position(1).velocity(10);
        var adjoint = pullback.apply(List.of(seed)).dBodies().get(0);
        assertEquals(3, adjoint.position());
        assertEquals(62, adjoint.velocity());
      }
      assertRefused("seed has size 0, but the result has size 1", () -> pullback.apply(List.of()));
    }
  }

  @Test
  void takesAReceiverThatIsWrittenAndReturned() {
    Body body = new Body(2, 3);
    try (var pullback = BodyGrad.steppedPullback(body, 5)) {
      assertSame(body, pullback.value());
      body.velocity = Double.NaN;
      for (int round = 0; round < 2; round++) {
        var adjoints = pullback.apply(new BodyGrad.BodyDerivative().position(1).velocity(10));
        assertEquals(15, adjoints.dSelf().velocity());
        assertEquals(3, adjoints.dTime());
      }
      assertEquals(1, body.steps);
    }
  }

  @Test
  void takesAndGivesRecordsAndRowsThatMove() {
    try (var rotated = RecordsGrad.rotatePullback(new Vec(2, 3), 5);
        var weighed = RecordsGrad.reweighPullback(new Weighted(2, 3));
        var absent = RecordsGrad.ifPositivePullback(-1);
        var dense = RecordsGrad.inPlacePullback(new Dense(new double[][] {{1}}, new double[] {3}));
        var swapped = ShapesGrad.swapRowsPullback(new double[][] {{2}, {3}})) {
      dense.value().weights()[0] = new double[5];
      swapped.value()[0] = new double[5];
      for (int round = 0; round < 2; round++) {
        assertEquals(new Vec(50, -5), rotated.apply(new Vec(1, 10)).dV());
        assertEquals(new Weighted(30, 0), weighed.apply(new Weighted(1, 10)).dW());
        assertEquals(0, absent.apply(new Vec(1, 1)).dK());
        Dense seed = new Dense(new double[][] {{7}}, new double[] {1});
        assertArrayEquals(new double[] {6}, dense.apply(seed).dLayer().bias());
        assertArrayEquals(
            new double[][] {{13}, {2}},
            swapped.apply(new double[][] {{1}, {10}}).dM());
      }
    }
  }

  @Test
  void scalesTheGradientOfANumber() {
    Body body = new Body(2, 3);
    body.neighbour = body;
    Kept.calls = 0;
    try (var root = KeptGrad.rootPullback(0, new float[] {3});
        var area = RecordsGrad.sumOfAreasPullback(new Vec(2, 3));
        var boxed = RecordsGrad.boxedPullback(3);
        var force = BodyGrad.forcePullback(body, 5)) {
      body.neighbour = null;
      assertEquals(0, root.apply(0).dX());
      assertEquals(Float.POSITIVE_INFINITY, root.apply(2).dX());
      assertEquals(1, Kept.calls);
      assertArrayEquals(new Vec[] {new Vec(30, 20)}, area.apply(10).dVs());
      assertArrayEquals(new Vec[] {new Vec(3, 2)}, area.apply(1).dVs());
      assertEquals(-12, boxed.apply(-2.0).dK());
      var adjoint = force.apply(10).dSelf();
      assertEquals(300, adjoint.position());
      assertSame(adjoint, adjoint.neighbour());
    }
  }

  @Test
  void manyThreadsApplyItAtOnce() {
    double[] x = new Random(1).doubles(64).toArray();
    try (var pullback = KeptGrad.orbitsPullback(x, 10_000)) {
      IntStream.range(0, 12).parallel().forEach(i -> {
        double[] seed = new Random(i).doubles(x.length).toArray();
        double[] expected =
            KeptGrad.orbitsVjp(x, new double[x.length], 10_000, seed).dX();
        assertArrayEquals(expected, pullback.apply(seed).dX());
      });
    }
  }

  @Test
  void refusesABadSeedAndStaysUsable() {
    try (var pullback = ShapesGrad.squaresPullback(new double[] {3})) {
      assertRefused(
          "seed has length 2, but the result has length 1", () -> pullback.apply(new double[2]));
      assertRefused(
          NullPointerException.class, "seed must not be null", () -> pullback.apply(null));
      assertArrayEquals(new double[] {6}, pullback.apply(new double[] {1}).dX());
    }
  }

  @Test
  void refusesUseAfterClose() {
    var vector = ShapesGrad.squaresPullback(new double[] {3});
    var scalar = ShapesGrad.productPullback(2.0, 3.0);
    vector.close();
    vector.close();
    scalar.close();
    assertRefused(
        IllegalStateException.class, "Shapes.squares is closed", () -> vector.apply(new double[1]));
    assertRefused(IllegalStateException.class, "Shapes.product is closed", () -> scalar.apply(1));
    assertRefused(IllegalStateException.class, "is closed", scalar::value);
  }

  @Test
  void throwsWhatTheOriginalThrows() {
    assertRefused(
        IOException.class,
        "too long",
        () -> KeptGrad.scaledPullback(new double[3], new Kept.Settings()));
    assertRefused(
        ArithmeticException.class, "never 1", () -> KeptGrad.neverPullback(new double[1]));
  }

  @Test
  void oneThatIsDroppedHoldsNoTapeAndIsCollected() {
    Tape pooled = Tape.open();
    pooled.close();
    WeakReference<Object> result = new WeakReference<>(
        KeptGrad.collidedPullback(List.of(new Body(2, 3))).value().get(0));
    try (Tape next = Tape.open()) {
      assertSame(pooled, next);
    }
    for (int attempt = 0; attempt < 20 && result.get() != null; attempt++) {
      System.gc();
    }
    assertNull(result.get());
  }
}
