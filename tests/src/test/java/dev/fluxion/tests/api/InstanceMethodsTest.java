package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.api.BodyGrad.BodyDerivative;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.junit.jupiter.api.Test;

class InstanceMethodsTest {
  private final Body body = new Body(3, 5);

  @Test
  void theReceiverIsAConstantUnlessWrtNamesIt() {
    assertEquals(5, BodyGrad.after(body, 2).dTime());
    assertEquals(5, BodyJvp.after(body, 2, 1).tangent());
    assertEquals(13, BodyGrad.afterValue(body, 2));
    assertRefused(NullPointerException.class, "self ", () -> BodyGrad.after(null, 2));
  }

  @Test
  void aClassGetsATypeWithAnAccessorForEachField() {
    BodyDerivative d = BodyGrad.force(body, 7).dSelf();
    assertEquals(70, d.position());
    assertEquals(42, d.velocity());
    assertEquals(0, d.drag());
    assertEquals(0, d.steps());
    assertNull(d.neighbour());
    assertEquals(70 * 70 + 42 * 42, BodyJvp.force(body, d, 7, 0).tangent());
    assertEquals(42, BodyJvp.force(body, new BodyDerivative().velocity(1), 7, 0).tangent());
  }

  @Test
  void anObjectThatIsOnlyReadMayBeTwoArguments() {
    var g = BodyGrad.pull(body, body);
    assertEquals(List.of(5.0, 0.0), List.of(g.dSelf().position(), g.dSelf().velocity()));
    assertEquals(List.of(0.0, 3.0), List.of(g.dOther().position(), g.dOther().velocity()));
  }

  @Test
  void theTangentFollowsAnObjectThatIsWritten() {
    BodyDerivative tangent = new BodyDerivative().velocity(1);
    BodyJvp.step(body, tangent, 2, 1);
    BodyJvp.step(body, tangent, 2, 1);
    assertEquals(23, body.position());
    assertEquals(2, body.steps);
    assertEquals(14, tangent.position());
    assertEquals(1, tangent.velocity());
  }

  @Test
  void returningTheReceiverSeedsItsFinalState() {
    var g = BodyGrad.steppedVjp(body, 2, new BodyDerivative().position(1).velocity(10));
    assertSame(body, g.value());
    assertEquals(1, g.dSelf().position());
    assertEquals(12, g.dSelf().velocity());
    assertEquals(5, g.dTime());
  }

  @Test
  void aCycleHasACyclicDerivative() {
    body.neighbour = new Body(2, 0);
    body.neighbour.neighbour = body;
    BodyDerivative d = BodyGrad.around(body, 3).dSelf();
    assertEquals(12, d.position());
    assertEquals(9, d.neighbour().position());
    assertSame(d, d.neighbour().neighbour());
    assertEquals(225, BodyJvp.around(body, d, 3).tangent());
    d.neighbour().neighbour(new BodyDerivative());
    assertRefused(
        "self and self.neighbour.neighbour are one object", () -> BodyJvp.around(body, d, 3));
  }

  @Test
  void theGradientHasTheInitialStructureAndTheTangentTheFinal() {
    Body old = new Body(2, 0);
    old.neighbour = new Body(0, 0);
    body.neighbour = old;
    BodyDerivative d = BodyGrad.detach(body).dSelf();
    assertEquals(36, d.position());
    assertEquals(27, d.neighbour().position());
    assertNotNull(d.neighbour().neighbour());

    body.neighbour = old;
    BodyJvp.detach(body, d);
    assertEquals(81, d.neighbour().position());
    assertNull(d.neighbour().neighbour());
  }

  @Test
  void anArrayOfObjectsHasABuffer() {
    Body[] bodies = {body, new Body(1, 7), body};
    BodyDerivative shared = new BodyDerivative().position(1);
    BodyDerivative[] buffer = {shared, null, shared};
    assertEquals(10, BodyGrad.stepAllVjp(bodies, buffer, 2).dTime());
    assertEquals(4, buffer[0].velocity());
    assertEquals(0, buffer[1].velocity());
    assertSame(buffer[0], buffer[2]);
  }

  @Test
  void aCyclicResultHasACyclicTangentAndSeed() {
    BodyDerivative tangent = BodyJvp.ring(3, 1).tangent();
    assertEquals(6, tangent.neighbour().position());
    assertSame(tangent, tangent.neighbour().neighbour());
    assertEquals(37, BodyGrad.ringVjp(3, tangent).dSize());
    assertRefused("seed.neighbour is null", () -> BodyGrad.ringVjp(3, new BodyDerivative()));
  }

  @Test
  void anObjectThatIsWrittenMustNotBeReachedAnotherWay() {
    Body other = new Body(2, 0);
    assertEquals(10, BodyGrad.pushPast(new Body(3, 5), other).dSelf().position());
    other.neighbour = body;
    assertRefused("other", () -> BodyGrad.push(body, body));
    assertRefused("other", () -> BodyGrad.pushPast(body, body));
    assertRefused("other.neighbour", () -> BodyGrad.pushPast(body, other));
    assertRefused("ORIGIN", () -> BodyGrad.pushPastOrigin(Body.ORIGIN));
    assertEquals(3, body.position());
  }

  @Test
  void aTangentThatIsWrittenMustBePassedOnce() {
    BodyDerivative d = new BodyDerivative();
    Body[] bodies = {body, new Body(1, 1)};
    assertRefused(
        "dBodies[0] and dBodies[1] are the same object",
        () -> BodyJvp.stepAll(bodies, new BodyDerivative[] {d, d}, 1, 1));
    assertEquals(3, body.position());
  }

  @Test
  void anUnknownSubclassIsRefusedOnlyIfItOverridesTheMethod() throws ReflectiveOperationException {
    String model = """
        public class Model {
          double k = 3;
          @dev.fluxion.Differentiable public double kept(double x) { return k * x; }
          @dev.fluxion.Differentiable public double replaced(double x) { return k * x; }
        }
        """;
    String later =
        "public class Later extends Model { @Override public double replaced(double x) { return x; } }";
    Compilation first = Javac.withFluxion().compile(model).requireClean();
    Object receiver = MethodHandles.privateLookupIn(first.load("Model"), MethodHandles.lookup())
        .defineClass(Javac.plain().compile(model, later).classBytes().get("Later"))
        .getConstructor()
        .newInstance();
    Class<?>[] parameters = {first.load("Model"), double.class};
    Object kept = first.load("ModelGrad").getMethod("kept", parameters).invoke(null, receiver, 2);
    assertEquals(3.0, kept.getClass().getMethod("dX").invoke(kept));
    Throwable refusal = assertThrows(
        InvocationTargetException.class,
        () -> first.load("ModelGrad").getMethod("replaced", parameters).invoke(null, receiver, 2));
    assertTrue(refusal.getCause().getMessage().contains("Model.replaced on an instance of Later"));
  }
}
