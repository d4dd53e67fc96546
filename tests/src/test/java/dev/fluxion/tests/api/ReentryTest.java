package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fluxion.Differentiable;
import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tape across exceptions, threads and nested calls. */
class ReentryTest {
  static final class Inner {
    private Inner() {}

    @Differentiable
    static double iterate(double x, int steps, int failAt) throws IOException {
      double y = x;
      for (int i = 0; i < steps; i++) {
        if (i == failAt) {
          throw new IOException("step " + i);
        }
        y = Math.sin(y) * x + 0.5;
      }
      return y;
    }

    @Differentiable
    static double overrun(double[] x) {
      for (int i = 0; i <= x.length; i++) {
        x[i] *= x[i];
      }
      return x[0];
    }
  }

  static final class Outer {
    private Outer() {}

    @Differentiable
    static double withSlopes(double x) {
      double y = x;
      for (int i = 0; i < 20; i++) {
        y = Math.sin(y * x) + slope(i);
      }
      return y;
    }

    private static double slope(int i) {
      try {
        return ReentryTest_InnerGrad.iterate(0.1 * i, 50, i % 2 == 0 ? 30 : -1).dX();
      } catch (IOException e) {
        return 0.25;
      }
    }
  }

  @Test
  void aCheckedExceptionComesThroughAndTheNextCallIsRight() throws IOException {
    double before = ReentryTest_InnerGrad.iterate(0.7, 40, -1).dX();
    assertEquals(
        "step 90000",
        assertThrows(IOException.class, () -> ReentryTest_InnerGrad.iterate(0.3, 100_000, 90_000))
            .getMessage());
    assertThrows(IOException.class, () -> ReentryTest_InnerJvp.iterate(0.3, 1, 9, 5));
    assertEquals(before, ReentryTest_InnerGrad.iterate(0.7, 40, -1).dX());
  }

  @Test
  void anOverrunFailsAsTheOriginalDoes() {
    double[] plain = {2, 3};
    double[] differentiated = plain.clone();
    var expected = assertThrows(ArrayIndexOutOfBoundsException.class, () -> Inner.overrun(plain));
    var actual = assertThrows(
        ArrayIndexOutOfBoundsException.class, () -> ReentryTest_InnerGrad.overrun(differentiated));
    assertEquals(expected.getMessage(), actual.getMessage());
    assertArrayEquals(plain, differentiated);
  }

  @Test
  void aGradientMayBeTakenAndMayFailInsideAnother() {
    DerivativeCheck.of(new Original(
            Compilation.ofTests(), Outer.class.getName(), "withSlopes", Precision.DOUBLE))
        .at(Argument.active("x", 0.4));
  }

  @Test
  void manyThreadsGetWhatOneGets() {
    double[] points = IntStream.range(0, 2000).mapToDouble(i -> i / 4000.0).toArray();
    double[] alone =
        Arrays.stream(points).map(x -> ReentryTest_OuterGrad.withSlopes(x).dX()).toArray();
    double[] together = Arrays.stream(points)
        .parallel()
        .map(x -> ReentryTest_OuterGrad.withSlopes(x).dX())
        .toArray();
    assertArrayEquals(alone, together);
  }
}
