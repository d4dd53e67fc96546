package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expressions that give a value of some shape. Each has exactly that type, so it can be a receiver. */
final class ObjectExpressions {
  private static final int MAX_NESTING = 2;

  private final Grammar g;
  private int nesting;

  ObjectExpressions(Grammar g) {
    this.g = g;
  }

  boolean canNest() {
    return nesting < MAX_NESTING;
  }

  /** Makes an operand. Deep ones are kept simple, so that expressions end. */
  String nested(Supplier<String> operand) {
    nesting++;
    String text = operand.get();
    nesting--;
    return text;
  }

  /** For where the type is known, so that casts and boxing can be left to the compiler. */
  String value(Scope scope, Shape shape, Access needed) {
    if (shape.equals(Shape.BOX) && !g.usesFloats && g.dice.percent(50)) {
      return number(scope);
    }
    return bare(choose(scope, shape, needed, () -> {
      String text = bare(fresh(scope, shape, needed));
      String cast = "(" + shape + ") ";
      return text.startsWith(cast) ? text.substring(cast.length()) : text;
    }));
  }

  String any(Scope scope, Shape shape, Access needed) {
    return choose(scope, shape, needed, () -> fresh(scope, shape, needed));
  }

  private String choose(Scope scope, Shape shape, Access needed, Supplier<String> fresh) {
    if (shape.equals(Shape.REAL)) {
      return "(" + number(scope) + ")";
    }
    if (shape.equals(Shape.VECTOR)) {
      return nested(() -> g.arrays.vector(scope, g.sizes.small(), needed));
    }
    Predicate<Place> existing = Places.of(shape, needed);
    boolean exists = g.places.has(scope, existing);
    Returns returns = Returns.object(shape);
    return g.dice.oneOf(
        option(nesting == 0 ? 8 : 16, exists, () -> g.places.read(scope, existing)),
        option(
            4,
            exists && canNest(),
            () -> "(" + nested(() -> g.conditions.any(scope, 0)) + " ? "
                + g.places.read(scope, existing) + " : " + nested(() -> any(scope, shape, needed))
                + ")"),
        option(
            2,
            nesting == 0 && g.helpers.canCall(scope, returns),
            () -> g.helpers.call(scope, returns)),
        option(canNest() ? 7 : 1, fresh));
  }

  private String fresh(Scope scope, Shape shape, Access needed) {
    return nested(() -> switch (shape.form()) {
      case REAL, VECTOR -> any(scope, shape, needed);
      case BOX -> "Double.valueOf(" + number(scope) + ")";
      case POINT -> "new Vec(" + Layout.list(g.dice.percent(85) ? 2 : 1, () -> number(scope)) + ")";
      case SEGMENT ->
        "new Segment(" + values(scope, needed, Shape.POINT, Shape.POINT, Shape.VECTOR) + ", "
            + g.dice.below(2) + ")";
      case BODY -> body(scope, needed);
      case FUNCTION -> g.functions.function(scope);
      case CURVE -> g.functions.curve(scope);
      case ANYTHING -> "((Object) " + any(scope, g.dice.pick(g.palette.testable()), needed) + ")";
      case PAIR -> "new " + shape + "(" + values(scope, needed, Shape.BOX, shape.element()) + ")";
      case CELL -> "new " + shape + "(" + values(scope, needed, shape.element()) + ")";
      case ARRAY, LIST, MAP, OPTIONAL -> g.containers.fresh(scope, shape, needed);
    });
  }

  String values(Scope scope, Access needed, Shape... shapes) {
    return Stream.of(shapes)
        .map(shape -> value(scope, shape, needed))
        .collect(Collectors.joining(", "));
  }

  private String body(Scope scope, Access needed) {
    return g.dice.oneOf(
        option(4, () -> "new Body(" + values(scope, needed, Shape.REAL, Shape.VECTOR) + ")"),
        option(2, () -> "new Body(" + number(scope) + ")"),
        option(
            4,
            g.places.has(scope, Places.of(Shape.BODY, needed)),
            () -> "new Body(" + number(scope) + ", "
                + g.places.read(scope, Places.of(Shape.BODY, needed)) + ")"),
        option(
            4, () -> "((Body) new Heavy(" + values(scope, needed, Shape.REAL, Shape.REAL) + "))"));
  }

  /** Sometimes a constant, so that passive objects meet active ones. */
  private String number(Scope scope) {
    return bare(
        g.dice.percent(15)
            ? g.reals.literal()
            : nested(() -> g.reals
                .within(Real.LIMIT, scope, nesting <= MAX_NESTING ? g.dice.below(2) : 0)
                .text()));
  }
}
