package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.fluxion.tests.api.Models.Boost;
import dev.fluxion.tests.api.Models.Cell;
import dev.fluxion.tests.api.Models.Curve;
import dev.fluxion.tests.api.Models.Fixed;
import dev.fluxion.tests.api.Models.Flat;
import dev.fluxion.tests.api.Models.Layer;
import dev.fluxion.tests.api.Models.Leaky;
import dev.fluxion.tests.api.Models.Network;
import dev.fluxion.tests.api.Models.Sloped;
import dev.fluxion.tests.api.Models.Spring;
import dev.fluxion.tests.api.Models.Workspace;
import dev.fluxion.tests.api.ModelsGrad.CurveDerivative;
import dev.fluxion.tests.api.ModelsGrad.NetworkDerivative;
import dev.fluxion.tests.api.Records.Vec;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ObjectInputsTest {
  @Test
  void aSuperclassHasTheFieldsOfItsSubclasses() {
    CurveDerivative d = ModelsGrad.growth(new Sloped(2, 3), 5).dCurve();
    assertEquals(5, d.level());
    assertEquals(25, d.slope());
    assertEquals(650, ModelsJvp.growth(new Sloped(2, 3), d, 5).tangent());
    assertEquals(0, ModelsGrad.growth(new Flat(2), 5).dCurve().slope());
  }

  @Test
  void anOverridingMethodIsTheOneThatIsDifferentiated() {
    var g = Models_CurveGrad.rate(new Sloped(2, 3), 5);
    assertEquals(17, g.value());
    assertEquals(3, g.dTime());
    assertEquals(5, g.dSelf().slope());
    assertEquals(0, Models_CurveGrad.rate(new Flat(2), 5).dTime());
  }

  @Test
  void anAnonymousSubclassHasItsInheritedFieldsAsInputs() {
    Curve anonymous = new Curve(2) {
      @Override
      double rate(double time) {
        return level() * time;
      }
    };
    assertEquals(2, ModelsGrad.level(anonymous).dCurve().level());
    assertEquals(25, ModelsGrad.growth(anonymous, 5).dCurve().level());
  }

  @Test
  void tiedWeightsHaveOneDerivative() {
    double[] weights = {2};
    double[] x = {3};
    Network network = new Network();
    network.layers.add(new Layer(weights, Fixed.SQUARE));
    network.layers.add(new Layer(weights, new Leaky(5)));
    // On the second call, the layers already hold the argument.
    for (int call = 0; call < 2; call++) {
      NetworkDerivative d = ModelsGrad.output(network, x).dNetwork();
      assertEquals(new Vec(0, 1), d.offset());
      assertArrayEquals(new double[] {36 + 15}, d.layers().get(0).weights());
      assertSame(d.layers().get(0).weights(), d.layers().get(1).weights());
      assertNull(d.layers().get(0).activation());
      assertEquals(6, d.layers().get(1).activation().alpha());
      assertNull(d.name());
    }
    NetworkDerivative d = ModelsGrad.output(network, x).dNetwork();
    assertEquals(1 + 51 * 51 + 36, ModelsJvp.output(network, d, x).tangent());
  }

  @Test
  void genericClassesAndMethodsAreErased() {
    Cell<double[]> cell = new Cell<>(new double[] {2}, 3);
    assertEquals(5, Models_CellGrad.weigh(cell, 5, "any").dSelf().weight());
    assertArrayEquals(new double[] {3}, ModelsGrad.content(cell).dCell().content());
  }

  @Test
  void anInnerObjectLeadsBackToItsOuterOne() {
    var d = ModelsGrad.force(new Spring()).dSpring();
    assertEquals(5, d.stiffness());
    assertEquals(3, d.end().stretch());
    assertEquals(34, ModelsJvp.force(new Spring(), d).tangent());
  }

  @Test
  void collectionsHaveCollectionsOfDerivatives() {
    assertEquals(List.of(4.0, 6.0), ModelsGrad.squares(List.of(2.0, 3.0)).dXs());
    assertEquals(6, ModelsJvp.squares(List.of(2.0, 3.0), List.of(0.0, 1.0)).tangent());
    Map<String, Vec> points = Map.of("a", new Vec(2, 3), "b", new Vec(1, 1));
    var g = ModelsGrad.lookUp(points, Optional.of(5.0));
    assertEquals(Map.of("a", new Vec(5, 0), "b", Vec.ZERO), g.dPoints());
    assertEquals(Optional.of(2.0), g.dScale());
    assertEquals(
        29, ModelsJvp.lookUp(points, g.dPoints(), Optional.of(5.0), g.dScale()).tangent());
    assertEquals(Optional.empty(), ModelsGrad.lookUp(points, Optional.empty()).dScale());
  }

  @Test
  void aCollectionIsAResult() {
    assertEquals(Map.of("powers", List.of(1.0, 6.0)), ModelsJvp.powers(3, 1).tangent());
    assertEquals(
        61, ModelsGrad.powersVjp(3, Map.of("powers", List.of(1.0, 10.0))).dX());
  }

  @Test
  void theTangentFollowsACollectionThatIsWritten() {
    List<Double> tangent = new ArrayList<>(List.of(1.0));
    ModelsJvp.append(new ArrayList<>(List.of(3.0)), tangent);
    assertEquals(List.of(1.0, 6.0), tangent);
    assertRefused(
        "dXs must hold a modifiable",
        () -> ModelsJvp.append(new ArrayList<>(List.of(3.0)), List.of(1.0)));
  }

  @Test
  void misshapenCollectionsAreNamed() {
    Map<String, Vec> points = Map.of("a", new Vec(2, 3));
    Optional<Double> none = Optional.empty();
    assertRefused(
        "dXs has size 1, but xs has size 2",
        () -> ModelsJvp.squares(List.of(2.0, 3.0), List.of(1.0)));
    assertRefused(
        "dPoints lacks the key a",
        () -> ModelsJvp.lookUp(points, Map.of("b", Vec.ZERO), none, none));
    assertRefused(
        "dScale is present", () -> ModelsJvp.lookUp(points, points, none, Optional.of(1.0)));
  }

  @Test
  void oneInstanceCannotHaveTwoDerivativesInACollection() {
    Vec v = new Vec(2, 3);
    assertEquals(new Vec(2, 0), ModelsGrad.listed(v, new Vec(2, 3)).dB());
    assertEquals(List.of(new Vec(1, 0)), ModelsGrad.withOrigin(List.of(v)).dPoints());
    assertRefused("xs.get(1) and xs.get(0)", () -> ModelsGrad.squares(Collections.nCopies(2, 1.0)));
    assertRefused("b and a are one instance", () -> ModelsGrad.listed(v, v));
    assertRefused("ZERO", () -> ModelsGrad.withOrigin(List.of(Vec.ZERO)));
  }

  @Test
  void aCollectionThatMakesItsElementsAnewIsRefused() {
    List<Double> view = new AbstractList<>() {
      @Override
      public Double get(int index) {
        return index + 1.0;
      }

      @Override
      public int size() {
        return 2;
      }
    };
    assertRefused(view.getClass().getName(), () -> ModelsGrad.squares(view));
  }

  @Test
  void aCollectionThatIsOnlyCopiedMayHaveAnUnmodifiableTangent() {
    assertEquals(
        5,
        ModelsJvp.withOrigin(List.of(new Vec(2, 3)), List.of(new Vec(5, -0.0))).tangent());
  }

  @Test
  void anArrayThatIsWrittenMustNotAlsoBeInAConstantField() {
    assertArrayEquals(
        new double[] {12},
        Models_WorkspaceGrad.squareOwn(new Workspace()).dSelf().own());
    Workspace space = new Workspace();
    space.fixed = space.own;
    assertRefused("self.own and self.fixed", () -> Models_WorkspaceGrad.squareOwn(space));
    assertRefused("x and self.own", () -> Models_WorkspaceGrad.squareArgument(space, space.own));
    assertArrayEquals(new double[] {2}, space.own);
  }

  @Test
  void anInputIsFoundThroughAFieldOfTypeObject() {
    Workspace space = new Workspace();
    space.any = space;
    assertArrayEquals(
        new double[] {4}, Models_WorkspaceGrad.throughObject(space).dSelf().own());
  }

  @Test
  void aDefaultMethodIsDifferentiatedAndHiddenFieldsAreToldApart() {
    var g = Models_TransferGrad.twice(new Boost(), 1);
    assertEquals(225, g.dX());
    assertEquals(150, g.dSelf().factor());
    assertEquals(90, g.dSelf().factorOfBoost());
  }

  @Test
  void anImplementationWithoutNumbersHasANullDerivative() {
    var g = ModelsGrad.activate(Fixed.SQUARE, 3);
    assertNull(g.dActivation());
    assertEquals(6, ModelsJvp.activate(Fixed.SQUARE, g.dActivation(), 3, 1).tangent());
    assertRefused(
        NullPointerException.class,
        "dActivation ",
        () -> ModelsJvp.activate(new Leaky(2), null, 3, 1));
  }
}
