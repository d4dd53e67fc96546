package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.fluxion.tests.api.Records.Chain;
import dev.fluxion.tests.api.Records.Dense;
import dev.fluxion.tests.api.Records.Dial;
import dev.fluxion.tests.api.Records.Leaf;
import dev.fluxion.tests.api.Records.Mixed;
import dev.fluxion.tests.api.Records.Negated;
import dev.fluxion.tests.api.Records.Nothing;
import dev.fluxion.tests.api.Records.Pair;
import dev.fluxion.tests.api.Records.Panel;
import dev.fluxion.tests.api.Records.Particle;
import dev.fluxion.tests.api.Records.Positive;
import dev.fluxion.tests.api.Records.Product;
import dev.fluxion.tests.api.Records.Scaled;
import dev.fluxion.tests.api.Records.Term;
import dev.fluxion.tests.api.Records.Vec;
import org.junit.jupiter.api.Test;

class RecordInputsTest {
  private static final Vec V = new Vec(2, 3);

  @Test
  void aRecordsDerivativeIsOfItsOwnType() {
    assertEquals(new Vec(15, 10), RecordsGrad.area(V, 5).dV());
    assertEquals(6, RecordsGrad.area(V, 5).dScale());
    assertEquals(new Vec(30, 20), RecordsGrad.areaVjp(V, 5, 2).dV());
    assertEquals(15 + 20 + 6, RecordsJvp.area(V, new Vec(1, 2), 5, 1).tangent());
    assertEquals(30, RecordsGrad.areaValue(V, 5));
  }

  @Test
  void anOverloadHasItsOwnDerivative() {
    assertEquals(
        new Particle(new Vec(15, 10), Vec.ZERO, 6),
        RecordsGrad.area(new Particle(V, V, 5)).dP());
  }

  @Test
  void oneInstanceInTwoPositionsHasTwoDerivatives() {
    Particle still = new Particle(Vec.ZERO, Vec.ZERO, 5);
    assertEquals(
        new Particle(new Vec(5, 0), new Vec(10, 0), 0),
        RecordsGrad.energy(still).dP());
    assertEquals(
        10, RecordsJvp.energy(still, new Particle(Vec.ZERO, new Vec(1, 0), 0)).tangent());
    assertEquals(V, Records_VecGrad.dot(V, V).dSelf());
    assertEquals(V, Records_VecGrad.dot(V, V).dOther());
  }

  @Test
  void componentsWithoutDerivativesAreZeroOrNull() {
    Mixed m = new Mixed(2, 3, true, (byte) 1, "m", 5, 7.0);
    Mixed d = RecordsGrad.mixed(m).dM();
    assertEquals(
        "Mixed[gain=105.0, count=0, on=false, flags=0, label=null, fixed=0.0, boxed=30.0]",
        d.toString());
    assertEquals(2 * 105 + 7 * 30, RecordsJvp.mixed(m, m).tangent());
  }

  @Test
  void arraysInARecordGoByPosition() {
    double[] row = {1, 2};
    Dense layer = new Dense(new double[][] {row, row}, row);
    Dense d = RecordsGrad.dense(layer, new double[] {5, 7}).dLayer();
    assertArrayEquals(new double[][] {{5, 7}, {5, 7}}, d.weights());
    assertArrayEquals(new double[] {1, 2}, d.bias());
    assertEquals(153, RecordsJvp.dense(layer, d, new double[] {5, 7}).tangent());
  }

  @Test
  void anArrayThatIsWrittenHasTheGradientOfItsInitialContents() {
    Dense layer = new Dense(new double[][] {{5}}, new double[] {3});
    Dense d = RecordsGrad.squareBias(layer).dLayer();
    assertArrayEquals(new double[] {9}, layer.bias());
    assertArrayEquals(new double[] {30}, d.bias());
    assertArrayEquals(new double[][] {{9}}, d.weights());

    Dense tangent = new Dense(new double[1][1], new double[] {1});
    assertEquals(90, RecordsJvp.squareBias(layer, tangent).tangent());
    assertArrayEquals(new double[] {18}, tangent.bias());
  }

