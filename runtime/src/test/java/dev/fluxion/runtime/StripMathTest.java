package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StripMathTest {
  private static final double[] SPECIAL = {
    0,
    1,
    -1,
    1e-310,
    -1e-20,
    709.5,
    -720,
    800,
    1e7,
    Math.PI,
    Math.PI / 2,
    Double.MAX_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private interface Kernel {
    void run(double[] x, double[] out, int n);
  }

  @BeforeEach
  void needsSimd() {
    assumeTrue(StripMath.AVAILABLE);
  }

  @Test
  void functionsAreWithinThreeUlpsEverywhere() {
    check(StripMath::exp, StrictMath::exp);
    check(StripMath::expm1, StrictMath::expm1);
    check(StripMath::tanh, StrictMath::tanh);
    check(StripMath::log, StrictMath::log);
    check(StripMath::log1p, StrictMath::log1p);
    check(StripMath::sin, StrictMath::sin);
    check(StripMath::cos, StrictMath::cos);
  }

  private static void check(Kernel kernel, DoubleUnaryOperator reference) {
    Random random = new Random(1);
    double[] out = new double[Strip.WIDTH];
    for (int round = 0; round < 120; round++) {
      double scale = Math.pow(10, round % 15 - 8);
      double centre = round % 2;
      double[] x =
          random.doubles(Strip.WIDTH).map(u -> centre + scale * (2 * u - 1)).toArray();
      x[round % 50] = SPECIAL[round % SPECIAL.length];
      int n = Strip.WIDTH - round % 7;
      kernel.run(x, out, n);
      for (int i = 0; i < n; i++) {
        double wanted = reference.applyAsDouble(x[i]);
        boolean exact = !Double.isFinite(wanted) || wanted == 0 || x[i] == 0;
        assertEquals(wanted, out[i], exact ? 0 : 3 * Math.ulp(wanted), "at " + x[i]);
      }
    }
  }

  @Test
  void zeroStaysZeroAndUnusedLanesDoNotCount() {
    for (int n : new int[] {5, Strip.WIDTH}) {
      double[] a = new double[Strip.WIDTH];
      double[] b = new double[Strip.WIDTH];
      double[] out = new double[Strip.WIDTH];
      Arrays.fill(a, n, a.length, Double.NaN);
      Arrays.fill(b, 2);
      a[1] = 3;
      b[2] = Double.POSITIVE_INFINITY;
      b[3] = 0;
      StripMath.times(a, b, out, n);
      assertEquals(6, StripMath.sum(out, n));
      StripMath.over(a, b, out, n);
      assertEquals(1.5, StripMath.sum(out, n));
      assertEquals(6, StripMath.dot(a, b, n));
      StripMath.dots(a, a, b, a, b, out, n);
      assertArrayEquals(new double[] {9, 6, 9, 6}, Arrays.copyOf(out, 4));
    }
  }
}
