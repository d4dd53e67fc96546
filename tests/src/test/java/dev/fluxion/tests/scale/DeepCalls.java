package dev.fluxion.tests.scale;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Methods that make a deep call graph. */
final class DeepCalls {
  /** Works before and after the call, so that every frame has something to remember. */
  private static final String LINK = """
      static double linkTHIS(double a, double b) {
        return linkNEXT(a + 0.002 * Math.sin(b), b) * (1 + 0.001 * Math.cos(a));
      }
      """;

  /** The graph doubles its paths at each level, but a run takes both sides of only three diamonds. */
  private static final String DIAMOND = """
      static double rungTHIS(double a, double b, int level) {
        if (level == 0 || level == 25 || level == 50) {
          return 0.5 * (leftTHIS(a, b, level) + rightTHIS(a, b, level));
        }
        return level % 3 == 0 ? leftTHIS(a, b, level) : rightTHIS(a, b, level);
      }
      static double leftTHIS(double a, double b, int level) {
        return rungNEXT(a + 0.01 * Math.sin(b), b, level + 1) + 0.01 * a * b;
      }
      static double rightTHIS(double a, double b, int level) {
        return rungNEXT(a, b - 0.01 * Math.sin(a), level + 1) * (1 + 0.001 * Math.cos(b));
      }
      """;

  private DeepCalls() {}

  static String chain(int depth) {
    return levels(LINK, depth) + "static double link" + depth
        + "(double a, double b) { return a * b; }\n";
  }

  static String ladder(int depth) {
    return levels(DIAMOND, depth) + "static double rung" + depth
        + "(double a, double b, int level) { return a * b; }\n";
  }

  static String levels(String template, int depth) {
    return IntStream.range(0, depth)
        .mapToObj(i ->
            template.replace("THIS", Integer.toString(i)).replace("NEXT", Integer.toString(i + 1)))
        .collect(Collectors.joining());
  }
}