  @Test
  void typeArgumentsSayWhereTheNumbersAre() {
    var p = new Pair<>(5.0, new Pair<>(new double[] {7}, V));
    Pair<Double, Pair<double[], Vec>> d = RecordsGrad.generic(p).dP();
    assertEquals(21, d.first());
    assertArrayEquals(new double[] {15}, d.second().first());
    assertEquals(new Vec(0, 35), d.second().second());
    assertEquals(3 * 105, RecordsJvp.generic(p, p).tangent());
  }

  @Test
  void typeVariablesAndWildcardsCountAsTheirBounds() {
    var g = RecordsGrad.bounded(V, new Pair<>(V, "name"));
    assertEquals(new Vec(3, 0), g.dV());
    assertEquals(new Vec(0, 2), g.dP().first());
  }

  @Test
  void aRecordWithItsOwnConstructorGetsAGeneratedType() {
    Scaled s = new Scaled(new Positive(5, 1), V);
    RecordsGrad.ScaledDerivative d = RecordsGrad.validated(s).dS();
    assertEquals(-2, d.scale().value());
    assertEquals(0, d.scale().tag());
    assertEquals(new Vec(-5, 0), d.direction());
    assertEquals(29, RecordsJvp.validated(s, d).tangent());
    var tangent =
        new RecordsGrad.ScaledDerivative(new RecordsGrad.PositiveDerivative(-1), Vec.ZERO);
    assertEquals(2, RecordsJvp.validated(s, tangent).tangent());
  }

  @Test
  void derivativesAreByFieldsAndNotByAccessors() {
    assertEquals(new Negated(-2), RecordsGrad.negated(new Negated(3)).dN());
    assertEquals(-2, RecordsJvp.negated(new Negated(3), new Negated(1)).tangent());
  }

  @Test
  void aRecursiveRecordMayBeNullOrOfAnyDepth() {
    assertNull(RecordsGrad.squares(null).dChain());
    assertEquals(0, RecordsJvp.squares(null, null).tangent());
    Chain chain = new Chain(3, null);
    assertEquals(
        new Chain(8, new Chain(6, null)),
        RecordsGrad.squares(new Chain(4, chain)).dChain());
    for (int i = 0; i < 100_000; i++) {
      chain = new Chain(1, chain);
    }
    assertEquals(
        400_036, RecordsJvp.squares(chain, RecordsGrad.squares(chain).dChain()).tangent());
  }

  @Test
  void aSealedInterfaceOfRecordsIsItsOwnDerivative() {
    Term two = new Leaf(2);
    Term term = new Product(new Product(two, new Nothing()), new Product(new Leaf(5), two));
    Term d = RecordsGrad.evaluate(term).dTerm();
    assertEquals(
        new Product(
            new Product(new Leaf(10), new Nothing()), new Product(new Leaf(4), new Leaf(10))),
        d);
    assertEquals(216, RecordsJvp.evaluate(term, d).tangent());
  }

  @Test
  void aPrivateRecordIsPassedAsItsSupertype() {
    var g = RecordsGrad.hiddenVjp(Records.secret(2, 3), Records.secret(1, 10));
    assertArrayEquals(new double[] {6, 3}, Records.reveal(g.value()));
    assertArrayEquals(new double[] {3, 12}, Records.reveal(g.dS()));
    var t = RecordsJvp.hidden(Records.secret(2, 3), Records.secret(1, 10));
    assertArrayEquals(new double[] {23, 10}, Records.reveal(t.tangent()));
    assertRefused("dS is a ", () -> RecordsJvp.hidden(Records.secret(2, 3), V));
  }

  @Test
  void anObjectInARecordIsAnInputOnlyWhereWrtNamesTheRecord() {
    Panel panel = new Panel(5, new Dial());
    Panel d = RecordsGrad.panel(panel).dP();
    assertEquals(3, d.gain());
    assertNull(d.dial());
    assertEquals(5, RecordsGrad.wholePanel(panel).dP().dial().setting());
  }

