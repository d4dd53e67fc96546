package dev.fluxion.samples.mixture;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.util.MathArrays;

/** Makes a problem whose answer is known: points drawn from four tilted ellipses in the plane. */
final class SyntheticData {
  private static final long SEED = 1;

  private SyntheticData() {}

  static Mixture truth() {
    return new Mixture(
        new double[] {Math.log(0.4), Math.log(0.3), Math.log(0.2), Math.log(0.1)},
        new double[][] {{-2, -1.5}, {2.5, -2}, {2, 2.5}, {-2.5, 3}},
        new double[][] {{0, 0.4, -0.8}, {0.5, -0.1, 0.3}, {-0.2, 0.7, 1}, {0.7, 0.7, 0}});
  }

  /** The same points on every call, and a first guess of equal, round components. */
  static Problem problem(int pointCount) {
    Mixture guess = new Mixture(
        new double[4], new double[][] {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}, new double[4][3]);
    return new Problem(guess, draw(truth(), pointCount, new Random(SEED)), 1, 0);
  }

  private static double[][] draw(Mixture mixture, int pointCount, Random random) {
    RealMatrix[] spreads = IntStream.range(0, mixture.components())
        .mapToObj(mixture::spread)
        .toArray(RealMatrix[]::new);
    double[][] points = new double[pointCount][];
    double[] noise = new double[mixture.dimension()];
    for (int i = 0; i < pointCount; i++) {
      int component = drawComponent(mixture, random);
      Arrays.setAll(noise, axis -> random.nextGaussian());
      points[i] = MathArrays.ebeAdd(mixture.means()[component], spreads[component].operate(noise));
    }
    return points;
  }

  private static int drawComponent(Mixture mixture, Random random) {
    double remaining = random.nextDouble();
    int last = mixture.components() - 1;
    for (int component = 0; component < last; component++) {
      remaining -= mixture.weight(component);
      if (remaining < 0) {
        return component;
      }
    }
    return last;
  }
}
