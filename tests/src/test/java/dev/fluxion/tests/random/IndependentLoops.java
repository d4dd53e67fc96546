package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.ArrayList;
import java.util.List;

/** Loops whose iterations do not depend on one another, and loops that only look that way. */
final class IndependentLoops {
  /** Enough iterations that a parallel loop is worth its threads. */
  private static final int MANY_TRIPS = 10_001;

  private final Grammar g;

  IndependentLoops(Grammar g) {
    this.g = g;
  }

  /** A sum of independent terms, or a near miss of one. Declares the sum as the scope's last accumulator. */
  String sum(Scope scope) {
    int length = g.length(scope);
    Variable sum = g.variable(Kind.ACCUMULATOR, 0, Access.WRITE);
    Scope open = scope.repeated(length).withoutJumps();
    Variable i = g.loops.counter(open, length);
    Scope body = open.frozen();
    String start =
        sum.declaration() + " = " + (g.dice.percent(70) ? "0" : g.reals.storable(scope)) + ";";
    String scratch = g.dice.percent(30) ? sharedScratch(scope, body) : "";
    String work = lines(scratch.isEmpty() ? "" : refill(body), work(body));
    String add = sum + g.dice.pick(" += ", " += ", " -= ", " = " + sum + " + ") + term(body) + ";";
    String finish = g.dice.oneOf(
        option(10, () -> add),
        option(2, () -> "if (" + bare(g.conditions.any(body, 0)) + ") " + add),
        option(2, () -> lines(add, g.assignments.any(open))),
        option(
            1,
            () -> lines(
                add,
                "if (" + g.dice.pick(sum + " > 1.37", bare(g.conditions.any(body, 0)))
                    + ") break;")),
        option(1, () -> lines(add, sum + " *= 0.9;")),
        option(1, () -> sum + " += Math.cos(0.1 * " + sum + ") * " + term(body) + ";"));
    String loop = block(Loops.upTo(i, g.loops.bound(scope, length)), lines(work, finish));
    scope.declare(sum);
    return lines(start, scratch, loop);
  }

  String parallel(Scope scope) {
    return g.dice.oneOf(
        option(
            8, () -> mapAndReduce(scope, g.dice.percent(60) ? g.sizes.large() : g.sizes.small())),
        option(1, scope.trips() == 1, () -> longSum(scope)),
        option(2, scope.has(Kind.VECTOR, Access.WRITE), () -> mapInPlace(scope)));
  }

  /** The results are declared just before the loop and hidden from its body, so nothing can alias them. */
  private String mapAndReduce(Scope scope, int length) {
    Scope body = scope.repeated(length).frozen();
    Variable i = g.loops.counter(body, length);
    String header = parallelHeader(i, g.loops.bound(scope, length));
    List<String> before = new ArrayList<>();
    List<String> inside = new ArrayList<>(List.of(work(body)));
    for (int results = g.dice.between(1, 2); results > 0; results--) {
      if (g.dice.percent(35)) {
        Variable out = scope.declare(g.variable(Kind.VECTOR, length, Access.WRITE));
        before.add(out.declaration() + " = new double[" + length + "];");
        inside.add(out + "[" + i + "] = " + g.reals.storable(body) + ";");
      } else {
        Variable result = scope.declare(g.variable(Kind.ACCUMULATOR, 0, Access.WRITE));
        Reduction reduction = g.dice.pick(List.of(Reduction.values()));
        before.add(result.declaration() + " = " + reduction.identity + ";");
        inside.add(
            reduction.step.replace("#", result.name()).replace("@", term(body).text()));
      }
    }
    return lines(String.join("\n", before), block(header, lines(inside.toArray(String[]::new))));
  }

  private String longSum(Scope scope) {
    Scope body = scope.repeated(MANY_TRIPS).frozen();
    Variable i = g.loops.counter(body, MANY_TRIPS);
    Variable sum = scope.declare(g.variable(Kind.ACCUMULATOR, 0, Access.WRITE));
    return lines(
        sum.declaration() + " = 0;",
        block(
            parallelHeader(i, Integer.toString(MANY_TRIPS)),
            sum + " += 0.0003 * Math.sin(" + i + " % 3 + " + term(body) + ");"));
  }

  private String mapInPlace(Scope scope) {
    Variable vector = g.pick(scope, Kind.VECTOR, Access.WRITE);
    Scope body = scope.repeated(vector.size()).frozen();
    // Any other array might be this one under another name.
    body.hideArrays();
    body.restrict(g.uses(Feature.STATIC_FIELDS) ? Calls.METHODS : Calls.ALL);
    Variable i = g.loops.counter(body, vector.size());
    Variable element =
        body.declare(new Variable(vector + "[" + i + "]", Kind.REAL, 0, Access.READ));
    return block(
        parallelHeader(i, vector + ".length"),
        element + " = Math.sin(" + element + " + " + term(body) + ");");
  }

  /** A workspace that lives outside the loop and is its body's last writable vector. */
  private String sharedScratch(Scope scope, Scope body) {
    Variable scratch =
        body.declare(scope.declare(g.variable(Kind.VECTOR, g.sizes.small(), Access.WRITE)));
    return scratch.declaration() + " = new double[" + scratch.size() + "];";
  }

  /** Overwrites the workspace, but sometimes not all of it, or from its own old contents. */
  private String refill(Scope body) {
    Variable scratch = g.pick(body, Kind.VECTOR, Access.WRITE);
    Scope inner = body.repeated(scratch.size()).frozen();
    String extent =
        g.dice.percent(75) ? scratch + ".length" : g.ints.index(body.frozen(), scratch.size());
    Variable j = g.loops.counter(inner, scratch.size());
    return Loops.upTo(j, "(" + extent + ")") + " " + scratch + "[" + j + "] = "
        + g.reals.storable(inner) + ";";
  }

  private String work(Scope body) {
    return g.dice.percent(25)
        ? ""
        : lines(g.declarations.any(body), g.statements.several(body, g.dice.below(3)));
  }

  private Real term(Scope body) {
    return g.reals.within(2, body, 2).plus(g.reals.leaf(body));
  }

  private static String parallelHeader(Variable counter, String bound) {
    return Loops.upTo(counter, bound).replace("for (", "for (@Parallel ");
  }

  private enum Reduction {
    SUM("0", "# += @;"),
    DIFFERENCE("0.5", "# -= @;"),
    PRODUCT("1", "# *= 1 + 0.02 * @;"),
    MAX("Double.NEGATIVE_INFINITY", "# = Math.max(#, @);"),
    MIN("5", "# = Math.min(#, @);");

    final String identity;
    final String step;

    Reduction(String identity, String step) {
      this.identity = identity;
      this.step = step;
    }
  }
}
