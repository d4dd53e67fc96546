package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Statements that declare, change and walk objects. */
final class ObjectStatements {
  private static final Predicate<Place> NUMBER = Places.of(Shape.REAL, Access.READ);
  private static final Predicate<Place> BODY = Places.of(Shape.BODY, Access.WRITE);

  private static final Predicate<Place> REFERENCE =
      place -> place.isAssignable() && !place.shape().equals(Shape.REAL);

  private final Grammar g;

  ObjectStatements(Grammar g) {
    this.g = g;
  }

  /** Gives the program something of each of its shapes to start from. */
  String opening(Scope scope) {
    List<String> statements = new ArrayList<>();
    if (!g.palette.all().isEmpty() || g.uses(Feature.STREAMS)) {
      statements.add(capture(scope));
    }
    for (Shape shape : g.palette.all()) {
      statements.add(g.dice.percent(80) ? declare(scope, shape) : "");
    }
    return lines(statements.toArray(String[]::new));
  }

  String declaration(Scope scope) {
    Shape shape = g.dice.pick(g.palette.all());
    boolean mayCapture = shape.equals(Shape.FUNCTION) || shape.equals(Shape.CURVE);
    return lines(mayCapture ? capture(scope) : "", declare(scope, shape));
  }

  /** A final variable, which lambdas can see. */
  private String capture(Scope scope) {
    Shape shape = g.dice.percent(50) ? Shape.REAL : Shape.VECTOR;
    return initialise(
        scope,
        g.holder(shape, g.dice.percent(70) ? Access.WRITE : Access.READ, Holder.Binding.FINAL));
  }

  private String declare(Scope scope, Shape shape) {
    Access access = g.dice.percent(15) && !shape.equals(Shape.CURVE) ? Access.REBIND : Access.WRITE;
    Holder holder =
        g.holder(shape, access, g.dice.percent(25) ? Holder.Binding.FINAL : Holder.Binding.LOCAL);
    return Containers.isIndexed(shape) && g.dice.percent(60)
        ? g.containers.filled(scope, holder)
        : initialise(scope, holder);
  }

  private String initialise(Scope scope, Holder holder) {
    Access needed = holder.access() == Access.WRITE ? Access.WRITE : Access.READ;
    String value = g.objects.value(scope, holder.shape(), needed);
    return scope.declare(holder).declaration() + " = " + value + ";";
  }

  String action(Scope scope, boolean canLoop) {
    Predicate<Place> property = NUMBER.and(Place::isAssignable);
    Predicate<Place> box = Places.of(Shape.BOX, Access.READ).and(Place::isVariable);
    Predicate<Place> swappable = REFERENCE
        .and(Place::isVariable)
        .and(place -> !place.hasOperands() && place.root().access() == Access.WRITE);
    Predicate<Place> curve = Places.of(Shape.CURVE, Access.WRITE);
    boolean hasBody = g.places.has(scope, BODY);
    return g.dice.oneOf(
        option(1, () -> g.assignments.any(scope)),
        option(
            14,
            g.places.has(scope, REFERENCE),
            () -> g.places.assignment(scope, g.places.pick(scope, REFERENCE))),
        option(
            5,
            g.places.has(scope, property),
            () -> g.places.assignment(scope, g.places.pick(scope, property))),
        option(
            3,
            g.places.has(scope, box),
            () -> g.places.read(scope, box) + " *= " + bare(g.reals.within(1, scope, 1)) + ";"),
        option(2, g.places.has(scope, swappable), () -> swap(scope, swappable)),
        option(8, g.containers.canChange(scope), () -> g.containers.change(scope)),
        option(
            5,
            hasBody && scope.calls().allows(Calls.METHODS),
            () -> g.places.read(scope, BODY) + ".meet("
                + g.objects.value(scope, Shape.BODY, Access.WRITE) + ");"),
        option(
            3,
            scope.calls() == Calls.ALL && g.places.has(scope, curve),
            () -> g.places.read(scope, curve) + ".at(" + g.reals.storable(scope) + ");"),
        option(2, canLoop && hasBody, () -> walk(scope)),
        option(
            1,
            canLoop && hasBody,
            () -> block(
                "synchronized (" + g.places.read(scope, BODY) + ")",
                g.statements.body(scope.nested()))),
        option(
            5,
            canLoop && g.places.has(scope, ObjectStatements::isContainer),
            () -> forEach(scope)));
  }

