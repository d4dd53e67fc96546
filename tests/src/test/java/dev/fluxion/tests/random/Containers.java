package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes and rearranges arrays of objects, lists, maps and optionals. None ever changes its size for long. */
final class Containers {
  private final Grammar g;

  Containers(Grammar g) {
    this.g = g;
  }

  String fresh(Scope scope, Shape shape, Access needed) {
    Shape element = shape.element();
    Supplier<String> item = () -> g.objects.value(scope, element, needed);
    Supplier<String> items = () -> Layout.list(g.sizes.small(), item);
    Predicate<Place> alike = Places.of(shape, needed);
    boolean canCopy = g.places.has(scope, alike);
    return switch (shape.form()) {
      case ARRAY ->
        g.dice.oneOf(
            option(2, () -> "(new " + shape + " {" + items.get() + "})"),
            option(2, canCopy, () -> g.places.read(scope, alike) + ".clone()"),
            option(
                1,
                canCopy,
                () ->
                    "Arrays.copyOf(" + g.places.read(scope, alike) + ", " + g.sizes.small() + ")"));
      case LIST ->
        "((" + shape + ") new ArrayList<" + element + ">("
            + g.dice.oneOf(
                option(
                    3,
                    () -> g.dice.pick("List.<%s>of(", "Arrays.<%s>asList(").formatted(element)
                        + items.get() + ")"),
                option(
                    1,
                    () -> "Collections.<" + element + ">nCopies(" + g.sizes.small() + ", "
                        + item.get() + ")"),
                option(
                    3,
                    g.uses(Feature.STREAMS) && g.objects.canNest(),
                    () -> g.streams.list(scope, element, needed)),
                option(3, canCopy, () -> g.places.read(scope, alike)))
            + "))";
      case MAP ->
        "((" + shape + ") new " + g.dice.pick("HashMap", "TreeMap") + "<Integer, " + element + ">("
            + (canCopy && g.dice.percent(50) ? g.places.read(scope, alike) : entries(element, item))
            + "))";
      default ->
        "Optional.<" + element + ">"
            + (g.dice.percent(20)
                ? "empty()"
                : g.dice.pick("of(", "ofNullable(") + item.get() + ")");
    };
  }

  private String entries(Shape element, Supplier<String> item) {
    return IntStream.range(0, g.sizes.small())
        .mapToObj(key -> key + ", " + item.get())
        .collect(Collectors.joining(", ", "Map.<Integer, " + element + ">of(", ")"));
  }

  /** Declares a container and fills it in a loop. */
  String filled(Scope scope, Holder holder) {
    Shape shape = holder.shape();
    int size = g.sizes.small();
    Scope inner = scope.repeated(size);
    Variable i = g.loops.counter(inner, size);
    String item = g.objects.value(inner, shape.element(), Access.WRITE);
    String start = scope.declare(holder).declaration() + " = new ";
    String loop = Loops.upTo(i, size) + " " + holder;
    return switch (shape.form()) {
      case ARRAY ->
        lines(start + shape.element() + "[" + size + "];", loop + "[" + i + "] = " + item + ";");
      case LIST ->
        lines(
            start + g.dice.pick("ArrayList<>();", "LinkedList<>();"), loop + ".add(" + item + ");");
      default -> lines(start + "HashMap<>();", loop + ".put(" + i + ", " + item + ");");
    };
  }

  static boolean isIndexed(Shape shape) {
    return List.of(Form.ARRAY, Form.LIST, Form.MAP).contains(shape.form());
  }

  boolean canChange(Scope scope) {
    return g.places.has(scope, Containers::isChangeable);
  }

  private static boolean isChangeable(Place place) {
    return isIndexed(place.shape()) && place.gives(Access.WRITE) && !place.hasOperands();
  }

  String change(Scope scope) {
    Place place = g.places.pick(scope, Containers::isChangeable);
    String it = g.places.steady(scope, place);
    Shape element = place.shape().element();
    Supplier<String> item = () -> g.objects.value(scope, element, Access.WRITE);
    Supplier<String> index = () -> g.ints.index(scope, g.sizes.small());
    Supplier<String> replacement = () -> g.functions.from(scope, element, Access.WRITE, element);
    return switch (place.shape().form()) {
      case ARRAY ->
        g.dice.oneOf(
            option(
                1,
                () -> "Arrays.fill(" + it + ", 1, 2, " + g.objects.any(scope, element, Access.WRITE)
                    + ");"),
            option(
                2,
                () -> "System.arraycopy(" + it + ", 0, " + it + ", 1, " + (g.sizes.small() - 1)
                    + ");"));
      case LIST ->
        g.dice.oneOf(
            option(2, () -> "Collections.swap(" + it + ", 0, " + index.get() + ");"),
            option(1, () -> "Collections.reverse(" + it + ");"),
            option(2, () -> it + ".add(" + it + ".remove(0));"),
            option(
                2,
                () -> it + ".add(" + g.objects.value(scope.frozen(), element, Access.WRITE) + "); "
                    + it + ".remove(0);"),
            option(
                1,
                () -> it + ".sort(Comparator.<" + element + ">comparingDouble("
                    + g.functions.from(scope, element, Access.READ, Shape.REAL) + "));"),
            option(2, () -> it + ".replaceAll(" + replacement.get() + ");"));
      default ->
        g.dice.oneOf(
            option(1, () -> it + ".putIfAbsent(" + index.get() + ", " + item.get() + ");"),
            option(1, () -> it + ".put(0, " + it + ".put(1, " + it + ".get(0)));"),
            option(
                3,
                () -> it + ".merge(" + index.get() + ", " + item.get() + ", "
                    + g.functions.combiner(scope, element, Access.WRITE) + ");"));
    };
  }
}
