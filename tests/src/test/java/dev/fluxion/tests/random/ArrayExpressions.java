package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

import java.util.List;
import java.util.function.IntFunction;

/** Expressions that give an array of doubles or an element of one. */
final class ArrayExpressions {
  private static final List<Kind> KINDS = List.of(Kind.VECTOR, Kind.MATRIX, Kind.JAGGED, Kind.CUBE);

  private final Grammar g;

  ArrayExpressions(Grammar g) {
    this.g = g;
  }

  boolean hasElement(Scope scope, Access needed) {
    return !candidates(scope, needed).isEmpty();
  }

  String element(Scope scope, Access needed) {
    return element(scope, needed, length -> g.ints.index(scope, length));
  }

  /** A writable element that can be named twice in a row. */
  String steadyElement(Scope scope) {
    return element(scope, Access.WRITE, length -> g.ints.steadyIndex(scope, length));
  }

  private String element(Scope scope, Access needed, IntFunction<String> index) {
    Variable array = g.dice.pickRecent(candidates(scope, needed));
    return innermost(array, index) + "[" + index.apply(array.size()) + "]";
  }

  /** An array of exactly this length, as often as not one that already has another name. */
  String vector(Scope scope, int length, Access needed) {
    return g.dice.oneOf(
        option(12, hasExisting(scope, length, needed), () -> existing(scope, length, needed)),
        option(
            4,
            hasExisting(scope, length, needed),
            () -> "(" + g.conditions.any(scope, 0) + " ? " + existing(scope, length, needed) + " : "
                + vector(scope, length, needed) + ")"),
        option(
            3,
            g.helpers.canCall(scope, Returns.vector(length)),
            () -> g.helpers.call(scope, Returns.vector(length))),
        option(
            8,
            length == g.sizes.small() && g.places.has(scope, Places.of(Shape.VECTOR, needed)),
            () -> g.places.read(scope, Places.of(Shape.VECTOR, needed))),
        option(4, g.streams.arePossible(scope), () -> g.streams.vector(scope, length)),
        option(6, () -> fresh(scope, length)));
  }

  String fresh(Scope scope, int length) {
    return g.dice.oneOf(
        option(1, () -> "(new double[" + length + "])"),
        option(
            3, length == g.sizes.small(), () -> "(new double[] {" + elements(scope, length) + "})"),
        option(
            5,
            hasExisting(scope, length, Access.READ),
            () -> existing(scope, length, Access.READ) + ".clone()"),
        option(
            2,
            scope.has(Kind.VECTOR, Access.READ),
            () -> "Arrays.copyOf(" + g.pick(scope, Kind.VECTOR, Access.READ) + ", " + length + ")"),
        option(2, scope.has(Kind.VECTOR, Access.READ), () -> {
          Variable source = g.pick(scope, Kind.VECTOR, Access.READ);
          int from = g.dice.below(source.size());
          return "Arrays.copyOfRange(" + source + ", " + from + ", " + (from + length) + ")";
        }));
  }

  String elements(Scope scope, int count) {
    return Layout.list(
        count, () -> bare(g.reals.within(Real.LIMIT, scope, g.dice.percent(20) ? 1 : 0)));
  }

  private boolean hasExisting(Scope scope, int length, Access needed) {
    return !withRowsOf(scope, length, needed).isEmpty();
  }

  private String existing(Scope scope, int length, Access needed) {
    return innermost(
        g.dice.pick(withRowsOf(scope, length, needed)), size -> g.ints.index(scope, size));
  }

  private String innermost(Variable array, IntFunction<String> index) {
    return switch (array.kind()) {
      case VECTOR -> array.name();
      case CUBE -> array + "[" + index.apply(2) + "][" + index.apply(g.sizes.rows()) + "]";
      default -> array + "[" + index.apply(g.sizes.rows()) + "]";
    };
  }

  private static List<Variable> withRowsOf(Scope scope, int length, Access needed) {
    return candidates(scope, needed).stream()
        .filter(array -> array.kind() != Kind.JAGGED && array.size() == length)
        .toList();
  }

  private static List<Variable> candidates(Scope scope, Access needed) {
    return scope.all(needed).stream()
        .filter(variable -> KINDS.contains(variable.kind()))
        .toList();
  }
}
