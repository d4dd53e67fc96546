package dev.fluxion.tests.gpu;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.standin.Counter;
import dev.fluxion.standin.OnGpu;
import dev.fluxion.standin.OnStandIn;
import dev.fluxion.standin.StandIn;
import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.Tensor;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The generated kernels of formulas that take each of the CUDA writer's paths, against the CPU's. */
@OnGpu
final class GeneratedKernelsTest {
  private static final Map<String, String> FORMULAS = Map.of(
      // A tape that outgrows its first scratch, shared parameters, and a team of several blocks.
      "paths", """
      int steps = n[0];
      return Tensor.compute(n[1], path -> {
        double level = x.get(0), total = 0;
        for (int step = 0; step < steps; step++) {
          level *= Math.exp(x.get(1) * w.get(step % w.size(0)) * noise(path * 1000L + step));
          if (level > 3) break;
          total += level;
        }
        return Math.max(total / steps - x.get(2), 0);
      }).mean();""",
      "indexed", """
      return Tensor.compute(n.length, x.size(1), (i, j) -> Math.sin(x.get(n[i], j)) * w.get(60 / (n[i] + 20)));""",
      // Several totals of several kinds, which start from something.
      "totals", """
      return Tensor.compute(x.size(0), i -> {
        double sum = w.get(0), most = 0.5, least = 9;
        long odd = 7;
        boolean any = false;
        for (int k = x.size(1) - 1; k >= 0; k -= 2) {
          double term = x.get(i, k);
          sum -= term * w.get(1);
          most = Math.max(most, term);
          if (term < least) least = term;
          odd += term > 0 ? k : 0;
          any |= term > 0.999;
        }
        return sum * most + least * (any ? odd % 5 : -1);
      });""",
      // A failure, or a want of scratch, in one thread of a team.
      "lookedUp", """
      return Tensor.compute(x.size(0), i -> Math.tanh(Reduce.sum(n.length, k -> x.get(i, n[k]) * w.get(0))));""",
      "arrays", """
      return Tensor.compute(x.size(0), i -> {
        double[] row = new double[x.size(1)];
        for (int k = 0; k < row.length; k++) row[k] = x.get(i, k) * w.get(0);
        double[] sorted = row.clone();
        java.util.Arrays.sort(sorted);
        System.arraycopy(sorted, 0, sorted, 1, 3);
        java.util.Arrays.fill(row, 1, 3, w.get(1));
        double[][] grid = new double[2][n[0]];
        double[] weights = {0.5, w.get(1), 2};
        for (int k = 0; k < row.length; k++) grid[k % 2][k % n[0]] += row[k] * sorted[k] * weights[k % 3];
        double[] tail = java.util.Arrays.copyOfRange(grid[i % 2], 1, n[0] + 2);
        return tail[0] * grid[0][n[1]] + tail[n[0]];
      });""",
      // Values that change places, arrays that are carried, and a loop of unknown length.
      "iterated", """
      return Tensor.compute(x.size(0), größe -> {
        double a = x.get(größe), b = w.get(0);
        double[] state = {a, b};
        for (int k = 0; k < größe % 5; k++) {
          double old = a;
          a = b;
          b = old;
          state = new double[] {state[1] * a, Math.sin(state[0])};
        }
        double root = 2;
        while (Math.abs(root * root - 2 - state[0]) > 1e-13) root = (root + (2 + state[0]) / root) / 2;
        return root * b;
      });""",
      "greatest", """
      return Tensor.compute(x.size(0), i -> w.get(0) * Reduce.max(x.size(1), k -> Math.sin(x.get(i, k))));""");

  private static final Map<Boolean, Compilation> COMPILED = new HashMap<>();

  private static Compilation compiled(boolean optimise) {
    StringBuilder source = new StringBuilder("""
        import dev.fluxion.Differentiable;
        import dev.fluxion.tensor.Reduce;
        import dev.fluxion.tensor.Tensor;

        class Model {
          static double noise(long counter) {
            long bits = counter * 0x9E3779B97F4A7C15L;
            return ((bits ^ bits >>> 31) * 0xBF58476D1CE4E5B9L >> 11) * 0x1p-52;
          }
        """);
    new TreeMap<>(FORMULAS)
        .forEach((name, body) ->
            source.append("@Differentiable static Tensor %s(Tensor x, Tensor w, int[] n) {\n%s\n}\n"
                .formatted(name, body)));
    return COMPILED.computeIfAbsent(
        optimise, on -> Javac.withFluxion().optimize(on).compile(source + "}").requireClean());
  }

  @Test
  void agreeWithTheCpuAndLeaveNothingBehind() {
    long live = Device.cuda().liveBytes();
    compareAll(compiled(true));
    assertTrue(Device.cuda().liveBytes() <= live);
  }

  @Test
  void theFirstOfEqualTermsWinsWhicheverThreadHasIt() {
    Tensor x =
        Tensor.compute(2, 20_001, (i, k) -> i == 0 && k % 4_099 == 4_000 ? 1 : i == 0 ? 0 : -0.5);
    BothDevices.assertAlike(compiled(true), "greatest", x, random(1));
  }

