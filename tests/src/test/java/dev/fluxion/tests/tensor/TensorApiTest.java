package dev.fluxion.tests.tensor;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.runtime.GradCheck;
import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.ElementType;
import dev.fluxion.tensor.Tensor;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Tensors as the arguments, results, seeds and derivatives of generated methods. */
class TensorApiTest {
  private static Tensor vector(double... numbers) {
    return Tensor.of(numbers, numbers.length);
  }

  private static void assertHolds(Tensor tensor, double... expected) {
    assertArrayEquals(expected, tensor.toArray());
  }

  @Test
  void aTensorInTwoPlacesHasTwoDerivatives() {
    Tensor a = vector(2, 3);
    var g = HoldersGrad.product(a, a);
    assertHolds(g.value(), 12);
    assertHolds(g.dA(), 6, 4);
    assertHolds(g.dB(), 6, 0);
    assertHolds(g.add(g).dA(), 12, 8);
  }

  @Test
  void aDerivativeHasItsInputsType() {
    var g = HoldersGrad.product(vector(2, 3).toFloats(), vector(5));
    assertEquals(
        List.of(ElementType.DOUBLE, ElementType.FLOAT, ElementType.DOUBLE),
        Stream.of(g.value(), g.dA(), g.dB()).map(Tensor::elementType).toList());
  }

  @Test
  void secondDerivativesFlattenTensors() {
    Tensor a = vector(2, 3);
    Tensor b = vector(5);
    var hvp = HoldersGrad.productHvp(a, vector(1, 0), b, vector(10));
    assertHolds(hvp.hvA(), 30, 25);
    assertHolds(hvp.dA(), 15, 10);
    long before = Device.cpu().liveBytes();
    var second = HoldersGrad.productHessian(a, b);
    assertArrayEquals(new double[][] {{0, 5, 3}, {5, 0, 2}, {3, 2, 0}}, second.hessian());
    assertHolds(second.value(), 30);
    second.value().close();
    assertTrue(Device.cpu().liveBytes() <= before);
  }

  @Test
  void recordsHoldTensors() {
    var p = new Holders.Affine(vector(2, 3), 7, vector(1, 0));
    var direction = new Holders.Affine(vector(1, 1), 1, p.mask());
    var adjoints = HoldersGrad.composeVjp(p, vector(4, 5), direction);
    assertHolds(adjoints.dP().scale(), 4, 0);
    assertEquals(4, adjoints.dP().shift());
    assertHolds(adjoints.dX(), 9, 0);
    var tangent = HoldersJvp.compose(p, direction, vector(4, 5), vector(1, 1)).tangent();
    assertHolds(tangent.scale(), 6, 0);
    assertEquals(11, tangent.shift());
  }

  @Test
  void aReceiverHoldsAListOfThem() {
    var stack = new Holders.Stack();
    stack.factors.addAll(List.of(vector(2), vector(3)));
    assertHolds(Holders_StackGrad.apply(stack, vector(5)).dSelf().factors().get(1), 10);
    Tensor x = vector(5);
    long before = Device.cpu().liveBytes();
    try (var pullback = Holders_StackGrad.applyPullback(stack, x)) {
      List<Tensor> adjoints = pullback.apply(2).dSelf().factors();
      assertHolds(adjoints.get(0), 30);
      adjoints.forEach(Tensor::close);
    }
    assertTrue(Device.cpu().liveBytes() <= before);
  }

  @Test
  void aWrittenArrayKeepsItsNewTensorsOpen() {
    Tensor[] state = {vector(2), vector(3)};
    Tensor[] buffer = {vector(1), vector(10)};
    HoldersGrad.rotateVjp(state, buffer);
    assertHolds(state[0], 6);
    assertHolds(buffer[0], 13);
    assertHolds(buffer[1], 2);
    Tensor[] tangents = {vector(1), vector(10)};
    HoldersJvp.rotate(state, tangents);
    assertHolds(tangents[0], 62);
    assertHolds(tangents[1], 1);
  }

  @Test
  void aJacobianHasATensorForEachOutput() {
    var jacobian = HoldersGrad.productsJacobian(vector(2, 3), new double[] {5, 7});
    assertHolds(jacobian.dA()[1], 0, 7);
    assertArrayEquals(new double[][] {{2, 0}, {0, 3}}, jacobian.dW());
  }

  @Test
  void theCheckerTakesTensors() {
    Tensor a = vector(2, 3);
    Tensor b = vector(5);
    assertTrue(GradCheck.gradient(
            x -> Holders.product(x, b).item(), a, HoldersGrad.product(a, b).dA())
        .passed());
    assertFalse(
        GradCheck.gradient(x -> Holders.product(x, b).item(), a, vector(15, 11)).passed());
  }

  @Test
  void onePullbackServesManyThreads() {
    try (var pullback = HoldersGrad.productPullback(vector(2, 3), vector(5))) {
      IntStream.range(0, 500)
          .parallel()
          .forEach(i -> assertHolds(pullback.apply(vector(i)).dB(), 6 * i));
    }
  }

  @Test
  void misuseIsNamed() {
    Tensor a = vector(2, 3);
    assertSays(
        "seed has shape [2], but the result has shape [1]", () -> HoldersGrad.productVjp(a, a, a));
    assertSays(
        "dB has shape [1], but b has shape [2]", () -> HoldersJvp.product(a, a, a, vector(1)));
    assertSays("one element, but this has shape [2]", () -> GraphsGrad.chain(a, 1));
    assertSays("Holders.java", () -> HoldersGrad.product(vector(1), a));
    a.close();
    assertSays("closed", () -> HoldersGrad.product(a, vector(1)));
  }

  private static void assertSays(String phrase, Executable call) {
    assertRefused(RuntimeException.class, phrase, call);
  }
}