  @Test
  void theBufferOfAnArrayOfRecordsIsAddedToAndNullIsZero() {
    Vec[] vs = {V, V, new Vec(5, 7)};
    assertArrayEquals(
        new Vec[] {new Vec(3, 2), new Vec(3, 2), new Vec(7, 5)},
        RecordsGrad.sumOfAreas(vs).dVs());
    Vec[] buffer = new Vec[3];
    buffer[1] = new Vec(100, 100);
    assertSame(buffer, RecordsGrad.sumOfAreasVjp(vs, buffer, 2).dVs());
    assertArrayEquals(new Vec[] {new Vec(6, 4), new Vec(106, 104), new Vec(14, 10)}, buffer);
    assertEquals(94, RecordsJvp.sumOfAreas(vs, vs).tangent());
  }

  @Test
  void aBufferKeepsItsRows() {
    Vec[][] buffer = {{new Vec(1, 1)}, new Vec[1]};
    Vec[] row = buffer[1];
    RecordsGrad.cornerVjp(new Vec[][] {{V}, {new Vec(5, 7)}}, buffer, 1);
    assertEquals(new Vec(1, 6), buffer[0][0]);
    assertEquals(new Vec(3, 0), row[0]);
  }

  @Test
  void anArrayOfRecordsThatIsWrittenHasDerivativesOfItsFinalContents() {
    Vec[] buffer = {new Vec(1, 10), new Vec(100, 1000)};
    Vec[] vs = {V, new Vec(5, 7)};
    assertEquals(7, RecordsGrad.shearVjp(vs, buffer, 2).dK());
    assertArrayEquals(new Vec[] {new Vec(19, 7), V}, vs);
    assertArrayEquals(new Vec[] {new Vec(100, 1000), new Vec(1, 12)}, buffer);

    Vec[] tangent = {new Vec(100, 1000), new Vec(1, 10)};
    RecordsJvp.shear(new Vec[] {V, new Vec(5, 7)}, tangent, 2, 1);
    assertArrayEquals(new Vec[] {new Vec(28, 10), new Vec(100, 1000)}, tangent);
  }

  @Test
  void misshapenTangentsAndBuffersAreNamed() {
    Dense layer = new Dense(new double[][] {{5}}, new double[] {3});
    Dense wide = new Dense(new double[1][2], new double[1]);
    assertRefused(NullPointerException.class, "dV ", () -> RecordsJvp.area(V, null, 1, 1));
    assertRefused(
        "dP.velocity is null",
        () -> RecordsJvp.energy(new Particle(V, V, 1), new Particle(V, null, 1)));
    assertRefused(
        "dLayer.weights[0] has length 2", () -> RecordsJvp.dense(layer, wide, new double[1]));
    assertRefused("dLayer.weights[0] has length 2", () -> RecordsJvp.squareBias(layer, wide));
    assertRefused(
        "dChain.rest is not null",
        () -> RecordsJvp.squares(new Chain(1, null), new Chain(1, new Chain(1, null))));
    assertRefused("dChain is not null", () -> RecordsJvp.squares(null, new Chain(1, null)));
    assertRefused("dTerm is a ", () -> RecordsJvp.evaluate(new Leaf(1), new Nothing()));
    assertRefused("dVs[0] is null", () -> RecordsJvp.sumOfAreas(new Vec[] {V}, new Vec[1]));
    assertRefused(
        "dVs has length 2", () -> RecordsGrad.sumOfAreasVjp(new Vec[] {V}, new Vec[2], 1));
    assertRefused("dVs has length 1", () -> RecordsGrad.shearVjp(new Vec[] {V, V}, new Vec[1], 1));
    assertRefused(
        NullPointerException.class, "dVs ", () -> RecordsGrad.shearVjp(new Vec[] {V, V}, null, 1));
    assertArrayEquals(new double[] {3}, layer.bias());
  }

  @Test
  void whatIsWrittenMustBePassedOnce() {
    double[] row = {3};
    Dense layer = new Dense(new double[][] {{5}}, row);
    Vec[] vs = {V, V};
    assertRefused(
        "layer.weights[0] and layer.bias",
        () -> RecordsGrad.squareBias(new Dense(new double[][] {row}, row)));
    assertRefused("are the same array", () -> RecordsJvp.squareBias(layer, layer));
    assertRefused("dVs and vs", () -> RecordsGrad.sumOfAreasVjp(vs, vs, 1));
    assertArrayEquals(new double[] {3}, row);
  }
}