  @Tag("slow")
  @Test
  void agreeWithTheCpuWithoutOptimisations() {
    compareAll(compiled(false));
  }

  private static void compareAll(Compilation compiled) {
    Tensor market = Tensor.of(new double[] {1, 0.3, 0.9}, 3);
    BothDevices.assertAlike(compiled, "paths", market, random(7), 50, 5_000);
    BothDevices.assertAlike(compiled, "indexed", random(9, 70), random(4), 8, 0, 3, 3);
    BothDevices.assertAlike(
        compiled, "indexed", random(9, 3).toFloats(), random(4).toFloats(), 8, 0, 3, 3);
    for (int[] shape : new int[][] {{2, 20_001}, {300, 41}}) {
      BothDevices.assertAlike(compiled, "totals", random(shape), random(2));
      BothDevices.assertAlike(compiled, "greatest", random(shape), random(1));
    }
    BothDevices.assertAlike(
        compiled,
        "lookedUp",
        random(3, 40),
        random(1),
        new Random(1).ints(700, 0, 40).toArray());
    BothDevices.assertAlike(compiled, "arrays", random(300, 37), random(2), 4, 3);
    BothDevices.assertAlike(compiled, "iterated", random(300), random(1));
  }

  @Test
  void throwWhatTheCpuThrows() {
    int[] oneBad = new int[9_000];
    oneBad[8_765] = 40;
    assertThrowsAlike(
        IndexOutOfBoundsException.class, "lookedUp", random(1, 40), random(1), oneBad);
    assertThrowsAlike(IndexOutOfBoundsException.class, "indexed", random(9, 70), random(4), 1, -1);
    assertThrowsAlike(IndexOutOfBoundsException.class, "indexed", random(9, 70), random(2, 2), 1);
    assertThrowsAlike(IndexOutOfBoundsException.class, "totals", random(300, 41), random(1));
    assertThrowsAlike(IndexOutOfBoundsException.class, "arrays", random(3, 37), random(2), 4, 4);
    assertThrowsAlike(IndexOutOfBoundsException.class, "arrays", random(3, 3), random(2), 4, 3);
    assertThrowsAlike(NegativeArraySizeException.class, "arrays", random(3, 37), random(2), -1, 0);
    assertThrowsAlike(ArithmeticException.class, "arrays", random(3, 37), random(2), 0, 0);
    BothDevices.assertAlike(compiled(true), "lookedUp", random(1, 40), random(1), new int[9_000]);
  }

  @Test
  void whatCannotRunThereNeverMovesToTheCpu() {
    Compilation compiled = Javac.withFluxion().compile("""
        import dev.fluxion.Differentiable;
        import dev.fluxion.tensor.Tensor;

        class Model {
          static int calls;

          @Differentiable static Tensor typed(Tensor x) { return Tensor.compute(2, i -> x.get(i) * Character.getType(i)); }
          @Differentiable static Tensor counted(Tensor x) { return Tensor.compute(2, i -> x.get(i) * ++calls); }
        }
        """);
    Map.of("typedValue", "Character.getType(int)", "countedValue", "field")
        .forEach((method, reason) -> assertRefused(
            UnsupportedOperationException.class,
            reason,
            () -> compiled.call("ModelGrad", method, random(2).to(Device.cuda()))));
  }

  @Test
  @OnStandIn
  void aGradientCopiesNothingUntilItIsRead() {
    Tensor market = Tensor.of(new double[] {1, 0.3, 0.9}, 3).to(Device.cuda());
    Tensor scales = random(7).to(Device.cuda());
    long uploads = StandIn.count(Counter.UPLOADS);
    long downloads = StandIn.count(Counter.DOWNLOADS);
    Result gradient =
        compiled(true).call("ModelGrad", "paths", market, scales, new int[] {50, 5_000});
    assertEquals(uploads, StandIn.count(Counter.UPLOADS));
    assertEquals(downloads, StandIn.count(Counter.DOWNLOADS));
    Tensor greeks = (Tensor) gradient.get("dX");
    assertEquals(
        3 * Double.BYTES,
        StandIn.count(
            Counter.DOWNLOADED_BYTES, () -> assertTrue(greeks.get(0) > 0 && greeks.get(2) < 0)));
  }

  @Test
  @OnStandIn
  void theHostDoesNotWaitForAKernelWhoseIndicesItHasChecked() {
    Tensor x = random(300, 41).to(Device.cuda());
    Tensor w = random(2).to(Device.cuda());
    assertEquals(
        0,
        StandIn.count(
            Counter.WAITS,
            () -> compiled(true).call("ModelGrad", "greatestValue", x, w, new int[1])));
  }

  private static void assertThrowsAlike(
      Class<? extends Exception> type, String method, Tensor x, Tensor w, int... n) {
    List<String> messages = Stream.of(Device.cpu(), Device.cuda())
        .map(device -> assertThrows(
                type,
                () -> compiled(true)
                    .call("ModelGrad", method + "Value", x.to(device), w.to(device), n))
            .toString())
        .toList();
    assertEquals(messages.get(0), messages.get(1));
  }

  private static Tensor random(int... shape) {
    return Tensor.randomUniform(shape.length, shape).multiply(2).subtract(1);
  }
}
