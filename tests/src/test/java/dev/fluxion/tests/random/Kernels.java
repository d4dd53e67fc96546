package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

/** The simple loops that get SIMD kernels. Operands are chosen freely, so they are often one array. */
final class Kernels {
  private final Grammar g;

  Kernels(Grammar g) {
    this.g = g;
  }

  String any(Scope scope) {
    int length = g.dice.percent(80) ? g.sizes.large() : g.sizes.small();
    String setUp = scope.has(Kind.VECTOR, Access.WRITE, length) && g.dice.percent(70)
        ? ""
        : g.declarations.vector(scope, length);
    return lines(
        setUp,
        g.dice.oneOf(
            option(4, () -> reduction(scope, length)),
            option(4, () -> axpy(scope, length)),
            option(4, () -> elementwise(scope, length)),
            option(2, () -> stencil(scope, length)),
            option(
                4,
                scope.has(Kind.MATRIX, Access.READ, length),
                () -> matrixTimesVector(scope, length))));
  }

  private String reduction(Scope scope, int length) {
    Span span = span(scope, length);
    String x = span.read();
    String y = span.read();
    String term = g.dice.pick(
        x + " * " + y,
        x + " * " + y,
        x,
        x + " * " + x,
        "(" + x + " - " + y + ") * (" + x + " - " + y + ")",
        "Math.exp(" + x + " - " + factor(scope) + ")",
        factor(scope) + " * " + x + " * " + y);
    Variable sum = scope.declare(g.variable(Kind.ACCUMULATOR, 0, Access.WRITE));
    return lines(
        sum.declaration() + " = 0;",
        span.header() + " " + sum + g.dice.pick(" += ", " += ", " -= ") + term + ";");
  }

  /** With a factor of at most a half, even an overlapping axpy at most doubles the bound. */
  private String axpy(Scope scope, int length) {
    Span span = span(scope, length);
    Variable y = g.pick(scope, Kind.VECTOR, Access.WRITE, length);
    String update = span.header() + " " + span.at(y) + g.dice.pick(" += ", " -= ") + "0.25 * "
        + factor(scope) + " * " + span.read() + ";";
    Variable j = g.variable(Kind.COUNTER, length, Access.READ);
    return lines(update, Loops.upTo(j, y + ".length") + " " + y + "[" + j + "] *= 0.5;");
  }

  private String elementwise(Scope scope, int length) {
    Span span = span(scope, length);
    String x = span.read();
    String y = span.read();
    String operation = g.dice.pick(
        " = 0.5 * " + x + " * " + y,
        " = 0.5 * (" + x + " - " + y + ")",
        " = 0.5 * " + factor(scope) + " * " + x,
        " = " + x,
        " *= 0.5 * " + x,
        " = " + x + " / (3 + " + y + ")",
        " = 0.25 * Math.exp(" + x + ")",
        " = Math.tanh(" + x + " + " + y + ")");
    return span.header() + " " + span.at(g.pick(scope, Kind.VECTOR, Access.WRITE, length))
        + operation + ";";
  }

  private String stencil(Scope scope, int length) {
    Variable to = g.pick(scope, Kind.VECTOR, Access.WRITE, length);
    Variable from = g.dice.pick(scope.all(Kind.VECTOR, Access.READ, length));
    String formula = g.dice.pick(
        "@[#] + 0.2 * (@[# - 1] - 2 * @[#] + @[# + 1])", "0.25 * @[#] * (@[# + 1] - @[# - 1])");
    return ("for (int # = 1; # < @.length - 1; #++) " + to + "[#] = " + formula + ";")
        .replace("@", from.name())
        .replace("#", g.name("i"));
  }

  private String matrixTimesVector(Scope scope, int length) {
    Variable matrix = g.pick(scope, Kind.MATRIX, Access.READ, length);
    Variable x = g.pick(scope, Kind.VECTOR, Access.READ, length);
    Variable y = g.pick(scope, Kind.VECTOR, Access.WRITE, length);
    Variable i = g.variable(Kind.COUNTER, g.sizes.rows(), Access.READ);
    Variable j = g.variable(Kind.COUNTER, length, Access.READ);
    String dot = g.name("dot");
    return block(
        Loops.upTo(i, matrix + ".length"),
        lines(
            "double " + dot + " = 0;",
            Loops.upTo(j, x + ".length") + " " + dot + " += " + matrix + "[" + i + "][" + j + "] * "
                + x + "[" + j + "];",
            y + "[" + i + " % " + length + "] = Math.atan(" + dot + ");"));
  }

  /** Usually invariant; but an element may belong to the array being written, which must not be hoisted. */
  private Real factor(Scope scope) {
    return g.reals.leaf(scope.frozen());
  }

  private Span span(Scope scope, int length) {
    return new Span(
        scope, length, g.dice.percent(35) ? g.dice.between(1, Math.min(3, length - 1)) : 0);
  }

  /** A loop that stops short by the slack, so that operands can be shifted against one another. */
  private final class Span {
    private final Scope scope;
    private final int length;
    private final int slack;
    private final Variable counter;

    Span(Scope scope, int length, int slack) {
      this.scope = scope;
      this.length = length;
      this.slack = slack;
      counter = g.variable(Kind.COUNTER, length - slack, Access.READ);
    }

    String header() {
      return Loops.upTo(counter, g.loops.bound(scope, length) + (slack == 0 ? "" : " - " + slack));
    }

    String at(Variable vector) {
      int offset = g.dice.between(0, slack);
      return vector + "[" + counter + (offset == 0 ? "" : " + " + offset) + "]";
    }

    String read() {
      return at(g.dice.pick(scope.all(Kind.VECTOR, Access.READ, length)));
    }
  }
}
