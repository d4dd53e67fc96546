package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.fluxion.tests.api.Records.Dense;
import dev.fluxion.tests.api.Records.Leaf;
import dev.fluxion.tests.api.Records.Nothing;
import dev.fluxion.tests.api.Records.Pair;
import dev.fluxion.tests.api.Records.Particle;
import dev.fluxion.tests.api.Records.Product;
import dev.fluxion.tests.api.Records.Vec;
import dev.fluxion.tests.api.Records.Weighted;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class RecordResultsTest {
  private static final Vec V = new Vec(2, 3);

  @Test
  void aRecordIsItsOwnSeedAndTangent() {
    var g = RecordsGrad.rotateVjp(V, 5, new Vec(1, 10));
    assertEquals(new Vec(-15, 10), g.value());
    assertEquals(new Vec(50, -5), g.dV());
    assertEquals(17, g.dK());
    assertEquals(new Vec(-3, 7), RecordsJvp.rotate(V, new Vec(1, 0), 5, 1).tangent());
  }

  @Test
  void aResultMayHoldInputsAndConstants() {
    Particle seed = new Particle(new Vec(1, 10), new Vec(100, 1000), 7);
    assertEquals(new Vec(36, 10), RecordsGrad.launchVjp(V, 5, seed).dFrom());
    assertEquals(new Vec(66, 1010), RecordsGrad.launchVjp(V, -5, seed).dFrom());
    assertEquals(new Particle(V, Vec.ZERO, 12), RecordsJvp.launch(V, V, 5, 1).tangent());
  }

  @Test
  void anArrayOfRecordsIsAResult() {
    assertEquals(
        2 + 6 * 13, RecordsGrad.fanVjp(3, 2, new Vec[] {new Vec(1, 10), V}).dK());
    assertArrayEquals(
        new Vec[] {new Vec(0, 6), new Vec(1, 6)}, RecordsJvp.fan(3, 1, 2).tangent());
  }

  @Test
  void aNullResultHasNoDerivative() {
    assertEquals(8, RecordsGrad.ifPositiveVjp(1, V).dK());
    assertEquals(0, RecordsGrad.ifPositiveVjp(-1, V).dK());
    assertNull(RecordsJvp.ifPositive(-1, 1).tangent());
  }

  @Test
  void aSeedOfAGeneratedTypeNeedNotBeAValidValue() {
    assertEquals(
        -6, RecordsGrad.positiveVjp(3, new RecordsGrad.PositiveDerivative(-1)).dK());
    assertEquals(-6, RecordsJvp.positive(3, -1).tangent().value());
  }

  @Test
  void aRecordThatIsReturnedTwiceTakesBothSeeds() {
    assertEquals(
        33, RecordsGrad.squareVjp(2, new Product(new Leaf(1), new Leaf(10))).dK());
    assertEquals(new Product(new Leaf(3), new Leaf(3)), RecordsJvp.square(2, 1).tangent());
  }

  @Test
  void aBoxIsAScalarResult() {
    assertEquals(6, RecordsGrad.boxed(3).dK());
    assertEquals(6, RecordsJvp.boxed(3, 1).tangent());
  }

  @Test
  void misshapenSeedsAreNamed() {
    assertRefused(NullPointerException.class, "seed ", () -> RecordsGrad.rotateVjp(V, 1, null));
    assertRefused(
        "seed.velocity is null", () -> RecordsGrad.launchVjp(V, 1, new Particle(V, null, 1)));
    assertRefused("seed has length 1", () -> RecordsGrad.fanVjp(3, 2, new Vec[] {V}));
    assertRefused(
        "seed.right is a ",
        () -> RecordsGrad.squareVjp(2, new Product(new Leaf(1), new Nothing())));
  }

  @Test
  void aConstantComponentIsNoInputButMayBeAnOutput() {
    Weighted d = new Weighted(1, 10);
    assertEquals(new Weighted(0, 3), RecordsJvp.reweigh(new Weighted(2, 5), d).tangent());
    assertEquals(
        new Weighted(30, 0), RecordsGrad.reweighVjp(new Weighted(2, 5), d).dW());
    assertEquals(
        new Weighted(1, 0), RecordsGrad.reweighVjp(new Weighted(-2, 5), d).dW());
    assertEquals(
        List.of(new Weighted(0, 3)), RecordsJvp.reweighed(new Weighted(2, 5), d).tangent());
    assertEquals(
        List.of(new Weighted(1, 0)),
        RecordsJvp.reweighed(new Weighted(-2, 5), d).tangent());
    assertEquals(
        new Weighted(1, 0),
        RecordsGrad.reweighedVjp(new Weighted(-2, 5), List.of(d)).dW());
  }

  @Test
  void aSeedThatTheMethodOverwritesIsRefused() {
    Dense layer = new Dense(new double[0][], new double[] {3});
    assertArrayEquals(
        new double[] {6},
        RecordsGrad.inPlaceVjp(layer, new Dense(new double[0][], new double[] {1}))
            .dLayer()
            .bias());
    assertRefused("layer shares an array with seed", () -> RecordsGrad.inPlaceVjp(layer, layer));
  }

  @Test
  void aLoopsScratchArrayMayBeReturnedInACollection() {
    List<double[]> seed = List.of(new double[] {10}, new double[] {1});
    assertArrayEquals(
        new double[] {2, 12},
        RecordsGrad.withScratchVjp(new double[2], new double[2], seed).dX());
  }

  @Test
  void anEmptyOptionalDoubleIsItsOwnDerivative() {
    var present = new Pair<>(OptionalDouble.of(3), 2f);
    var absent = new Pair<>(OptionalDouble.empty(), 2f);
    assertEquals(
        new Pair<>(OptionalDouble.of(2), 3f),
        RecordsGrad.doubledVjp(present, OptionalDouble.of(1)).dP());
    assertEquals(OptionalDouble.empty(), RecordsJvp.doubled(absent, absent).tangent());
    assertRefused("dP.first is empty", () -> RecordsJvp.doubled(present, absent));
  }
}
