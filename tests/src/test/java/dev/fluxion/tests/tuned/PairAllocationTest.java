package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.fluxion.tests.harness.Compilation;
import java.lang.management.ManagementFactory;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gradient of an energy over all pairs of bodies takes memory only for each body. */
class PairAllocationTest {
  private static final int BODIES = 400;

  /** A small part of what one object or one tape entry for each pair would take. */
  private static final int BYTES_PER_BODY = 200;

  private static final String HELPERS = """
      record Vec3(double x, double y, double z) {
        static Vec3 at(double[] q, int i) { return new Vec3(q[i], q[i + 1], q[i + 2]); }
        Vec3 minus(Vec3 o) { return new Vec3(x - o.x, y - o.y, z - o.z); }
        double norm() { return Math.sqrt(x * x + y * y + z * z); }
      }
      static Vec3[] positions(double[] q) {
        Vec3[] all = new Vec3[q.length - 2];
        for (int i = 0; i < all.length; i++) all[i] = Vec3.at(q, i);
        return all;
      }
      static double potential(Vec3[] at, double[] mass) {
        double energy = 0;
        for (int i = 0; i < at.length; i++) {
          for (int j = i + 1; j < at.length; j++) energy -= mass[i] * mass[j] / at[i].minus(at[j]).norm();
        }
        return energy;
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"""
      double energy = 0;
      for (int i = 0; i < x.length - 2; i++) {
        for (int j = 0; j < i; j++) energy -= y[i] * y[j] / Vec3.at(x, i).minus(Vec3.at(x, j)).norm();
      }
      return energy;
      """, """
      return 0.5 * y[0] * y[0] + 6.7 * potential(positions(x), y) / x.length;
      """, """
      Vec3[] at = positions(x);
      return java.util.stream.IntStream.range(0, at.length)
          .mapToDouble(i -> java.util.stream.IntStream.range(0, i)
              .mapToDouble(j -> y[i] * y[j] / at[i].minus(at[j]).norm())
              .sum())
          .sum();
      """})
  void nothingIsAllocatedOrRecordedForAPair(String body) {
    Compilation compilation = Probe.checked(body, HELPERS);
    String source = compilation.generatedSource("ModelGrad");
    assertFalse(source.contains("tape.reserve"), source);

    Random random = new Random(1);
    double[] x = random.doubles(BODIES).toArray();
    double[] y = random.doubles(BODIES).toArray();
    // The first large call is the one that would grow a tape, and the JIT has yet to hide objects.
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    compilation.call("ModelGrad", "f", x, y);
    long bytes = threads.getCurrentThreadAllocatedBytes() - before;
    assertTrue(bytes < BODIES * BYTES_PER_BODY, bytes + " bytes");
  }
}
