package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.List;

/** Local variables. Each is added to the scope after its initialiser is made. */
final class Declarations {
  private final Grammar g;

  Declarations(Grammar g) {
    this.g = g;
  }

  String any(Scope scope) {
    int small = g.sizes.small();
    return g.dice.oneOf(
        option(10, () -> real(scope)),
        option(1, () -> assignedInBranches(scope)),
        option(
            3,
            () -> declare(
                scope, Kind.ACCUMULATOR, 0, g.dice.percent(50) ? "0" : g.reals.storable(scope))),
        option(4, () -> declare(scope, Kind.INT, 0, g.ints.any(scope, 1))),
        option(1, () -> declare(scope, Kind.LONG, 0, "3000000000L + " + g.ints.any(scope, 0))),
        option(2, () -> declare(scope, Kind.FLAG, 0, g.conditions.any(scope, 0))),
        option(
            3,
            () -> declare(
                scope,
                Kind.INDICES,
                small,
                "{" + Layout.list(small, () -> g.ints.index(scope, small)) + "}")),
        option(
            2,
            scope.allowsEffects(),
            () -> declare(scope, Kind.RANDOM, 0, "new Random(" + g.dice.below(100) + ")")),
        option(
            20, g.usesFloats, () -> declare(scope, Kind.FLOAT, 0, g.assignments.narrowed(scope))),
        option(
            8,
            g.usesFloats,
            () -> declare(
                scope,
                Kind.FLOATS,
                2,
                "{" + Layout.list(2, () -> g.assignments.narrowed(scope)) + "}")),
        option(9, () -> vector(scope, g.length(scope))),
        option(3, scope.has(Kind.VECTOR, Access.READ), () -> readOnlyAlias(scope)),
        option(4, () -> matrix(scope, g.dice.percent(80) ? small : g.length(scope))),
        option(1, () -> jagged(scope)),
        option(1, () -> cube(scope)));
  }

  String real(Scope scope) {
    return declare(scope, Kind.REAL, 0, g.reals.storable(scope));
  }

  String vector(Scope scope, int length) {
    if (g.dice.percent(75) && scope.has(Kind.VECTOR, Access.READ, length)) {
      return declare(scope, Kind.VECTOR, length, g.arrays.vector(scope, length, Access.WRITE));
    }
    Variable vector = g.variable(Kind.VECTOR, length, Access.WRITE);
    Scope inner = scope.repeated(length);
    Variable i = g.loops.counter(inner, length);
    String fill = Loops.upTo(i, vector + ".length") + " " + vector + "[" + i + "] = "
        + g.reals.storable(inner) + ";";
    return lines(
        g.dice.pick("double[] ", "var ") + scope.declare(vector) + " = new double[" + length + "];",
        fill);
  }

  private String assignedInBranches(Scope scope) {
    Variable real = g.variable(Kind.REAL, 0, Access.WRITE);
    String choice = "if (" + bare(g.conditions.any(scope, 1)) + ") " + real + " = "
        + g.reals.storable(scope) + "; else " + real + " = " + g.reals.storable(scope) + ";";
    return lines(scope.declare(real).declaration() + ";", choice);
  }

  /** May be active on one run and a constant or the static table on the next. */
  private String readOnlyAlias(Scope scope) {
    Variable first = g.pick(scope, Kind.VECTOR, Access.READ);
    String choice = g.conditions.any(scope, 0) + " ? " + first + " : "
        + g.dice.pick(scope.all(Kind.VECTOR, Access.READ, first.size()));
    return declare(scope, g.variable(Kind.VECTOR, first.size(), Access.REBIND), choice);
  }

  private String matrix(Scope scope, int length) {
    int rows = g.sizes.rows();
    Variable owned = g.variable(Kind.MATRIX, length, Access.OWN);
    return g.dice.oneOf(
        option(
            3,
            () -> declare(
                scope,
                owned,
                "{" + Layout.list(rows, () -> bare(g.arrays.vector(scope, length, Access.WRITE)))
                    + "}")),
        option(
            2,
            scope.has(Kind.MATRIX, Access.WRITE, length),
            () -> declare(
                scope, owned, g.pick(scope, Kind.MATRIX, Access.WRITE, length) + ".clone()")),
        option(
            3,
            scope.has(Kind.MATRIX, Access.WRITE, length),
            () -> declare(
                scope,
                Kind.MATRIX,
                length,
                g.conditions.any(scope, 0) + " ? "
                    + g.pick(scope, Kind.MATRIX, Access.WRITE, length) + " : new double[" + rows
                    + "][" + length + "]")),
        option(
            4,
            scope.has(Kind.CUBE, Access.WRITE, length),
            () -> declare(
                scope,
                Kind.MATRIX,
                length,
                g.pick(scope, Kind.CUBE, Access.WRITE, length) + "[" + g.ints.index(scope, 2)
                    + "]")),
        option(3, () -> {
          String fill = fill(scope, owned.name(), List.of(rows, length));
          return lines(declare(scope, owned, "new double[" + rows + "][" + length + "]"), fill);
        }));
  }

  private String jagged(Scope scope) {
    Variable jagged = g.variable(Kind.JAGGED, 2, Access.WRITE);
    Scope inner = scope.repeated(g.sizes.rows());
    Variable i = g.loops.counter(inner, g.sizes.rows());
    String rows = Loops.upTo(i, jagged + ".length") + " " + jagged + "[" + i + "] = Arrays.copyOf("
        + bare(g.arrays.vector(inner, g.sizes.small(), Access.READ)) + ", " + i + " + 2);";
    return lines(declare(scope, jagged, "new double[" + g.sizes.rows() + "][]"), rows);
  }

  private String cube(Scope scope) {
    Variable cube = g.variable(Kind.CUBE, g.sizes.small(), Access.WRITE);
    String fill = fill(scope, cube.name(), List.of(2, g.sizes.rows(), cube.size()));
    return lines(
        declare(scope, cube, "new double[2][" + g.sizes.rows() + "][" + cube.size() + "]"), fill);
  }

  private String fill(Scope scope, String array, List<Integer> extents) {
    if (extents.isEmpty()) {
      return array + " = " + g.reals.storable(scope) + ";";
    }
    Scope inner = scope.repeated(extents.get(0));
    Variable i = g.loops.counter(inner, extents.get(0));
    return Loops.upTo(i, array + ".length") + " "
        + fill(inner, array + "[" + i + "]", extents.subList(1, extents.size()));
  }

  private String declare(Scope scope, Kind kind, int size, String initialiser) {
    return declare(scope, g.variable(kind, size, Access.WRITE), initialiser);
  }

  private static String declare(Scope scope, Variable variable, String initialiser) {
    return scope.declare(variable).declaration() + " = " + bare(initialiser) + ";";
  }
}
