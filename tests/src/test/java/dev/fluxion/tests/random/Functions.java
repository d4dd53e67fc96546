package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.function.Predicate;
import java.util.function.Supplier;

/** Lambdas, method references, and the classes that implement {@code Curve}. */
final class Functions {
  /** A function wraps one other at most, and only where code runs a few times, so that calls stay cheap. */
  private static final int MAX_WRAPPING_TRIPS = 9;

  private final Grammar g;

  Functions(Grammar g) {
    this.g = g;
  }

  String function(Scope scope) {
    Predicate<Place> function = Places.of(Shape.FUNCTION, Access.READ);
    return g.dice.oneOf(
        option(8, () -> cast(Shape.FUNCTION, lambda(scope.stored().frozen()))),
        option(1, () -> cast(Shape.FUNCTION, g.dice.pick("Math::sin", "Math::tanh", "Math::atan"))),
        option(2, () -> "damping(" + g.objects.values(scope, Access.READ, Shape.REAL) + ")"),
        reference(scope, Shape.FUNCTION, Shape.POINT, Access.READ, "measure"),
        reference(scope, Shape.FUNCTION, Shape.BODY, Access.READ, "energy"),
        option(
            8,
            canWrap(scope, function),
            () -> g.places.read(scope, function) + g.dice.pick(".andThen(", ".compose(")
                + lambda(scope.stored().frozen()) + ")"),
        option(
            3,
            canWrap(scope, function),
            () -> "shifted(" + g.places.read(scope, function) + ", "
                + g.objects.values(scope, Access.READ, Shape.REAL) + ")"));
  }

  String curve(Scope scope) {
    Predicate<Place> curve = Places.of(Shape.CURVE, Access.WRITE);
    Predicate<Place> function = Places.of(Shape.FUNCTION, Access.READ);
    Predicate<Place> body = Places.of(Shape.BODY, Access.WRITE);
    Supplier<String> number = () -> g.objects.values(scope, Access.READ, Shape.REAL);
    return g.dice.oneOf(
        option(3, () -> cast(Shape.CURVE, "new Line(" + Layout.list(2, number) + ")")),
        option(
            3,
            () -> cast(
                Shape.CURVE,
                g.dice.pick("new Flat(", "new Wave(", "new Wave(") + number.get() + ")")),
        option(
            2, () -> cast(Shape.CURVE, g.dice.pick("Bend.SOFT", "Bend.SHARP", "Bend.values()[1]"))),
        option(3, () -> cast(Shape.CURVE, lambda(scope.stored()))),
        option(
            5,
            g.places.has(scope.stored(), Assignments.FIELD),
            () -> cast(Shape.CURVE, remembering(scope.stored()))),
        option(
            4,
            scope.calls() == Calls.ALL && g.objects.canNest(),
            () -> cast(Shape.CURVE, anonymous(scope))),
        reference(scope, Shape.CURVE, Shape.BODY, Access.WRITE, "step"),
        option(
            10,
            g.places.has(scope, body),
            () ->
                cast(Shape.CURVE, g.places.read(scope, body) + ".new Probe(" + number.get() + ")")),
        option(
            2,
            canWrap(scope, function),
            () -> cast(Shape.CURVE, g.places.read(scope, function) + "::applyAsDouble")),
        option(
            5,
            canWrap(scope, curve),
            () -> cast(
                Shape.CURVE,
                "new Blend(" + g.places.read(scope, curve) + ", " + number.get() + ")")));
  }

  /** A lambda for the library to call at once, which changes nothing. */
  String from(Scope scope, Shape parameter, Access access, Shape result) {
    Scope inner = applied(scope);
    Holder given = parameter(inner, parameter, access);
    return given + " -> " + result(inner, given, result, access);
  }

  String combiner(Scope scope, Shape shape, Access access) {
    Scope inner = applied(scope);
    Holder first = parameter(inner, shape, access);
    Holder second = parameter(inner, shape, access);
    return "(" + first + ", " + second + ") -> " + result(inner, second, shape, access);
  }

  String fromIndex(Scope scope, int length, Shape result, Access needed) {
    Scope inner = applied(scope);
    return g.loops.counter(inner, length) + " -> " + g.objects.value(inner, result, needed);
  }

  /** A lambda for the library to call at once, for its effects. */
  String consumer(Scope scope, Shape parameter, Access access) {
    Scope inner = scope.repeated(g.sizes.small()).captured();
    // A call might rearrange the collection that is being walked.
    inner.restrict(Calls.METHODS);
    return block(parameter(inner, parameter, access) + " ->", g.assignments.any(inner));
  }

  private String result(Scope inner, Holder given, Shape result, Access needed) {
    return result.equals(Shape.REAL)
        ? "0.5 * (" + g.objectStatements.sample(inner, given) + " + "
            + g.objects.any(inner, result, needed) + ")"
        : g.objects.value(inner, result, needed);
  }

  private Scope applied(Scope scope) {
    return scope.repeated(g.sizes.small()).captured().frozen();
  }

  private Holder parameter(Scope inner, Shape shape, Access access) {
    return inner.declare(g.holder(shape, access, Holder.Binding.FINAL));
  }

  String lambda(Scope inner) {
    Variable t = inner.declare(g.variable(Kind.REAL, 0, Access.WRITE));
    return g.objects.canNest() && g.dice.percent(50)
        ? block(t + " ->", body(inner))
        : t + " -> 0.5 * (" + t + " * " + g.reals.within(1, inner, 0) + " + "
            + g.objects.any(inner, Shape.REAL, Access.READ) + ")";
  }

  /** A lambda that keeps its state in what it captures. */
  private String remembering(Scope inner) {
    String state = g.places.steady(inner, g.places.pick(inner, Assignments.FIELD));
    Variable t = inner.declare(g.variable(Kind.REAL, 0, Access.WRITE));
    return t + " -> " + state + " = Math.sin(" + state + " + " + t + " * "
        + g.reals.within(1, inner, 0) + ")";
  }

  private String anonymous(Scope scope) {
    Scope inner = scope.stored();
    String initial = g.objects.value(inner, Shape.REAL, Access.READ);
    Variable field = inner.declare(g.variable(Kind.REAL, 0, Access.WRITE));
    Variable t = inner.declare(g.variable(Kind.REAL, 0, Access.WRITE));
    return block(
        "new Curve()",
        lines(
            field.declaration() + " = " + initial + ";",
            block("public double at(" + t.declaration() + ")", body(inner))));
  }

  /** Statements that end by returning a number. */
  String body(Scope scope) {
    Scope inner = scope.returning(Returns.REAL);
    return lines(g.statements.body(inner), g.branches.returnStatement(inner));
  }

  private Dice.Option<String> reference(
      Scope scope, Shape type, Shape receiver, Access needed, String method) {
    Predicate<Place> wanted = Places.of(receiver, needed);
    return option(
        3,
        g.places.has(scope, wanted),
        () -> cast(type, g.places.read(scope, wanted) + "::" + method));
  }

  private boolean canWrap(Scope scope, Predicate<Place> wrapped) {
    return scope.calls() == Calls.ALL
        && scope.trips() <= MAX_WRAPPING_TRIPS
        && g.places.has(scope, wrapped);
  }

  private static String cast(Shape shape, String expression) {
    return "((" + shape + ") " + expression + ")";
  }
}