  private String swap(Scope scope, Predicate<Place> swappable) {
    Place place = g.places.pick(scope, swappable);
    Place other = g.places.pick(scope, swappable.and(Places.of(place.shape(), Access.WRITE)));
    return g.arrayStatements.swap(g.places.steady(scope, place), g.places.steady(scope, other));
  }

  /** Follows links that may end or go round. */
  private String walk(Scope scope) {
    Scope inner = scope.repeated(3);
    Variable i = g.loops.counter(inner, 3);
    Holder body = inner.declare(g.holder(Shape.BODY, Access.WRITE, Holder.Binding.LOCAL));
    return lines(
        body.declaration() + " = " + g.places.read(scope, BODY) + ";",
        g.loops.loop(
            inner,
            "for (int " + i + " = 0; " + body + " != null && " + i + " < 3; " + i + "++, " + body
                + " = " + body + g.dice.pick(".next)", ".partner)")));
  }

  private String forEach(Scope scope) {
    Place place = g.places.pick(scope, ObjectStatements::isContainer);
    Form form = place.shape().form();
    Access access = place.gives(Access.WRITE) ? Access.WRITE : Access.READ;
    String elements = g.places.read(scope, place) + (form == Form.MAP ? ".values()" : "");
    if (form != Form.ARRAY && g.dice.percent(30)) {
      return elements + ".forEach(" + g.functions.consumer(scope, place.shape().element(), access)
          + ");";
    }
    Scope inner = scope.repeated(g.sizes.small());
    Holder element = inner.declare(g.holder(place.shape().element(), access, Holder.Binding.FINAL));
    String header = "for (" + element.declaration() + " : ";
    if (form == Form.LIST && g.dice.percent(50)) {
      Variable sum = g.variable(Kind.ACCUMULATOR, 0, Access.WRITE);
      String term = sample(inner.frozen(), element.readOnly());
      return lines(
          scope.declare(sum).declaration() + " = 0;",
          header + elements + ") " + sum + " = 0.9 * " + sum + " + " + term + ";");
    }
    // The body may rearrange the list.
    return g.loops.loop(
        inner, header + (form == Form.LIST ? "List.copyOf(" + elements + ")" : elements) + ")");
  }

  /** Some number that the holder leads to, if it leads to any from here. */
  String sample(Scope scope, Holder holder) {
    return g.places.leadsTo(scope, holder, NUMBER)
        ? g.places.read(scope, g.places.pick(scope, holder, NUMBER))
        : g.reals.leaf(scope).text();
  }

  boolean canTest(Scope scope) {
    return g.places.has(scope, ObjectStatements::isTestable);
  }

  private static boolean isTestable(Place place) {
    return List.of(Form.BODY, Form.POINT, Form.CURVE, Form.OPTIONAL)
        .contains(place.shape().form());
  }

  String test(Scope scope) {
    Place place = g.places.pick(scope, ObjectStatements::isTestable);
    Supplier<String> other = () -> g.places.read(scope, Places.of(place.shape(), Access.READ));
    return "(" + g.places.read(scope, place)
        + switch (place.shape().form()) {
          case BODY ->
            g.dice.percent(50)
                ? " == " + other.get()
                : g.dice.pick(" instanceof Heavy", ".partner == null");
          case POINT -> g.dice.pick(" != (", ".equals(") + other.get() + ")";
          case CURVE -> g.dice.pick(" instanceof Flat", " instanceof Bend", " == Bend.SOFT");
          default -> ".isPresent()";
        }
        + ")";
  }

  private static boolean isContainer(Place place) {
    return Containers.isIndexed(place.shape());
  }
}
