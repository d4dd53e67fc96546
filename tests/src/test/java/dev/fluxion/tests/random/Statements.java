package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses among the families of statements, and keeps the program short. */
final class Statements {
  /** After this many statements only simple ones are made. */
  private static final int BUDGET = 11;

  private static final int MAX_DEPTH = 3;

  private final Grammar g;
  private int made;

  Statements(Grammar g) {
    this.g = g;
  }

  boolean hasRoom() {
    return made < BUDGET;
  }

  String several(Scope scope, int count) {
    return IntStream.range(0, count).mapToObj(i -> any(scope)).collect(Collectors.joining("\n"));
  }

  /** The contents of a pair of braces. The last statement is no declaration, which nothing could use. */
  String body(Scope scope) {
    return lines(several(scope, hasRoom() ? g.dice.below(3) : 0), action(scope));
  }

  String any(Scope scope) {
    if (g.dice.percent(scope.depth() == 0 ? 30 : 25)) {
      made++;
      return !g.palette.all().isEmpty() && g.dice.percent(35)
          ? g.objectStatements.declaration(scope)
          : g.declarations.any(scope);
    }
    return action(scope);
  }

  private String action(Scope scope) {
    boolean canNest = hasRoom() && scope.depth() < MAX_DEPTH;
    boolean canRunLong = canNest && scope.trips() <= 5;
    made++;
    return g.dice.oneOf(
        option(24, () -> g.assignments.any(scope)),
        option(
            8,
            scope.has(Kind.VECTOR, Access.WRITE) || scope.has(Kind.MATRIX, Access.WRITE),
            () -> g.arrayStatements.any(scope)),
        option(
            4,
            g.helpers.canCall(scope, Returns.NOTHING),
            () -> g.helpers.call(scope, Returns.NOTHING) + ";"),
        option(
            scope.targets().isEmpty() ? 2 : 9,
            g.branches.canJump(scope),
            () -> g.branches.guardedJump(scope)),
        option(
            30,
            !scope.holders().isEmpty(),
            () -> g.objectStatements.action(scope, canNest && scope.trips() <= 45)),
        option(
            scope.mayThrow() ? 8 : 25,
            canNest && g.uses(Feature.EXCEPTIONS) && scope.calls() != Calls.NONE,
            () -> g.exceptions.tryStatement(scope)),
        option(8, scope.mayThrow(), () -> g.exceptions.throwing(scope)),
        option(10, canNest, () -> g.branches.any(scope)),
        option(18, canNest && scope.trips() <= 45, () -> g.loops.any(scope)),
        option(7, canRunLong, () -> g.kernels.any(scope)),
        option(2, canRunLong, () -> g.independentLoops.sum(scope)),
        option(
            20,
            canRunLong && g.usesParallel && scope.allowsParallel(),
            () -> g.independentLoops.parallel(scope)));
  }
}
