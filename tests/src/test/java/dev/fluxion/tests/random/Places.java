package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Layout.bare;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads and writes what the holders in scope lead to. */
final class Places {
  private final Grammar g;

  Places(Grammar g) {
    this.g = g;
  }

  static Predicate<Place> of(Shape shape, Access needed) {
    return place -> place.shape().equals(shape) && place.gives(needed);
  }

  static Predicate<Place> of(Form form, Access needed) {
    return place -> place.shape().form() == form && place.gives(needed);
  }

  boolean has(Scope scope, Predicate<Place> wanted) {
    return scope.holders().stream().anyMatch(root -> leadsTo(scope, root, wanted));
  }

  boolean leadsTo(Scope scope, Holder root, Predicate<Place> wanted) {
    return from(scope, root).anyMatch(wanted);
  }

  Place pick(Scope scope, Predicate<Place> wanted) {
    List<Holder> roots =
        scope.holders().stream().filter(root -> leadsTo(scope, root, wanted)).toList();
    return pick(scope, g.dice.pickRecent(roots), wanted);
  }

  /** Favours short routes, though long ones are far more numerous. */
  Place pick(Scope scope, Holder root, Predicate<Place> wanted) {
    List<Place> all = from(scope, root).filter(wanted).toList();
    int steps = all.get(0).route().size() + g.dice.pick(List.of(0, 0, 1, 1, 2));
    return g.dice.pick(
        all.stream().filter(place -> place.route().size() <= steps).toList());
  }

  String read(Scope scope, Predicate<Place> wanted) {
    return read(scope, pick(scope, wanted));
  }

  String read(Scope scope, Place place) {
    return follow(scope, place, () -> g.ints.index(scope, g.sizes.small()));
  }

  /** For a place without operands: text that means the same variable when it is named again. */
  String steady(Scope scope, Place place) {
    return follow(scope, place, () -> g.ints.steadyIndex(scope, g.sizes.small()));
  }

  String assignment(Scope scope, Place place) {
    boolean isRoot = place.route().isEmpty();
    Access needed = place.root().access() == Access.REBIND ? Access.READ : Access.WRITE;
    String template = isRoot
        ? place.root() + " = $value"
        : place.last().write().orElseThrow().replace("$it", read(scope, place.owner()));
    String indexed = fill(template, "$index", () -> g.ints.index(scope, g.sizes.small()));
    return indexed.replace("$value", g.objects.value(scope, place.shape(), needed)) + ";";
  }

  private Stream<Place> from(Scope scope, Holder root) {
    return g.parts.routesFrom(root.shape()).stream()
        .map(route -> new Place(root, route))
        .filter(place -> place.isAllowedIn(scope) && (g.objects.canNest() || !place.hasOperands()));
  }

  private String follow(Scope scope, Place place, Supplier<String> index) {
    // What stands in for a missing part must be as writable as the part.
    Access needed = place.root().access().allows(Access.WRITE) ? Access.WRITE : Access.READ;
    String text = place.root().name();
    for (Part part : place.route()) {
      String step = fill(part.read(), "$index", index);
      step = fill(step, "$name", () -> g.name("found"));
      step = fill(step, "$real", () -> g.objects.nested(() -> bare(g.reals.leaf(scope))));
      step = fill(
          step, "$other", () -> g.objects.nested(() -> g.objects.any(scope, part.shape(), needed)));
      text = step.replace("$it", text);
    }
    return text;
  }

  private static String fill(String template, String hole, Supplier<String> filling) {
    return template.contains(hole) ? template.replace(hole, filling.get()) : template;
  }
}
