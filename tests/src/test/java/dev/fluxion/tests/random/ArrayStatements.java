package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

import java.util.List;

/** Statements that copy, fill or sort whole arrays, or change which array a name refers to. */
final class ArrayStatements {
  private final Grammar g;

  ArrayStatements(Grammar g) {
    this.g = g;
  }

  String any(Scope scope) {
    boolean hasVector = scope.has(Kind.VECTOR, Access.WRITE);
    return g.dice.oneOf(
        option(4, hasVector, () -> arraycopy(scope)),
        option(2, hasVector, () -> fill(scope)),
        option(2, hasVector, () -> sort(scope)),
        option(3, hasVector, () -> swapVectors(scope)),
        option(3, scope.has(Kind.VECTOR, Access.REBIND), () -> rebind(scope)),
        option(
            6,
            scope.has(Kind.MATRIX, Access.WRITE),
            () -> swapRows(scope, Kind.MATRIX, g.sizes.rows())),
        option(
            4,
            scope.has(Kind.JAGGED, Access.WRITE),
            () -> swapRows(scope, Kind.JAGGED, g.sizes.rows())),
        option(4, scope.has(Kind.CUBE, Access.WRITE), () -> swapRows(scope, Kind.CUBE, 2)),
        option(6, scope.has(Kind.MATRIX, Access.OWN), () -> replaceRow(scope)));
  }

  private String arraycopy(Scope scope) {
    Variable to = g.pick(scope, Kind.VECTOR, Access.WRITE);
    Variable from = g.dice.percent(40) ? to : g.pick(scope, Kind.VECTOR, Access.READ);
    int count = g.dice.between(g.dice.percent(5) ? 0 : 1, Math.min(from.size(), to.size()));
    return "System.arraycopy(" + from + ", " + g.dice.between(0, from.size() - count) + ", " + to
        + ", " + g.dice.between(0, to.size() - count) + ", " + count + ");";
  }

  private String fill(Scope scope) {
    return "Arrays.fill(" + range(g.pick(scope, Kind.VECTOR, Access.WRITE)) + ", "
        + g.reals.storable(scope) + ");";
  }

  private String sort(Scope scope) {
    return "Arrays.sort(" + range(g.pick(scope, Kind.VECTOR, Access.WRITE)) + ");";
  }

  private String range(Variable vector) {
    int from = g.dice.below(vector.size());
    return g.dice.percent(50)
        ? vector.name()
        : vector + ", " + from + ", " + g.dice.between(from, vector.size());
  }

  private String rebind(Scope scope) {
    Variable vector = g.pick(scope, Kind.VECTOR, Access.REBIND);
    Access needed = vector.access() == Access.REBIND ? Access.READ : Access.WRITE;
    return vector + " = " + bare(g.arrays.vector(scope, vector.size(), needed)) + ";";
  }

  private String swapVectors(Scope scope) {
    Variable first = g.pick(scope, Kind.VECTOR, Access.WRITE);
    List<Variable> others = scope.all(Kind.VECTOR, Access.WRITE, first.size()).stream()
        .filter(other -> !other.equals(first))
        .toList();
    return others.isEmpty()
        ? rebind(scope)
        : swap(first.name(), g.dice.pick(others).name());
  }

  private String swapRows(Scope scope, Kind kind, int rows) {
    Variable array = g.pick(scope, kind, Access.WRITE);
    return swap(
        array + "[" + g.ints.steadyIndex(scope, rows) + "]",
        array + "[" + g.dice.below(rows) + "]");
  }

  private String replaceRow(Scope scope) {
    Variable matrix = g.pick(scope, Kind.MATRIX, Access.OWN);
    return matrix + "[" + g.ints.index(scope, g.sizes.rows()) + "] = "
        + bare(g.arrays.vector(scope, matrix.size(), Access.WRITE)) + ";";
  }

  String swap(String first, String second) {
    String held = g.name("held");
    return "var " + held + " = " + first + "; " + first + " = " + second + "; " + second + " = "
        + held + ";";
  }
}
