package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls to Math and StrictMath, with arguments kept well inside their domains. */
final class MathCalls {
  private final Grammar g;

  MathCalls(Grammar g) {
    this.g = g;
  }

  Real smooth(Scope scope, int depth) {
    RealExpressions reals = g.reals;
    return g.dice.oneOf(
        option(6, () -> call(1, g.dice.pick("sin", "cos", "tanh"), reals.within(4, scope, depth))),
        option(1, () -> call(1.6, "atan", reals.any(scope, depth))),
        option(
            2,
            () -> call(
                2.5, g.dice.pick("tan", "asin", "acos", "log1p"), reals.within(0.8, scope, depth))),
        option(
            4,
            () -> call(
                2.8,
                g.dice.pick("exp", "exp", "expm1", "sinh", "cosh"),
                reals.within(1, scope, depth))),
        option(
            4,
            () -> call(
                2.3,
                g.dice.pick("log", "log10", "sqrt", "sqrt", "cbrt"),
                reals.positive(scope, depth))),
        option(1, () -> call(5, "pow", reals.positive(scope, depth), reals.within(1, scope, 0))),
        option(
            1,
            () -> call(
                8, "pow", reals.within(2, scope, depth), g.dice.pick("0", "1", "2", "2", "3"))),
        option(1, () -> call(2.9, "hypot", reals.within(2, scope, depth), reals.leaf(scope))),
        option(
            1, () -> call(1.2, "atan2", reals.within(2, scope, depth), reals.positive(scope, 0))),
        option(
            1,
            () -> call(
                6, "fma", reals.within(2, scope, depth), reals.leaf(scope), reals.leaf(scope))),
        option(
            1,
            () -> g.dice.oneOf(
                option(1, () -> call(2, "scalb", reals.within(4, scope, depth), "-1")),
                option(1, () -> call(1, "toRadians", reals.within(50, scope, depth))),
                option(1, () -> call(2, "toDegrees", reals.within(0.034, scope, depth))))));
  }

  /** Functions with kinks or jumps. Random inputs are seldom near one. */
  Real piecewise(Scope scope, int depth) {
    Real operand = g.reals.within(2, scope, depth);
    return g.dice.oneOf(
        option(3, () -> call(2, "abs", operand)),
        option(5, () -> call(2, g.dice.pick("max", "min"), operand, g.reals.leaf(scope))),
        option(
            2,
            () -> call(2, g.dice.pick("floor", "ceil", "rint", "signum"), operand)
                .plus(g.reals.leaf(scope))),
        option(1, () -> call(2, "copySign", operand, g.reals.leaf(scope))),
        option(
            1, () -> new Real("(4.0 * " + operand + " % " + g.reals.positive(scope, 0) + ")", 5)),
        option(
            1, () -> call(2.5, "IEEEremainder", "4.0 * " + operand, g.reals.positive(scope, 0))));
  }

  private Real call(double bound, String function, Object... arguments) {
    String owner = g.dice.percent(10) ? "StrictMath." : "Math.";
    return new Real(
        Stream.of(arguments)
            .map(Layout::bare)
            .collect(Collectors.joining(", ", owner + function + "(", ")")),
        bound);
  }
}
