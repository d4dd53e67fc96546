package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;

/** Boolean expressions, whose operands may have effects. */
final class Conditions {
  private final Grammar g;

  Conditions(Grammar g) {
    this.g = g;
  }

  String any(Scope scope, int depth) {
    return g.dice.oneOf(
        option(
            8,
            () -> "(" + g.reals.any(scope, depth) + g.dice.pick(" < ", " > ", " <= ", " >= ")
                + threshold(scope) + ")"),
        option(
            2,
            scope.has(Kind.REAL, Access.WRITE),
            () -> "(" + g.assignments.nested(scope, 0) + " > " + threshold(scope) + ")"),
        option(
            scope.trips() > 1 ? 6 : 1,
            () -> "(" + g.ints.any(scope, depth)
                + g.dice.pick(" % 2 == 0", " % 3 != 1", " < 2", " == 1") + ")"),
        option(
            4,
            scope.has(Kind.FLAG, Access.READ),
            () -> g.dice.pick("", "!") + g.pick(scope, Kind.FLAG, Access.READ)),
        option(
            2,
            depth > 0 && scope.has(Kind.FLAG, Access.WRITE),
            () -> "(" + g.pick(scope, Kind.FLAG, Access.WRITE) + g.dice.pick(" = ", " ^= ")
                + any(scope, 0) + ")"),
        option(
            6,
            depth > 0,
            () -> "(" + any(scope, depth - 1)
                + g.dice.pick(" && ", " || ", " && ", " || ", " & ", " ^ ") + any(scope, depth - 1)
                + ")"),
        option(3, g.objectStatements.canTest(scope), () -> g.objectStatements.test(scope)),
        option(1, depth > 0, () -> "!" + any(scope, depth - 1)));
  }

  private Real threshold(Scope scope) {
    return g.dice.percent(50)
        ? g.reals.leaf(scope)
        : new Real(g.dice.pick("0.13", "0.37", "-0.21"), 1);
  }
}
