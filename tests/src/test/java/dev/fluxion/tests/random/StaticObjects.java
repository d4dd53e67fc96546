package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Static constants that all calls share, and static fields that receive whatever the program stores in them. */
final class StaticObjects {
  private final Grammar g;
  private final List<Holder> holders = new ArrayList<>();

  StaticObjects(Grammar g) {
    this.g = g;
  }

  void draw() {
    for (Shape shape : g.palette.all()) {
      if (g.dice.percent(30) && !hidesFunction(shape)) {
        holders.add(new Holder(g.name("SHARED") + "_", shape, Access.READ, Holder.Binding.FINAL));
      }
    }
    if (g.uses(Feature.STATIC_FIELDS)) {
      List<Shape> shapes = new ArrayList<>(List.of(Shape.REAL, Shape.VECTOR));
      shapes.addAll(g.palette.all());
      for (int fields = g.dice.between(1, 2); fields > 0; fields--) {
        holders.add(new Holder(
            g.name("global") + "_", g.dice.pick(shapes), Access.WRITE, Holder.Binding.STATIC));
      }
    }
  }

  /** A lambda that an object from outside holds is of an unknown class, and is rightly refused. */
  private boolean hidesFunction(Shape shape) {
    return !shape.equals(Shape.FUNCTION)
        && g.parts.routesFrom(shape).stream()
            .flatMap(List::stream)
            .anyMatch(part -> part.shape().equals(Shape.FUNCTION));
  }

  void declareIn(Scope scope) {
    holders.forEach(holder -> scope.declare(scope.allowsEffects() ? holder : holder.readOnly()));
  }

  /** Statements on one line that make a call independent of those before it. */
  String resets() {
    return holders.stream()
        .filter(Holder::isAssignable)
        .map(holder -> " " + holder + " = " + constant(holder).replace('\n', ' ') + ";")
        .collect(Collectors.joining());
  }

  /** Declarations of those that the methods mention. No name is the start of another. */
  String usedBy(String methods) {
    return holders.stream()
        .filter(holder -> methods.contains(holder.name()))
        .map(holder -> g.dice.pick("private static ", "static ") + holder.declaration()
            + (holder.isAssignable() ? "" : " = " + constant(holder)) + ";")
        .collect(Collectors.joining("\n"));
  }

  private String constant(Holder holder) {
    // A constant's lambda is known only if it is written out there.
    return holder.shape().equals(Shape.FUNCTION)
        ? g.functions.lambda(Scope.ofMethod())
        : g.objects.value(Scope.ofMethod(), holder.shape(), Access.WRITE);
  }
}
