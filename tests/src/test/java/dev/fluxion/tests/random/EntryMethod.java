package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The differentiable method {@code f} of a program. */
final class EntryMethod {
  private final Grammar g;
  private final Returns returns;
  private final Scope scope;
  private final List<Parameter> parameters = new ArrayList<>();

  EntryMethod(Grammar g) {
    this.g = g;
    returns = g.dice.oneOf(
        option(7, () -> Returns.REAL),
        option(2, () -> Returns.vector(g.dice.percent(70) ? g.sizes.small() : g.sizes.large())),
        option(1, () -> Returns.NOTHING));
    scope = Scope.ofEntry(returns);
    g.statics.declareIn(scope);
    g.staticObjects.declareIn(scope);
    drawParameters();
  }

  List<Parameter> parameters() {
    return parameters;
  }

  String source() {
    String body = returns.equals(Returns.REAL) && g.dice.percent(g.isNumeric() ? 25 : 12)
        ? topLevelSum()
        : general();
    String list = parameters.stream().map(Parameter::declaration).collect(Collectors.joining(", "));
    // The shrinker leaves this line alone, and so the resets too.
    String header = "@Differentiable static " + returns.type() + " f(" + list + ") {";
    return lines(header + g.staticObjects.resets(), body, "}");
  }

  private void drawParameters() {
    int small = g.sizes.small();
    for (int active = g.dice.between(1, 3); active > 0; active--) {
      add(
          true,
          g.dice.oneOf(
              option(3, () -> g.variable(Kind.REAL, 0, Access.WRITE)),
              option(5, () -> g.variable(Kind.VECTOR, g.length(scope), access(40))),
              option(
                  2,
                  () -> g.variable(
                      Kind.MATRIX, g.dice.percent(60) ? small : g.length(scope), access(45)))));
    }
    for (int passive = g.dice.below(3); passive > 0; passive--) {
      add(
          false,
          g.dice.oneOf(
              option(5, () -> g.variable(Kind.VECTOR, g.length(scope), access(40))),
              option(1, () -> g.variable(Kind.MATRIX, g.length(scope), access(30))),
              option(1, () -> g.variable(Kind.REAL, 0, Access.WRITE)),
              option(3, () -> g.variable(Kind.COUNTER, small, Access.READ)),
              option(2, () -> g.variable(Kind.INDICES, small, access(40)))));
    }
    if (returns.equals(Returns.NOTHING)) {
      add(true, new Variable("out", Kind.VECTOR, g.length(scope), Access.WRITE));
    }
    parameters.forEach(parameter -> scope.declare(parameter.variable()));
  }

  private void add(boolean isActive, Variable variable) {
    parameters.add(g.dice.between(0, parameters.size()), new Parameter(variable, isActive));
  }

  private Access access(int percentWritten) {
    return g.dice.percent(percentWritten) ? Access.WRITE : Access.READ;
  }

  /** The shape that needs no tape across iterations, unless the sum is then used in a way that is not linear. */
  private String topLevelSum() {
    String start = lines(opening(), g.statements.several(scope, g.dice.below(3)));
    String loop = g.usesParallel ? g.independentLoops.parallel(scope) : "";
    String sumLoop = g.independentLoops.sum(scope);
    List<Variable> sums = scope.all(Kind.ACCUMULATOR, Access.READ);
    String total = sums.stream().map(Variable::name).collect(Collectors.joining(" + "));
    Variable sum = sums.get(sums.size() - 1);
    Real other = g.reals.any(scope, 1);
    return lines(
        start,
        loop,
        sumLoop,
        "return "
            + g.dice.pick(
                total,
                total,
                "-0.5 * " + sum + " + " + other,
                sum + " / 7 - " + other,
                sum + " * " + other,
                "Math.log(1 + " + sum + " * " + sum + ")")
            + ";");
  }

  private String opening() {
    return lines(g.declarations.real(scope), g.objectStatements.opening(scope));
  }

  private String general() {
    List<String> body = new ArrayList<>(List.of(opening(), g.statements.several(scope, 2)));
    while (g.statements.hasRoom()) {
      body.add(g.statements.any(scope));
    }
    body.add(digest());
    body.add(finish());
    return String.join("\n", body);
  }

  /** Folds most variables into {@code total}, so that most of the work matters and some is dead. */
  private String digest() {
    List<String> terms = new ArrayList<>(List.of(g.reals.leaf(scope).text()));
    List<String> loops = new ArrayList<>();
    for (Variable variable : scope.all(Access.REBIND)) {
      if (g.dice.percent(15)) {
        continue;
      }
      String each = switch (variable.kind()) {
        case VECTOR, FLOATS -> "for (double e : #)";
        case MATRIX, JAGGED -> "for (double[] row : #) for (double e : row)";
        case CUBE -> "for (double[][] plane : #) for (double[] row : plane) for (double e : row)";
        default -> "";
      };
      if (!each.isEmpty()) {
        loops.add(each.replace("#", variable.name()) + " total = 0.95 * total + e;");
      } else if (List.of(Kind.REAL, Kind.FLOAT, Kind.ACCUMULATOR).contains(variable.kind())) {
        terms.add(g.reals.literal() + " * " + variable);
      }
    }
    for (Holder holder : List.copyOf(scope.holders())) {
      for (int samples = holder.access() == Access.READ ? 0 : g.dice.between(1, 2);
          samples > 0;
          samples--) {
        loops.add("total = 0.95 * total + " + g.objectStatements.sample(scope, holder) + ";");
      }
    }
    return lines("double total = " + String.join(" + ", terms) + ";", String.join("\n", loops));
  }

  private String finish() {
    if (returns.equals(Returns.REAL)) {
      return "return total" + (g.dice.percent(30) ? " * " + g.reals.positive(scope, 0) : "") + ";";
    }
    if (returns.equals(Returns.NOTHING)) {
      return "out[" + g.dice.below(2) + "] += total;";
    }
    return lines(
        "double[] result = " + bare(g.arrays.vector(scope, returns.length(), Access.WRITE)) + ";",
        "result[" + g.dice.below(returns.length()) + "] += total;",
        "return result;");
  }
}
