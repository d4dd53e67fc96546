package dev.fluxion.samples.gradbench;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/**
 * The eval {@code saddle}: minimises over x the maximum over y of a payoff, so that one gradient
 * descent differentiates another. A function's name gives their modes, the outer one's first.
 */
final class Saddle {
  private Saddle() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    double[] start = input.get("start").vector(2);
    return Map.of(
        "ff", () -> find(start, false, false),
        "fr", () -> find(start, false, true),
        "rf", () -> find(start, true, false),
        "rr", () -> find(start, true, true));
  }

  private static double[] find(double[] start, boolean reverseOuter, boolean reverseInner) {
    UnaryOperator<double[]> gradient = reverseOuter
        ? x -> SaddleGrad.highestPayoff(x, start, reverseInner).dX()
        : x -> new double[] {
          SaddleJvp.highestPayoff(x, new double[] {1, 0}, start, reverseInner).tangent(),
          SaddleJvp.highestPayoff(x, new double[] {0, 1}, start, reverseInner).tangent()
        };
    double[] best = Descent.argmin(x -> highestPayoff(x, start, reverseInner), gradient, start);
    return MathArrays.concatenate(best, bestReply(best, start, reverseOuter));
  }

  @Differentiable
  static double highestPayoff(double[] x, @Constant double[] start, boolean reverse) {
    return -loss(x, bestReply(x, start, reverse));
  }

  private static double[] bestReply(double[] x, double[] start, boolean reverse) {
    UnaryOperator<double[]> gradient = reverse
        ? y -> SaddleGrad.loss(x, y).dY()
        : y -> new double[] {
          SaddleJvp.loss(x, y, new double[] {1, 0}).tangent(),
          SaddleJvp.loss(x, y, new double[] {0, 1}).tangent()
        };
    return Descent.argmin(y -> loss(x, y), gradient, start);
  }

  /** The payoff, negated so that a descent maximises it. */
  @Differentiable(wrt = "y")
  static double loss(double[] x, double[] y) {
    return (y[0] * y[0] + y[1] * y[1]) - (x[0] * x[0] + x[1] * x[1]);
  }
}
