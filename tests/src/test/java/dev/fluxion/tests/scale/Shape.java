package dev.fluxion.tests.scale;

import java.util.ArrayList;
import java.util.List;

/**
 * Programs that are large in one way each. All are {@code Model.f(double a, double b)}, smooth, and
 * sensitive to their early statements, so that a derivative lost between two split methods shows.
 */
enum Shape {
  STRAIGHT_LINE,
  DISTINCT_VARIABLES,
  LOOP_BODY,
  BRANCHES,
  LONG_EXPRESSION,
  CALL_CHAIN,
  DIAMOND_LADDER,
  RECORDS_AND_LAMBDAS,
  RECORD_CHAIN;

  /** The call graphs grow deeper with the scale. The bodies are repeated, as javac refuses longer ones. */
  String source(int scale) {
    String members = switch (this) {
      case STRAIGHT_LINE -> repeated(LongBodies.straightLine(5000), scale);
      case DISTINCT_VARIABLES -> repeated(LongBodies.distinctVariables(5000), scale);
      case LOOP_BODY -> repeated(LongBodies.loop(5000), scale);
      case BRANCHES -> repeated(LongBodies.branches(5000), scale);
      case LONG_EXPRESSION -> repeated(LongBodies.expression(1000), scale);
      case CALL_CHAIN -> entry("return link0(a, b);\n") + DeepCalls.chain(200 * scale);
      case DIAMOND_LADDER -> entry("return rung0(a, b, 0);\n") + DeepCalls.ladder(60 * scale);
      case RECORDS_AND_LAMBDAS ->
        repeated(ManyObjects.body(300), scale) + ManyObjects.POINT + ManyObjects.REPEAT;
      case RECORD_CHAIN ->
        entry("return link0(new Point(a, b)).a();\n")
            + ManyObjects.chain(200 * scale)
            + ManyObjects.POINT;
    };
    return "import dev.fluxion.Differentiable;\n\nclass Model {\n" + members + "}\n";
  }

  private static String repeated(String body, int copies) {
    if (copies == 1) {
      return entry(body);
    }
    StringBuilder parts = new StringBuilder();
    List<String> calls = new ArrayList<>();
    for (int i = 0; i < copies; i++) {
      parts.append("static double part" + i + "(double a, double b) {\n" + body + "}\n");
      calls.add("part" + i + "(a, b)");
    }
    return entry("return " + String.join(" + ", calls) + ";\n") + parts;
  }

  private static String entry(String body) {
    return "@Differentiable\nstatic double f(double a, double b) {\n" + body + "}\n";
  }
}
