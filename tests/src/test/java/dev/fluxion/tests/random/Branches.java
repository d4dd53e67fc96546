package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Choices and jumps. A jump is always guarded, so no statement is unreachable. */
final class Branches {
  private final Grammar g;

  Branches(Grammar g) {
    this.g = g;
  }

  String any(Scope scope) {
    return g.dice.oneOf(
        option(12, () -> ifStatement(scope)),
        option(3, () -> fallThroughSwitch(scope)),
        option(1, () -> arrowSwitch(scope)),
        option(1, () -> labelledBlock(scope)));
  }

  boolean canJump(Scope scope) {
    return !scope.targets().isEmpty() || scope.returns().isPresent();
  }

  String guardedJump(Scope scope) {
    List<Scope.Target> targets = scope.targets();
    List<Scope.Target> loops = targets.stream().filter(Scope.Target::isLoop).toList();
    List<Scope.Target> continuable =
        loops.stream().filter(Scope.Target::canContinue).toList();
    String jump = g.dice.oneOf(
        option(3, !loops.isEmpty(), () -> "break;"),
        option(3, !loops.isEmpty() && loops.get(loops.size() - 1).canContinue(), () -> "continue;"),
        option(3, !targets.isEmpty(), () -> "break " + g.dice.pick(targets).label() + ";"),
        option(
            3,
            !continuable.isEmpty(),
            () -> "continue " + g.dice.pick(continuable).label() + ";"),
        option(2, scope.returns().isPresent(), () -> returnStatement(scope)));
    return "if (" + bare(g.conditions.any(scope, 1)) + ") " + jump;
  }

  String returnStatement(Scope scope) {
    Returns returns = scope.returns().orElseThrow();
    if (returns.equals(Returns.NOTHING)) {
      return "return;";
    }
    if (returns.shape().isPresent()) {
      return "return " + g.objects.value(scope, returns.shape().get(), Access.WRITE) + ";";
    }
    return "return "
        + (returns.equals(Returns.REAL)
            ? g.reals.storable(scope)
            : bare(g.arrays.vector(scope, returns.length(), Access.WRITE)))
        + ";";
  }

  Real switchExpression(Scope scope) {
    Scope arm = scope.withoutJumps();
    String selector = selector(scope);
    String first = bare(g.reals.within(Real.LIMIT, scope, 0));
    String last = bare(g.reals.within(Real.LIMIT, scope, 0));
    String yielding =
        g.assignments.any(arm) + " yield " + bare(g.reals.within(Real.LIMIT, arm, 0)) + ";";
    return new Real(
        "(" + selector + " { case 0 -> " + first + "; case 1, 3 -> { " + yielding + " } default -> "
            + last + "; })",
        Real.LIMIT);
  }

  private String ifStatement(Scope scope) {
    String start =
        lines("if (" + bare(g.conditions.any(scope, 1)) + ") {", g.statements.body(scope.nested()));
    return g.dice.oneOf(
        option(4, () -> lines(start, "}")),
        option(4, () -> lines(start, "} else {", g.statements.body(scope.nested()), "}")),
        option(1, () -> lines(start, "} else " + ifStatement(scope))));
  }

  private String fallThroughSwitch(Scope scope) {
    List<String> labels =
        new ArrayList<>(List.of("case 0:", g.dice.pick("case 1:", "case 1: case 2:")));
    labels.add(g.dice.below(3), g.dice.pick("default:", "default:", "case 3:"));
    return block(
        selector(scope),
        labels.stream()
            .map(label -> arm(scope, label) + (g.dice.percent(45) ? " break;" : ""))
            .collect(Collectors.joining("\n")));
  }

  private String arrowSwitch(Scope scope) {
    return block(
        selector(scope),
        lines(arm(scope, "case 0, 2 ->"), arm(scope, g.dice.pick("default ->", "case 1 ->"))));
  }

  private String arm(Scope scope, String label) {
    String statement = g.statements.any(scope.nested());
    return statement.contains("\n") ? block(label, statement) : label + " { " + statement + " }";
  }

  private String selector(Scope scope) {
    return "switch (" + g.ints.any(scope, 1) + " & 3)";
  }

  private String labelledBlock(Scope scope) {
    Scope inner = scope.nested();
    String label = g.name("block");
    inner.enter(new Scope.Target(label, false, false));
    return block(
        label + ":",
        lines(
            g.statements.any(inner),
            "if (" + bare(g.conditions.any(inner, 0)) + ") break " + label + ";",
            g.statements.body(inner)));
  }
}
