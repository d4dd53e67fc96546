package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

/** Floating-point expressions. */
final class RealExpressions {
  private final Grammar g;

  RealExpressions(Grammar g) {
    this.g = g;
  }

  /** An expression that may be stored as it is. */
  String storable(Scope scope) {
    return bare(within(Real.LIMIT, scope, g.dice.between(1, 2)));
  }

  Real within(double limit, Scope scope, int depth) {
    Real real = any(scope, depth);
    if (real.bound() > limit && g.dice.percent(real.bound() > 2 * limit ? 50 : 15)) {
      real = new Real("Math." + g.dice.pick("sin", "tanh") + "(" + bare(real.scaledTo(4)) + ")", 1);
    }
    return real.scaledTo(limit);
  }

  /** From 1 to 5, so that it can be a divisor or go into a logarithm. */
  Real positive(Scope scope, int depth) {
    return new Real("3.0", 3).plus(within(2, scope, depth));
  }

  Real any(Scope scope, int depth) {
    if (depth <= 0) {
      return leaf(scope);
    }
    int below = depth - 1;
    return g.dice.oneOf(
        option(4, () -> leaf(scope)),
        option(6, () -> any(scope, below).plus(any(scope, below))),
        option(3, () -> any(scope, below).minus(leaf(scope))),
        option(10, () -> leaf(scope).times(any(scope, below))),
        option(
            2,
            () ->
                new Real("(" + within(2, scope, below) + " / " + positive(scope, below) + ")", 2)),
        option(
            1, () -> new Real("(" + g.dice.pick("-", "-", "+") + within(4, scope, below) + ")", 4)),
        option(6, () -> g.math.smooth(scope, below)),
        option(2, () -> g.math.piecewise(scope, below)),
        option(5, g.streams.arePossible(scope), () -> g.streams.number(scope)),
        option(2, () -> conditional(scope, below)),
        option(1, g.dice.percent(50), () -> g.branches.switchExpression(scope)),
        option(
            3,
            scope.has(Kind.REAL, Access.WRITE) || scope.has(Kind.VECTOR, Access.WRITE),
            () -> g.assignments.nested(scope, below)),
        option(
            2,
            g.helpers.canCall(scope, Returns.REAL),
            () -> new Real(g.helpers.call(scope, Returns.REAL), Real.LIMIT)));
  }

  Real leaf(Scope scope) {
    return g.dice.oneOf(
        option(1, this::literal),
        option(
            16,
            g.places.has(scope, Places.of(Shape.REAL, Access.READ)),
            () -> stored(g.places.read(scope, Places.of(Shape.REAL, Access.READ)))),
        option(2, scope.mayThrow(), () -> g.exceptions.risky(scope)),
        option(
            12,
            scope.has(Kind.REAL, Access.READ),
            () -> stored(g.pick(scope, Kind.REAL, Access.READ).name())),
        option(
            14,
            g.arrays.hasElement(scope, Access.READ),
            () -> stored(g.arrays.element(scope, Access.READ))),
        option(
            8,
            scope.has(Kind.FLOAT, Access.READ),
            () -> stored(g.pick(scope, Kind.FLOAT, Access.READ).name())),
        option(
            6,
            scope.has(Kind.FLOATS, Access.READ),
            () -> stored(
                g.pick(scope, Kind.FLOATS, Access.READ) + "[" + g.ints.index(scope, 2) + "]")),
        option(4, scope.has(Kind.ACCUMULATOR, Access.READ), () -> accumulator(scope)),
        option(1, () -> new Real("(0.5 * (" + g.ints.any(scope, 0) + " % 3) + 0.25)", 1.25)),
        option(
            4,
            scope.allowsEffects() && scope.has(Kind.RANDOM, Access.READ),
            () -> new Real(g.pick(scope, Kind.RANDOM, Access.READ) + ".nextDouble()", 1)));
  }

  Real literal() {
    double magnitude = g.dice.between(2, 15) / 10.0;
    return new Real(
        g.dice.percent(25) ? "(-" + magnitude + ")" : Double.toString(magnitude), magnitude);
  }

  private Real accumulator(Scope scope) {
    Variable sum = g.pick(scope, Kind.ACCUMULATOR, Access.READ);
    String read = sum.access().allows(Access.WRITE) && g.dice.percent(40)
        ? g.dice.pick(
            sum + "++",
            sum + "--",
            "++" + sum,
            "--" + sum,
            "(" + sum + " += " + within(2, scope.frozen(), 0) + ")")
        : sum.name();
    return new Real("Math.atan(0.5 * " + read + ")", 1.6);
  }

  private Real conditional(Scope scope, int depth) {
    String condition = g.conditions.any(scope, depth);
    Real chosen = any(scope, depth);
    Real otherwise = any(scope, depth);
    return new Real(
        "(" + condition + " ? " + chosen + " : " + otherwise + ")",
        Math.max(chosen.bound(), otherwise.bound()));
  }

  private static Real stored(String text) {
    return new Real(text, Real.LIMIT);
  }
}
