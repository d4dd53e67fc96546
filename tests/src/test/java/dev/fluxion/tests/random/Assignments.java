package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Assignments to scalars, fields and single elements. Each leaves its target within {@link Real#LIMIT}. */
final class Assignments {
  static final Predicate<Place> FIELD =
      Places.of(Shape.REAL, Access.READ).and(Place::isVariable).and(place -> !place.hasOperands());

  private final Grammar g;

  Assignments(Grammar g) {
    this.g = g;
  }

  String any(Scope scope) {
    boolean hasTarget = hasTarget(scope);
    return g.dice.oneOf(
        option(1, !hasTarget, () -> g.declarations.real(scope)),
        option(14, hasTarget, () -> bare(nested(scope, g.dice.between(1, 2))) + ";"),
        option(10, hasTarget, () -> update(scope)),
        option(10, scope.has(Kind.ACCUMULATOR, Access.WRITE), () -> accumulate(scope)),
        option(4, scope.has(Kind.INT, Access.WRITE), () -> integer(scope, Kind.INT)),
        option(4, scope.has(Kind.LONG, Access.WRITE), () -> integer(scope, Kind.LONG)),
        option(
            4,
            scope.has(Kind.FLAG, Access.WRITE),
            () ->
                g.pick(scope, Kind.FLAG, Access.WRITE) + g.dice.pick(" = ", " ^= ", " |= ", " &= ")
                    + bare(g.conditions.any(scope, 0)) + ";"),
        option(6, scope.has(Kind.INDICES, Access.WRITE), () -> indexElement(scope)),
        option(
            12,
            scope.has(Kind.FLOAT, Access.WRITE),
            () -> narrow(scope, g.pick(scope, Kind.FLOAT, Access.WRITE).name())),
        option(
            8,
            scope.has(Kind.FLOATS, Access.WRITE),
            () -> narrow(
                scope,
                g.pick(scope, Kind.FLOATS, Access.WRITE) + "[" + g.ints.index(scope, 2) + "]")),
        option(
            1,
            scope.allowsEffects(),
            () -> g.dice.pick("effects++;", "tick(" + g.dice.between(1, 9) + ");")));
  }

  /** An assignment as an expression. */
  Real nested(Scope scope, int depth) {
    String target = target(scope, () -> g.arrays.element(scope, Access.WRITE));
    String operation = g.dice.oneOf(
        option(6, () -> " = " + bare(g.reals.within(Real.LIMIT, scope, depth))),
        option(3, () -> " *= " + bare(g.reals.within(1, scope, depth))),
        option(1, () -> " /= " + bare(g.reals.positive(scope, depth))),
        option(1, g.dice.percent(20), () -> " %= 0.7"));
    return new Real("(" + target + operation + ")", Real.LIMIT);
  }

  /** The product is a double whatever the operand is, so the cast is never redundant. */
  String narrowed(Scope scope) {
    return "(float) (0.9 * " + g.reals.within(Real.LIMIT, scope, 1) + ")";
  }

  /** Keeps part of the old value. The operand is frozen, since it must not change the target halfway. */
  private String update(Scope scope) {
    String target = target(scope, () -> g.arrays.steadyElement(scope));
    Real operand = g.reals.within(Real.LIMIT, scope.frozen(), g.dice.between(1, 2));
    return g.dice.pick(
        target + " += 0.4 * (" + operand + " - " + target + ");",
        target + " -= 0.3 * (" + target + " + " + operand + ");",
        target + " += " + bare(operand) + "; " + target + " *= 0.5;",
        target + " = 0.5 * (" + target + " -= " + bare(operand) + ");",
        target + " = 0.2 * (" + target + "++ * " + target + " + " + operand + ");",
        target + " = 0.4 * (--" + target + " + " + operand + ");");
  }

  private String accumulate(Scope scope) {
    Variable sum = g.pick(scope, Kind.ACCUMULATOR, Access.WRITE);
    return g.dice.percent(85)
        ? sum + g.dice.pick(" += ", " += ", " -= ") + bare(g.reals.within(4, scope, 2)) + ";"
        : sum + " *= " + bare(g.reals.within(1, scope, 1)) + ";";
  }

  private String integer(Scope scope, Kind kind) {
    Variable target = g.pick(scope, kind, Access.WRITE);
    return g.dice.oneOf(
        option(3, () -> target + g.dice.pick("++;", "--;")),
        option(
            6,
            () -> target + g.dice.pick(" = ", " += ", " -= ", " *= ", " ^= ")
                + bare(g.ints.any(scope, 1)) + ";"),
        option(1, () -> target + " += " + g.reals.leaf(scope) + ";"));
  }

  private String indexElement(Scope scope) {
    Variable indices = g.pick(scope, Kind.INDICES, Access.WRITE);
    String element = indices + "[" + g.ints.steadyIndex(scope, indices.size()) + "]";
    return element + " = "
        + (g.dice.percent(50)
            ? "(" + element + " + 1) % " + indices.size()
            : g.ints.index(scope, indices.size()))
        + ";";
  }

  private String narrow(Scope scope, String target) {
    return target
        + (g.dice.percent(50)
            ? " = " + narrowed(scope)
            : " *= " + bare(g.reals.within(1, scope, 1)))
        + ";";
  }

  private boolean hasTarget(Scope scope) {
    return scope.has(Kind.REAL, Access.WRITE)
        || g.arrays.hasElement(scope, Access.WRITE)
        || g.places.has(scope, FIELD);
  }

  private String target(Scope scope, Supplier<String> element) {
    List<Variable> reals = scope.all(Kind.REAL, Access.WRITE);
    return g.dice.oneOf(
        option(1, !reals.isEmpty(), () -> g.dice.pick(reals).name()),
        option(
            1,
            g.places.has(scope, FIELD),
            () -> g.places.steady(scope, g.places.pick(scope, FIELD))),
        option(1, g.arrays.hasElement(scope, Access.WRITE), element));
  }
}
