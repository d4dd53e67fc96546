package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;

import java.util.function.Predicate;

/** Stream pipelines over arrays, ranges and lists. */
final class Streams {
  /** Each is many functions to the processor. */
  private static final int MAX_PIPELINES = 4;

  private final Grammar g;
  private int pipelines;

  Streams(Grammar g) {
    this.g = g;
  }

  boolean arePossible(Scope scope) {
    return g.uses(Feature.STREAMS)
        && pipelines < MAX_PIPELINES
        && g.objects.canNest()
        && scope.trips() <= 45;
  }

  Real number(Scope scope) {
    return new Real(g.objects.nested(() -> reduced(scope)), Real.LIMIT);
  }

  String vector(Scope scope, int length) {
    return g.objects.nested(() -> numbers(scope, length) + ".toArray()");
  }

  String list(Scope scope, Shape element, Access needed) {
    int length = g.sizes.small();
    String stream = element.equals(Shape.BOX)
        ? numbers(scope, length) + ".boxed()"
        : range(length) + ".<" + element + ">mapToObj("
            + g.functions.fromIndex(scope, length, element, needed) + ")";
    return stream + g.dice.pick(".toList()", ".collect(Collectors.toList())");
  }

  private String reduced(Scope scope) {
    int length = g.length(scope);
    String threshold = g.name("number");
    String stream = numbers(scope, length)
        + (g.dice.percent(25) ? ".filter(" + threshold + " -> " + threshold + " > -0.21)" : "");
    return g.dice.oneOf(
        option(
            3,
            () -> stream + g.dice.pick(".max()", ".min()", ".findFirst()") + ".orElse("
                + g.reals.leaf(scope) + ")"),
        option(
            3,
            () -> stream + ".reduce(" + g.reals.leaf(scope) + ", "
                + g.functions.combiner(scope, Shape.REAL, Access.READ) + ")"),
        option(1, () -> stream + ".average().orElse(0.3)"),
        option(2, () -> "(" + stream + ".sum() / " + length + ")"));
  }

  private String numbers(Scope scope, int length) {
    pipelines++;
    Predicate<Place> list = Places.of(Form.LIST, Access.READ);
    Predicate<Place> array = Places.of(Form.ARRAY, Access.READ);
    Predicate<Place> function = Places.of(Shape.FUNCTION, Access.READ);
    boolean isSmall = length == g.sizes.small();
    String source = g.dice.oneOf(
        option(
            5,
            () -> g.dice.pick("Arrays.stream(", "DoubleStream.of(")
                + bare(g.arrays.vector(scope, length, Access.READ)) + ")"),
        option(
            3,
            () -> range(length) + ".mapToDouble("
                + g.functions.fromIndex(scope, length, Shape.REAL, Access.READ) + ")"),
        option(8, isSmall && g.places.has(scope, list), () -> elements(scope, list, "%s.stream()")),
        option(
            8,
            isSmall && g.places.has(scope, array),
            () -> elements(scope, array, "Arrays.stream(%s)")));
    return source
        + g.dice.oneOf(
            option(3, () -> ""),
            option(1, () -> g.dice.pick(".sorted()", ".map(Math::sin)")),
            option(
                4,
                () -> ".map(" + g.functions.from(scope, Shape.REAL, Access.READ, Shape.REAL) + ")"),
            option(
                4,
                scope.calls() == Calls.ALL && g.places.has(scope, function),
                () -> ".map(" + g.places.read(scope, function) + ")"));
  }

  private String elements(Scope scope, Predicate<Place> container, String stream) {
    Place place = g.places.pick(scope, container);
    return stream.formatted(g.places.read(scope, place)) + ".mapToDouble("
        + g.functions.from(scope, place.shape().element(), Access.READ, Shape.REAL) + ")";
  }

  private static String range(int length) {
    return "IntStream.range(0, " + length + ")";
  }
}
