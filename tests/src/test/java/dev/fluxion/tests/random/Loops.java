package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.List;

/** Loops with random bodies. Counters advance on a line with a brace, so deleting statements leaves them finite. */
final class Loops {
  private final Grammar g;

  Loops(Grammar g) {
    this.g = g;
  }

  static String upTo(Variable counter, Object limit) {
    return "for (int " + counter + " = 0; " + counter + " < " + limit + "; " + counter + "++)";
  }

  Variable counter(Scope scope, int size) {
    return scope.declare(g.variable(Kind.COUNTER, size, Access.READ));
  }

  /** The length as a literal or read from an array. */
  String bound(Scope scope, int length) {
    return scope.has(Kind.VECTOR, Access.READ, length) && g.dice.percent(65)
        ? g.pick(scope, Kind.VECTOR, Access.READ, length) + ".length"
        : Integer.toString(length);
  }

  String any(Scope scope) {
    int length = g.length(scope);
    return g.dice.oneOf(
        option(14, () -> counted(scope, length)),
        option(1, () -> longCounted(scope, length)),
        option(
            3,
            scope.has(Kind.VECTOR, Access.READ, length),
            () -> forEach(scope, Kind.VECTOR, Kind.REAL, length)),
        option(
            3,
            scope.has(Kind.MATRIX, Access.READ, length),
            () -> forEach(scope, Kind.MATRIX, Kind.VECTOR, length)),
        option(
            2,
            scope.has(Kind.INDICES, Access.READ),
            () -> forEach(scope, Kind.INDICES, Kind.COUNTER, g.sizes.small())),
        option(5, () -> conditional(scope, g.sizes.small())),
        option(1, () -> realCounted(scope)),
        option(2, () -> secondInduction(scope, length)),
        option(
            1,
            scope.trips() <= 5 && scope.has(Kind.VECTOR, Access.READ, g.sizes.large()),
            () -> packedTriangle(scope)));
  }

  private String counted(Scope scope, int length) {
    Scope inner = scope.repeated(length);
    Variable i = counter(inner, length);
    String n = bound(scope, length);
    List<Variable> outer = scope.all(Kind.COUNTER, Access.READ).stream()
        .filter(counter -> counter.size() <= length)
        .toList();
    String header = g.dice.oneOf(
        option(
            8,
            () -> "# = 0; # < " + n
                + g.dice.pick("; #++", "; #++", "; ++#", "; # += 1", "; # = # + 1")),
        option(1, () -> "# = 0; # != " + n + "; #++"),
        option(2, () -> "# = " + g.dice.below(2) + "; # <= " + n + " - 1; #++"),
        option(
            3,
            () ->
                "# = " + n + " - 1; " + g.dice.pick("# >= 0; #--", "# > 0; --#", "# >= 0; # -= 2")),
        option(1, () -> "# = " + n + "; #-- > 0; "),
        option(2, () -> "# = " + g.dice.below(2) + "; # < " + n + "; # += " + g.dice.between(2, 3)),
        option(1, () -> "# = 1; # < " + n + "; # *= 2"),
        option(1, () -> "# = " + g.dice.pick(n, n + " + 2") + "; # < " + n + "; #++"),
        option(1, () -> "# = 0; # < " + n + " && " + g.conditions.any(inner, 0) + "; #++"),
        option(
            8,
            !outer.isEmpty(),
            () -> g.dice
                .pick(
                    "# = 0; # < @; #++",
                    "# = 0; # <= @; #++",
                    "# = @ + 1; # < " + n + "; #++",
                    "# = @; # >= 0; #--")
                .replace("@", g.dice.pickRecent(outer).name())),
        option(
            8,
            scope.has(Kind.INDICES, Access.READ),
            () -> "# = " + (g.dice.percent(60) ? "0" : g.ints.fromIndexArray(scope)) + "; # <= "
                + g.ints.fromIndexArray(scope) + "; #++"));
    return loop(inner, "for (int " + header.replace("#", i.name()) + ")");
  }

