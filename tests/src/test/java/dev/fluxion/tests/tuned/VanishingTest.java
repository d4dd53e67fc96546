package dev.fluxion.tests.tuned;

import static dev.fluxion.tests.tuned.Probe.matches;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Objects that go nowhere leave no trace in the generated code. */
class VanishingTest {
  private static final String VEC = """
      record Vec(double x, double y) {
        static final Vec ZERO = new Vec(0, 0);
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y); }
        Vec times(double k) { return new Vec(k * x, k * y); }
        double norm() { return Math.sqrt(x * x + y * y); }
        Vec clipped(double most) {
          if (norm() <= most) return this;
          if (x < 0) return new Vec(-most, 0);
          return times(most / norm());
        }
      }
      """;

  private static final String SIMPSON = """
      static double simpson(java.util.function.DoubleUnaryOperator g, double a, double b, int n) {
        double h = (b - a) / n;
        double sum = 0;
        for (int i = 0; i < n; i++) {
          double t = a + i * h;
          sum += g.applyAsDouble(t) + 4 * g.applyAsDouble(t + h / 2) + g.applyAsDouble(t + h);
        }
        return sum * h / 6;
      }
      """;

  @Test
  void recordsInAnExpression() {
    assertVanishes("return new Vec(x[0], y[0]).plus(new Vec(x[1], 2).times(y[1])).norm();", VEC);
  }

  @Test
  void recordThatALoopCarries() {
    String reverse = assertVanishes("""
        Vec total = Vec.ZERO;
        for (int i = 0; i < x.length; i++) {
          for (int j = 0; j < i; j++) {
            if (j != 2) total = total.plus(new Vec(x[i], y[j]).times(x[j]));
          }
        }
        return total.norm();
        """, VEC);
    assertFalse(reverse.contains("NullPointerException"), reverse);
  }

  @Test
  void recordFromEarlyReturns() {
    String reverse = assertVanishes("""
        double sum = 0;
        for (int i = 0; i < x.length; i++) sum += new Vec(x[i], y[i]).clipped(0.9).x() * y[i];
        return sum;
        """, VEC);
    assertFalse(reverse.contains("NullPointerException"), reverse);
  }

  @Test
  void recordOfRecordsThatALoopCarries() {
    assertVanishes("""
        Body body = new Body(new Vec(x[0], x[1]), new Vec(y[0], y[1]));
        while (body.at().norm() < 3) {
          body = new Body(body.at().plus(body.speed()), body.speed().plus(body.at().times(0.2)));
        }
        return body.at().x();
        """, VEC + "record Body(Vec at, Vec speed) {}");
  }

  @Test
  void mutableObjectsThatHoldEachOther() {
    assertVanishes("""
        Moments moments = new Moments();
        for (double v : x) if (v > -0.5) moments.feed.add(v * y[0]);
        return moments.squares / moments.count;
        """, """
        static class Moments {
          double squares;
          int count;
          final Feed feed = new Feed();
          class Feed { void add(double v) { squares += v * v; count++; } }
        }
        """);
  }

  @Test
  void boxesThroughGenericCode() {
    assertVanishes("""
        Double total = 0.0;
        for (double v : x) total = twice(t -> Math.sin(t + v), total) + y[0];
        return total;
        """, """
        static <T> T twice(java.util.function.UnaryOperator<T> f, T t) { return f.apply(f.apply(t)); }
        """);
  }

  @Test
  void ruleOverALambdaIsAFusedSum() {
    String reverse =
        assertVanishes("return simpson(t -> Math.exp(-x[0] * t) * y[1], 0, x[1], 8);", SIMPSON);
    assertFalse(reverse.contains("Tape"), reverse);
  }

  @Test
  void streamIsTheLoopThatOneWouldWrite() {
    String loop = Probe.reverseOf("""
        double sum = 0;
        for (int i = 0; i < x.length; i++) sum += Math.sin(x[i] * y[i]);
        return sum;
        """);
    String stream = assertVanishes("""
        return java.util.stream.IntStream.range(0, x.length)
            .mapToDouble(i -> Math.sin(x[i] * y[i]))
            .sum();
        """, "");
    assertEquals(loop, stream);
  }

  @Test
  void streamGetsTheKernels() {
    String reverse = assertVanishes("""
        return Math.sin(java.util.stream.IntStream.range(0, x.length)
            .mapToDouble(i -> x[i] * y[i])
            .sum());
        """, "");
    assertTrue(reverse.contains("Kernels.axpy"), reverse);
  }

  @Test
  void streamWithSeveralStagesAndAnOptionalResult() {
    assertVanishes("""
        return java.util.Arrays.stream(x)
            .filter(v -> v > -0.5)
            .flatMap(v -> java.util.Arrays.stream(y).map(w -> v * w))
            .mapToObj(v -> new Vec(v, y[0]))
            .mapToDouble(Vec::norm)
            .average()
            .orElse(0) + java.util.Arrays.stream(y).max().getAsDouble();
        """, VEC);
  }

  @Test
  void recordIsMadeOnlyWhereItIsStored() {
    String reverse = Probe.reverseOf("""
        Vec[] forces = new Vec[x.length];
        for (int i = 0; i < x.length; i++) {
          Vec force = Vec.ZERO;
          for (int j = 0; j < y.length; j++) force = force.plus(new Vec(x[i], y[j]).times(y[j]));
          forces[i] = force;
        }
        return forces[1].norm() * forces[3].x();
        """, VEC);
    assertEquals(List.of("new Model.Vec("), matches("new Model\\.Vec\\(", reverse), reverse);
  }

  private static String assertVanishes(String body, String helpers) {
    String reverse = Probe.reverseOf(body, helpers);
    assertEquals(
        List.of(), matches("class (?!ModelGrad|FGradient|FPullback)\\w+", reverse), reverse);
    String sweeps =
        matches("(?s)private static FGradient fSweeps\\(.*?\n  }\n", reverse).get(0);
    assertEquals(
        List.of("new FGradient"), matches("new (?!\\w+Exception)[\\w.]+", sweeps), reverse);
    assertFalse(sweeps.contains("Forward("), reverse);
    return reverse;
  }
}
