package dev.fluxion.samples.gradbench;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;

/** The eval {@code lse}: a smooth maximum. */
public final class LogSumExp {
  private LogSumExp() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    double[] x = input.get("x").vector();
    return Map.of("primal", () -> of(x), "gradient", () -> LogSumExpGrad.of(x).dX());
  }

  @Differentiable
  public static double of(double[] x) {
    double largest = Arrays.stream(x).max().orElseThrow();
    double sum = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      sum += Math.exp(x[i] - largest);
    }
    return largest + Math.log(sum);
  }
}
