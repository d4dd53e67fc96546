package dev.fluxion.tests.tuned;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Objects are taken apart only while nothing can tell: not by identity, by a null, by a cast or
 * after a catch. These programs mix steps that allow it with steps that just do not.
 */
class EscapeNearMissTest {
  private static final int PROGRAMS = Integer.getInteger("escape.programs", 100);

  private static final List<String> STARTS = List.of(
      "new Vec(x[0], y[0])",
      "new Vec(x[0], y[0])",
      "Vec.UNIT",
      "kept[0]",
      "x[0] > 0 ? Vec.UNIT : b");

  private static final List<String> STEPS = List.of(
      "a = a.plus(new Vec(v, y[i]));",
      "a = a.plus(b);",
      "if (v > 0) a = new Vec(a.y(), v);",
      "if (i == 2) a = b;",
      "{ Vec t = a; a = b; b = t; }",
      "b = b.plus(kept[i % 2]);",
      "for (int j = 0; j < i; j++) a = a.plus(new Vec(x[j], v));",
      "while (a.x() > 0.3) a = new Vec(a.x() - 0.4, a.y() * v);",
      "a = positive(a, v);",
      "{ Vec t = v > 0 ? new Vec(v, a.x()) : null; if (t != null) a = t; }",
      "{ Vec t = i != 3 ? new Vec(v, 1) : null; try { sum += t.x(); } catch (NullPointerException e) { sum *= v; } }",
      "{ Object o = i % 2 == 0 ? a : cell; if (o instanceof Vec t) sum += t.y(); }",
      "{ Object o = i > 0 ? a : null; if (o instanceof Vec t) sum += t.y(); }",
      "try { sum += ((Vec) (Object) cell).x(); } catch (ClassCastException e) { sum += v; }",
      "if (a == b) sum += v;",
      "if (a == Vec.UNIT) sum += v;",
      "if (kept[0] == kept[1]) sum += v;",
      "kept[i % 2] = a;",
      "{ Vec t = v > 0 ? a.plus(b) : b; kept[0] = t; kept[1] = t; sum += t.x(); }",
      "sum += a.x() * b.y();",
      "cell.value += v * a.x();",
      "if (v < 0) cell.value = other.value * v;",
      "other.value += Math.sin(cell.value);",
      "if (i == 1) cell.next = other;",
      "if (cell.next != null) cell.next.value *= v;",
      "if (i == 2) other = cell;",
      "{ Cell t = new Cell(); t.next = cell; t.next.value += v; sum += t.value; }",
      "{ Cell t = new Cell(); t.next = t; t.next.value = v; sum += t.value; }",
      "{ cell.at = a; sum += cell.at.y(); }",
      "try { cell.value += v; check(v); cell.value *= v; } catch (IllegalStateException e) { sum += cell.value; }",
      "try { pair[0] += v; check(v); pair[1] *= v; } catch (IllegalStateException e) { sum += pair[0]; }",
      "pair[0] += v * pair[1];",
      "pair[i % 2] = v;",
      "repeat(2, () -> pair[1] += Math.sin(v * pair[0]));",
      "synchronized (cell) { cell.value -= v; }");

  private static final List<String> ENDS = List.of(
      "",
      "",
      "cell.next = other; cell.next.value += sum;",
      "kept[1] = a;",
      "kept[1] = a; if (kept[1] == Vec.UNIT) sum *= 2;",
      "kept[0] = a; kept[1] = b; if (kept[0] == kept[1]) sum *= 2;");

  private static final String HELPERS = """
      record Vec(double x, double y) {
        static final Vec UNIT = new Vec(1, 0);
        Vec plus(Vec o) { return new Vec(0.5 * (x + o.x), 0.5 * (y + o.y)); }
      }
      static class Cell { double value = 0.5; Cell next; Vec at; }
      static Vec positive(Vec a, double v) {
        if (a.x() > 0) return a;
        for (int k = 0; k < 2; k++) if (v > k - 0.5) return new Vec(v, a.x());
        return new Vec(-a.x(), v);
      }
      static void check(double v) { if (v < 0) throw new IllegalStateException(); }
      static void repeat(int times, Runnable step) { for (int k = 0; k < times; k++) step.run(); }
      """;

  private static final String TEMPLATE = """
      Vec[] kept = {new Vec(x[1], y[1]), new Vec(y[2], 1)};
      Vec b = new Vec(y[3], x[3]);
      Vec a = %s;
      Cell cell = new Cell();
      Cell other = new Cell();
      double[] pair = {x[2], y[2]};
      double sum = Math.exp(x[4]);
      for (int i = 0; i < x.length - 5; i++) {
        double v = x[i];
        %s
        %s
        %s
        %s
      }
      %s
      return sum + a.x() * b.y() + cell.value * other.value + pair[0] * pair[1]
          + kept[%s].y();
      """;

  @TestFactory
  Stream<DynamicTest> derivativesAreRight() {
    return Variations.of(
        PROGRAMS,
        TEMPLATE,
        List.of(STARTS, STEPS, STEPS, STEPS, STEPS, ENDS, List.of("1", "x.length % 2")),
        HELPERS,
        5,
        19);
  }
}
