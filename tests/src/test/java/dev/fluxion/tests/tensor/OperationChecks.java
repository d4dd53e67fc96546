package dev.fluxion.tests.tensor;

import static dev.fluxion.tests.harness.Values.dot;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.ElementType;
import dev.fluxion.tensor.Tensor;
import dev.fluxion.tests.harness.Result;
import dev.fluxion.tests.harness.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Checks the generated code of one trial on some device against its {@link Differences}. */
public final class OperationChecks implements AutoCloseable {
  /** The most elements of one operand whose derivatives are checked one by one. */
  private static final int MOST_PROBES = 40;

  private final Trial trial;
  private final Device device;
  private final ElementType type;
  private final Random random = new Random(1);
  private final double[][] point;
  private final double[][] direction;
  private final Differences reference;
  private final double[] slope;
  private final double[] seed;
  private final List<Tensor> open = new ArrayList<>();

  private OperationChecks(Trial trial, Device device, ElementType type) {
    this.trial = trial;
    this.device = device;
    this.type = type;
    point = trial.draw(random);
    direction = trial.draw(random);
    reference = new Differences(trial, point);
    slope = reference.slope(direction);
    seed = random.doubles(slope.length, -1, 1).map(x -> (float) x).toArray();
  }

  /** Returns a test of every mode for each of the operations, their sizes and both element types. */
  public static Stream<DynamicTest> on(Device device, Collection<Operation> operations) {
    return operations.stream()
        .flatMap(Trial::allOf)
        .flatMap(trial -> Arrays.stream(ElementType.values())
            .map(type -> dynamicTest(trial.operation() + " " + type + " " + trial.sizes(), () -> {
              try (OperationChecks checks = new OperationChecks(trial, device, type)) {
                checks.run();
              }
            })));
  }

  @Override
  public void close() {
    open.forEach(Tensor::close);
    open.clear();
  }

  private void run() {
    withoutLeaks("value", this::checkValue);
    withoutLeaks("forward mode", this::checkForward);
    double[][] adjoints = new double[2][];
    withoutLeaks("reverse mode", () -> checkReverse(adjoints));
    checkElements(0, adjoints[0]);
    checkElements(1, adjoints[1]);
    withoutLeaks("second order", this::checkSecondOrder);
  }

  /** The collector may free what earlier tests have dropped, so fewer bytes than before pass. */
  private void withoutLeaks(String mode, Runnable check) {
    long onDevice = device.liveBytes();
    long onHost = Device.cpu().liveBytes();
    check.run();
    close();
    long left = Math.max(device.liveBytes() - onDevice, Device.cpu().liveBytes() - onHost);
    assertTrue(left <= 0, () -> mode + " leaves " + left + " bytes live");
  }

  private void checkValue() {
    Result value =
        trial.call("ModelGrad", "applyValue", placed(point, 0), placed(point, 1), trial.integers());
    assertClose(reference.value(), result(value.object()), "value");
  }

  private void checkForward() {
    Result forward = trial.call(
        "ModelJvp",
        "apply",
        placed(point, 0),
        placed(direction, 0),
        placed(point, 1),
        placed(direction, 1),
        trial.integers());
    assertClose(reference.value(), result(forward.get("value")), "value of forward mode");
    assertClose(slope, result(forward.get("tangent")), "tangent");
  }

  /** Checks the adjoints as a whole, and stores them. A pullback must give the same without its arguments. */
  private void checkReverse(double[][] adjoints) {
    Tensor a = placed(point, 0);
    Tensor b = placed(point, 1);
    Result reverse = trial.call("ModelGrad", "applyVjp", a, b, trial.integers(), placedSeed());
    assertClose(reference.value(), result(reverse.get("value")), "value of reverse mode");
    System.arraycopy(derivatives(reverse, "d"), 0, adjoints, 0, adjoints.length);
    assertAlongDirection(dot(seed, slope), adjoints, "all adjoints together");

    Result pullback = trial.call("ModelGrad", "applyPullback", a, b, trial.integers());
    assertClose(reference.value(), result(pullback.get("value")), "value of the pullback");
    close();
    for (int round = 0; round < 2; round++) {
      assertClose(adjoints, derivatives(pullback.call("apply", placedSeed()), "d"), "pullback");
    }
    pullback.call("close");
  }

  private void checkElements(int operand, double[] adjoint) {
    int probes = adjoint.length > 1000 ? 2 : Math.min(adjoint.length, MOST_PROBES);
    for (int probe = 0; probe < probes; probe++) {
      int element = probe * (adjoint.length - 1) / Math.max(1, probes - 1);
      double[][] unit = {new double[point[0].length], new double[point[1].length]};
      unit[operand][element] = 1;
      assertEquals(
          dot(seed, reference.slope(unit)),
          adjoint[element],
          tolerance(adjoint),
          "adjoint of element " + element + " of operand " + operand);
    }
  }

  private void checkSecondOrder() {
    Result second = trial.call(
        "ModelGrad",
        "squaresHvp",
        placed(point, 0),
        placed(direction, 0),
        placed(point, 1),
        placed(direction, 1),
        trial.integers(),
        placedSeed());
    double[] value = reference.value();
    double rise = IntStream.range(0, seed.length)
        .mapToDouble(i -> 2 * seed[i] * value[i] * slope[i])
        .sum();
    assertAlongDirection(rise, derivatives(second, "d"), "gradient of the squares");
    assertClose(reference.curvature(direction, seed), derivatives(second, "hv"), "Hessian product");
  }

  private Tensor placed(double[][] operands, int operand) {
    return placed(operands[operand], trial.shape(operand));
  }

  private Tensor placedSeed() {
    return placed(seed, reference.shape());
  }

  private Tensor placed(double[] numbers, int[] shape) {
    Tensor doubles = own(Tensor.of(numbers, shape));
    return own((type == ElementType.FLOAT ? own(doubles.toFloats()) : doubles).to(device));
  }

  private double[] result(Object tensor) {
    ElementType resultType = switch (trial.operation()) {
      case TO_DOUBLES -> ElementType.DOUBLE;
      case TO_FLOATS -> ElementType.FLOAT;
      default -> type;
    };
    return read(tensor, reference.shape(), resultType);
  }

  private double[][] derivatives(Result holder, String prefix) {
    return new double[][] {
      read(holder.get(prefix + "A"), trial.shape(0), type),
      read(holder.get(prefix + "B"), trial.shape(1), type)
    };
  }

  private double[] read(Object returned, int[] shape, ElementType expectedType) {
    Tensor tensor = own((Tensor) returned);
    assertArrayEquals(shape, tensor.shape());
    assertEquals(expectedType, tensor.elementType());
    assertEquals(device, tensor.device());
    return tensor.toArray();
  }

  private Tensor own(Tensor tensor) {
    open.add(tensor);
    return tensor;
  }

  private void assertAlongDirection(double expected, double[][] gradient, String what) {
    assertEquals(
        expected,
        dot(gradient[0], direction[0]) + dot(gradient[1], direction[1]),
        (tolerance(gradient[0]) + tolerance(gradient[1])) * Math.sqrt(1.0 + point[0].length),
        what);
  }

  private void assertClose(double[][] expected, double[][] actual, String what) {
    assertClose(expected[0], actual[0], what + " by a");
    assertClose(expected[1], actual[1], what + " by b");
  }

  private void assertClose(double[] expected, double[] actual, String what) {
    assertArrayEquals(expected, actual, tolerance(expected), what);
  }

  private double tolerance(double[] numbers) {
    return Values.scale(numbers) * (type == ElementType.FLOAT ? 1e-5 : 1e-6);
  }
}