  private String longCounted(Scope scope, int length) {
    Scope inner = scope.repeated(length);
    String i = g.name("i");
    inner.declare(new Variable("((int) " + i + ")", Kind.COUNTER, length, Access.READ));
    return loop(
        inner, "for (long " + i + " = 0; " + i + " < " + bound(scope, length) + "; " + i + "++)");
  }

  private String realCounted(Scope scope) {
    Scope inner = scope.repeated(5);
    Variable t = inner.declare(g.variable(Kind.REAL, 0, Access.READ));
    return loop(
        inner,
        "for (double " + t + " = " + g.reals.leaf(scope) + "; " + t + " < 1.93; " + t + " += 1 + "
            + g.reals.within(0.2, scope, 0) + ")");
  }

  private String forEach(Scope scope, Kind arrayKind, Kind elementKind, int size) {
    Variable array = g.pick(scope, arrayKind, Access.READ, size);
    Scope inner = scope.repeated(arrayKind == Kind.MATRIX ? g.sizes.rows() : size);
    boolean writable = elementKind == Kind.REAL
        || (elementKind == Kind.VECTOR && array.access().allows(Access.WRITE));
    Variable element =
        inner.declare(g.variable(elementKind, size, writable ? Access.WRITE : Access.READ));
    return loop(inner, "for (" + element.declaration() + " : " + array + ")");
  }

  /** The counter stays in scope, so later code depends on where the loop stopped. */
  private String conditional(Scope scope, int limit) {
    Variable i = g.variable(Kind.COUNTER, limit + 2, Access.READ);
    Scope inner = scope.repeated(limit);
    inner.declare(i);
    String also = g.dice.percent(50) ? " && " + g.conditions.any(scope, 0) : "";
    String loop = g.dice.oneOf(
        option(2, () -> loop(inner, "while (" + i + "++ < " + limit + also + ") {", "}", true)),
        option(
            2, () -> loop(inner, "while (" + i + " < " + limit + also + ") {", i + "++; }", false)),
        option(
            1,
            () -> loop(
                inner,
                g.dice.pick("while (true)", "for (;;)") + " { if (++" + i + " > " + limit
                    + ") break;",
                "}",
                true)),
        option(
            3, () -> loop(inner, "do {", "} while (++" + i + " < " + limit + also + ");", true)));
    return lines(scope.declare(i).declaration() + " = 0;", loop);
  }

  private String secondInduction(Scope scope, int length) {
    Scope inner = scope.repeated(length);
    Variable i = counter(inner, length);
    Variable j = counter(inner, length);
    return loop(
        inner,
        "for (int " + i + " = 0, " + j + " = " + (length - 1) + "; " + i + " <= " + j + "; " + i
            + "++, " + j + "--)");
  }

  /** Walks a packed triangle with a running index, sometimes skipping steps so that it has no closed form. */
  private String packedTriangle(Scope scope) {
    Variable packed = g.pick(scope, Kind.VECTOR, Access.READ, g.sizes.large());
    int side = packed.size() >= 15 ? 5 : 3;
    String next = g.name("next");
    Scope rows = scope.repeated(side);
    Variable i = counter(rows, side);
    Scope cells = rows.repeated(side);
    Variable j = counter(cells, side);
    String skip =
        g.dice.percent(25) ? "if (" + bare(g.conditions.any(cells, 0)) + ") continue;" : "";
    Variable cell = cells.declare(g.variable(Kind.REAL, 0, Access.READ));
    String header = lines(
        upTo(j, i + g.dice.pick("", " + 1")) + " {",
        skip,
        cell.declaration() + " = " + packed + "[" + next + "++];");
    return lines("int " + next + " = 0;", block(upTo(i, side), loop(cells, header, "}", true)));
  }

  String loop(Scope inner, String header) {
    return loop(inner, header + " {", "}", true);
  }

  private String loop(Scope inner, String opening, String closing, boolean canContinue) {
    String label = g.name("loop");
    inner.enter(new Scope.Target(label, true, canContinue));
    String body = g.statements.body(inner);
    return lines((body.contains(label + ";") ? label + ": " : "") + opening, body, closing);
  }
}
