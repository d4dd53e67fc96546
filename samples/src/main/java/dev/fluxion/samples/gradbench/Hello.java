package dev.fluxion.samples.gradbench;

import dev.fluxion.Differentiable;
import java.util.Map;
import java.util.function.Supplier;

/** The eval {@code hello}: a square, and its derivative. */
final class Hello {
  private Hello() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    double x = input.number();
    return Map.of("square", () -> square(x), "double", () -> HelloGrad.square(x).dX());
  }

  @Differentiable
  static double square(double x) {
    return x * x;
  }
}
