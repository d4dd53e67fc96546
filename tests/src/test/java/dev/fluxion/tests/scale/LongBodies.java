package dev.fluxion.tests.scale;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Bodies over {@code a} and {@code b}. A statement may average 13 bytes, or javac's 64 KiB is passed. */
final class LongBodies {
  /** A slow pendulum with a running sum: it neither forgets its start nor turns chaotic. */
  private static final List<String> PENDULUM =
      List.of("a += h * b;", "t = Math.sin(a);", "b -= h * t;", "s += a * t;", "s -= h * b;");

  private static final String PENDULUM_START = "double h = 0.002, s = 0, t = 0;\n";
  private static final String PENDULUM_END = "return h * s + a * b;\n";
  private static final int STATEMENTS_PER_BRANCH = 25;
  private static final int TERMS_PER_LINE = 100;

  private LongBodies() {}

  static String straightLine(int statements) {
    return PENDULUM_START + pendulum(statements) + PENDULUM_END;
  }

  static String loop(int statements) {
    return PENDULUM_START + "for (int i = 0; i < 3; i++) {\n" + pendulum(statements) + "}\n"
        + PENDULUM_END;
  }

  /** A negative {@code b} never returns early; from a positive one, the larger it is the sooner. */
  static String branches(int statements) {
    String branch = "if (b > 0) {\n" + pendulum(10) + "if (a > 1) return h * s * b;\n} else {\n"
        + pendulum(10) + "t *= a;\ns += t;\n}\n";
    return PENDULUM_START + branch.repeat(statements / STATEMENTS_PER_BRANCH) + PENDULUM_END;
  }

  /** No two variables hold the same expression, and all are live when the last is declared. */
  static String distinctVariables(int variables) {
    List<String> values = List.of("a += b", "a + b", "a * b");
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < variables; i++) {
      body.append("double v" + i + " = " + values.get(i % values.size()) + ";\n");
    }
    body.append("b = 0;\n");
    for (int first = 0; first < variables; first += TERMS_PER_LINE) {
      body.append(IntStream.iterate(first, i -> i + 2)
          .limit(TERMS_PER_LINE / 2)
          .mapToObj(i -> "v" + i + " * v" + (i + 1))
          .collect(Collectors.joining(" + ", "b += ", ";\n")));
    }
    return body + "return b;\n";
  }

  static String expression(int terms) {
    List<String> forms =
        List.of("Math.sin(a * #) * b", "a * b / #", "Math.cos(b + #) * a", "a / (# + b * b)");
    return IntStream.range(0, terms)
        .mapToObj(i -> forms.get(i % forms.size()).replace("#", Double.toString(1 + i / 1024.0)))
        .collect(Collectors.joining("\n+ ", "return ", ";\n"));
  }

  private static String pendulum(int statements) {
    return (String.join("\n", PENDULUM) + "\n").repeat(statements / PENDULUM.size());
  }
}
