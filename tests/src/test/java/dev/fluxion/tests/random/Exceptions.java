package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.ArrayList;
import java.util.List;

/** Handlers, and ways to throw midway. Code may throw only where a handler of the same program catches it. */
final class Exceptions {
  private static final String EVERY_KIND =
      "Escape | IllegalStateException | IndexOutOfBoundsException"
          + " | ArithmeticException | ClassCastException | NullPointerException | NoSuchElementException";

  private final Grammar g;

  Exceptions(Grammar g) {
    this.g = g;
  }

  String tryStatement(Scope scope) {
    // Where something further out catches the rest, the handlers may be few or none.
    boolean catchesAll = g.dice.percent(scope.mayThrow() ? 40 : 85);
    Scope inner = catchesAll ? scope.guarded() : scope.nested();
    String resource = g.dice.percent(15)
        ? " (Damper " + g.name("damper") + " = new Damper("
            + g.objects.values(scope, Access.WRITE, Shape.VECTOR, Shape.REAL) + "))"
        : "";
    List<String> parts = new ArrayList<>(List.of("try" + resource + " {", g.statements.any(inner)));
    if (inner.mayThrow()) {
      parts.add(throwing(inner));
    }
    parts.add(g.statements.body(inner));
    boolean catchesEscape = inner.mayThrow() && g.dice.percent(40);
    if (catchesEscape) {
      parts.add(escapeHandler(scope));
    }
    if (catchesAll) {
      String kinds = catchesEscape || g.dice.percent(60) ? "RuntimeException" : EVERY_KIND;
      parts.add(lines(
          "} catch (" + kinds + " " + g.name("caught") + ") {", g.statements.body(scope.nested())));
    }
    if (!(catchesAll || catchesEscape) || g.dice.percent(35)) {
      parts.add(lines("} finally {", g.statements.body(scope.nested())));
    }
    return lines(String.join("\n", parts), "}");
  }

  private String escapeHandler(Scope scope) {
    Scope handler = scope.nested();
    String caught = g.name("caught");
    handler.declare(new Variable(caught + ".payload", Kind.REAL, 0, Access.READ));
    return lines(
        "} catch (Escape " + caught + ") {",
        g.statements.body(handler),
        scope.mayThrow()
            ? "if (" + bare(g.conditions.any(handler, 0)) + ") throw " + caught + ";"
            : "");
  }

  String throwing(Scope scope) {
    return g.dice.oneOf(
        option(
            3,
            () -> "if (" + bare(g.conditions.any(scope, 1)) + ") throw new "
                + (g.dice.percent(50)
                    ? "IllegalStateException()"
                    : "Escape(" + g.reals.storable(scope) + ")")
                + ";"),
        option(1, () -> "checked(" + g.reals.storable(scope) + ");"),
        option(2, scope.has(Kind.VECTOR, Access.WRITE), () -> overrun(scope)));
  }

  /** A simple loop that has done most of its work when it leaves its array. */
  private String overrun(Scope scope) {
    Variable to = g.pick(scope, Kind.VECTOR, Access.WRITE);
    Variable from = g.pick(scope, Kind.VECTOR, Access.READ);
    Variable i = g.variable(Kind.COUNTER, to.size(), Access.READ);
    return Loops.upTo(i, to + ".length") + " " + to + "[" + i + "] *= 0.5 * " + from + "[" + i
        + " + " + g.dice.below(2) + "];";
  }

  /** A number whose evaluation may throw. */
  Real risky(Scope scope) {
    return new Real(
        g.dice.oneOf(
            option(3, () -> "checked(" + bare(g.reals.leaf(scope)) + ")"),
            option(1, () -> "(0.5 * (3 / (" + g.ints.any(scope, 0) + " % 3)))"),
            option(3, scope.has(Kind.VECTOR, Access.READ), () -> {
              Variable vector = g.pick(scope, Kind.VECTOR, Access.READ);
              return vector + "[" + g.dice.pick("1", "-1") + " + ("
                  + g.ints.index(scope, vector.size()) + ")]";
            })),
        Real.LIMIT);
  }
}
