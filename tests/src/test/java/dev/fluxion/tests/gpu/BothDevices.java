package dev.fluxion.tests.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.ElementType;
import dev.fluxion.tensor.Tensor;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Result;
import dev.fluxion.tests.harness.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs the derivatives of a method {@code Tensor f(Tensor x, Tensor w, int[] n)} of a class {@code Model} on the CPU and on the GPU. */
public final class BothDevices {
  private final List<Tensor> open = new ArrayList<>();
  private final Device device;

  private BothDevices(Device device) {
    this.device = device;
  }

  /** Checks that the value, the tangent and the adjoints agree, and closes all that it makes. */
  public static void assertAlike(
      Compilation compiled, String method, Tensor x, Tensor w, int... n) {
    Map<String, double[]> expected = new BothDevices(Device.cpu()).run(compiled, method, x, w, n);

    Map<String, double[]> actual = new BothDevices(Device.cuda()).run(compiled, method, x, w, n);

    double digits = x.elementType() == ElementType.FLOAT ? 1e-4 : 1e-11;
    expected.forEach((what, numbers) -> assertArrayEquals(
        numbers,
        actual.get(what),
        digits * Values.scale(numbers),
        what + " of " + method + " on " + Arrays.toString(x.shape())));
  }

  private Map<String, double[]> run(
      Compilation compiled, String method, Tensor x, Tensor w, int[] n) {
    Map<String, double[]> results = new LinkedHashMap<>();
    Tensor placedX = own(x.to(device));
    Tensor placedW = own(w.to(device));
    Result forward = compiled.call("ModelJvp", method, placedX, like(x, 1), placedW, like(w, 2), n);
    results.put("value in forward mode", read(forward, "value"));
    results.put("tangent", read(forward, "tangent"));
    Result reverse = compiled.call(
        "ModelGrad", method + "Vjp", placedX, placedW, n, like((Tensor) forward.get("value"), 3));
    List.of("value", "dX", "dW")
        .forEach(accessor -> results.put(accessor, read(reverse, accessor)));
    open.forEach(Tensor::close);
    return results;
  }

  private Tensor like(Tensor model, long seed) {
    Tensor doubles =
        Tensor.of(new Random(seed).doubles(model.count(), -1, 1).toArray(), model.shape());
    return own(
        (model.elementType() == ElementType.FLOAT ? doubles.toFloats() : doubles).to(device));
  }

  private double[] read(Result result, String accessor) {
    Tensor tensor = own((Tensor) result.get(accessor));
    assertEquals(device, tensor.device(), accessor);
    return tensor.toArray();
  }

  private Tensor own(Tensor tensor) {
    open.add(tensor);
    return tensor;
  }
}
