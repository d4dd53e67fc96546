package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

import java.util.List;

/** Expressions of type int, and indices that are always in range. */
final class IntExpressions {
  private final Grammar g;

  IntExpressions(Grammar g) {
    this.g = g;
  }

  String any(Scope scope, int depth) {
    return g.dice.oneOf(
        option(2, () -> Integer.toString(g.dice.below(5))),
        option(
            8,
            scope.has(Kind.COUNTER, Access.READ),
            () -> g.pick(scope, Kind.COUNTER, Access.READ).name()),
        option(
            6,
            scope.has(Kind.INT, Access.READ),
            () -> g.pick(scope, Kind.INT, Access.READ).name()),
        option(
            4,
            scope.has(Kind.INT, Access.WRITE),
            () -> stepped(g.pick(scope, Kind.INT, Access.WRITE))),
        option(
            4,
            scope.has(Kind.LONG, Access.READ),
            () -> "((int) (" + g.pick(scope, Kind.LONG, Access.READ) + " % 7))"),
        option(4, scope.has(Kind.INDICES, Access.READ), () -> fromIndexArray(scope)),
        option(
            1,
            scope.allowsEffects(),
            () -> g.dice.pick("effects++", "tick(" + g.dice.between(1, 9) + ")")),
        option(
            3,
            scope.allowsEffects() && scope.has(Kind.RANDOM, Access.READ),
            () -> g.pick(scope, Kind.RANDOM, Access.READ) + ".nextInt(5)"),
        option(
            6,
            depth > 0,
            () -> "(" + any(scope, depth - 1)
                + g.dice.pick(" + ", " - ", " * ", " ^ ", " | ", " & ") + any(scope, 0) + ")"),
        option(
            2,
            depth > 0,
            () -> "(" + any(scope, depth - 1)
                + g.dice.pick(" / 2", " % 3", " << 1", " >> 1", " >>> 1") + ")"),
        option(
            2,
            depth > 0,
            () -> "((int) " + g.dice.pick("", "Math.round") + "(1.7 * " + g.reals.leaf(scope)
                + "))"));
  }

  /** From zero to below the length, which is at least two. */
  String index(Scope scope, int length) {
    List<Variable> fitting = scope.all(Kind.COUNTER, Access.READ).stream()
        .filter(counter -> counter.size() <= length)
        .toList();
    return g.dice.oneOf(
        option(6, () -> Integer.toString(g.dice.below(length))),
        option(16, !fitting.isEmpty(), () -> g.dice.pickRecent(fitting).name()),
        option(2, !fitting.isEmpty(), () -> (length - 1) + " - " + g.dice.pickRecent(fitting)),
        option(
            3,
            scope.has(Kind.COUNTER, Access.READ),
            () -> "(" + g.pick(scope, Kind.COUNTER, Access.READ) + " + " + g.dice.between(1, 3)
                + ") % " + length),
        option(
            4,
            length >= g.sizes.small() && scope.has(Kind.INDICES, Access.READ),
            () -> fromIndexArray(scope)),
        option(
            3,
            scope.has(Kind.INT, Access.WRITE),
            () -> stepped(g.pick(scope, Kind.INT, Access.WRITE)) + " & 1"),
        option(
            3,
            scope.has(Kind.INT, Access.READ),
            () -> "Math.floorMod(" + g.pick(scope, Kind.INT, Access.READ) + ", " + length + ")"),
        option(
            1,
            g.dice.percent(40),
            () -> "Math.floorMod(" + bare(any(scope, 1)) + ", " + length + ")"));
  }

  /** An index that has the same value however often it is evaluated within a statement. */
  String steadyIndex(Scope scope, int length) {
    return scope.has(Kind.COUNTER, Access.READ) && g.dice.percent(70)
        ? g.pick(scope, Kind.COUNTER, Access.READ) + " % " + length
        : Integer.toString(g.dice.below(length));
  }

  String fromIndexArray(Scope scope) {
    Variable indices = g.pick(scope, Kind.INDICES, Access.READ);
    return indices + "[" + index(scope, indices.size()) + "]";
  }

  private String stepped(Variable variable) {
    return g.dice.pick(
        variable + "++",
        variable + "++",
        "++" + variable,
        variable + "--",
        "--" + variable,
        "(" + variable + " += 2)");
  }
}
