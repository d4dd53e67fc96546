package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What each shape holds, and the routes of a few steps that lead into it. */
final class Parts {
  private static final int MAX_STEPS = 3;

  private final Grammar g;
  private final Map<Shape, List<List<Part>>> routes = new HashMap<>();

  Parts(Grammar g) {
    this.g = g;
  }

  /** Shortest first, starting with the empty route. */
  List<List<Part>> routesFrom(Shape start) {
    return routes.computeIfAbsent(start, this::explore);
  }

  private List<List<Part>> explore(Shape start) {
    List<List<Part>> found = new ArrayList<>(List.of(List.of()));
    for (int i = 0; i < found.size() && found.get(i).size() < MAX_STEPS; i++) {
      List<Part> route = found.get(i);
      for (Part part : of(route.isEmpty() ? start : route.get(route.size() - 1).shape())) {
        found.add(Stream.concat(route.stream(), Stream.of(part)).toList());
      }
    }
    return found;
  }

  private List<Part> of(Shape shape) {
    return switch (shape.form()) {
      case REAL -> List.of();
      case VECTOR -> List.of(Part.variable(Shape.REAL, "$it[$index]"));
      case BOX ->
        List.of(Part.readable(Shape.REAL, "$it"), Part.readable(Shape.REAL, "$it.doubleValue()"));
      case POINT ->
        List.of(
            Part.readable(Shape.REAL, "$it.x()"),
            Part.readable(Shape.REAL, "$it.y()"),
            Part.readable(Shape.REAL, "$it.y"),
            Part.call("$it.measure($real)", Calls.METHODS, Part.Risk.NONE),
            Part.readable(Shape.POINT, "$it.turned($other)"),
            Part.readable(Shape.POINT, "$it.scaled($real)"));
      case SEGMENT ->
        List.of(
            Part.readable(Shape.POINT, "$it.from()"),
            Part.readable(Shape.POINT, "$it.to"),
            Part.readable(Shape.VECTOR, "$it.weights()"),
            Part.readable(Shape.REAL, "$it.weighted()"),
            Part.readable(Shape.SEGMENT, "$it.reversed()"));
      case BODY -> ofBody();
      case FUNCTION -> List.of(Part.call("$it.applyAsDouble($real)", Calls.ALL, Part.Risk.NONE));
      case CURVE ->
        List.of(
            Part.call("$it.at($real)", Calls.ALL, Part.Risk.MUTATES),
            Part.call("$it.at($real)", Calls.ALL, Part.Risk.MUTATES),
            Part.call("$it.twice($real)", Calls.ALL, Part.Risk.MUTATES),
            Part.readable(Shape.REAL, "($it instanceof Line $name ? $name.slope() : $real)"));
      case ANYTHING ->
        g.palette.testable().stream()
            .flatMap(inside -> Stream.of(
                Part.readable(inside, "($it instanceof " + inside + " $name ? $name : $other)"),
                Part.failing(inside, "((" + inside + ") $it)")))
            .toList();
      case PAIR ->
        List.of(
            Part.readable(Shape.BOX, "$it.first()"),
            Part.readable(shape.element(), "$it.second()"));
      case CELL ->
        List.of(
            Part.variable(shape.element(), "$it.content"),
            Part.property(shape.element(), "$it.get()", "$it.set($value)"));
      case ARRAY -> List.of(Part.variable(shape.element(), "$it[$index]"));
      case LIST ->
        List.of(Part.property(shape.element(), "$it.get($index)", "$it.set($index, $value)"));
      case MAP ->
        List.of(
            Part.property(shape.element(), "$it.get($index)", "$it.put($index, $value)"),
            Part.readable(shape.element(), "$it.getOrDefault(1 + ($index), $other)"));
      case OPTIONAL ->
        List.of(
            Part.readable(shape.element(), "$it.orElse($other)"),
            Part.failing(shape.element(), "$it.get()"));
    };
  }

  private List<Part> ofBody() {
    List<Part> parts = new ArrayList<>(List.of(
        Part.variable(Shape.REAL, "$it.position"),
        Part.variable(Shape.REAL, "$it.speed"),
        Part.property(Shape.REAL, "$it.getSpeed()", "$it.setSpeed($value)"),
        Part.readable(Shape.REAL, "$it.charge"),
        Part.readable(Shape.REAL, "($it instanceof Heavy $name ? $name.mass : $real)"),
        Part.failing(Shape.REAL, "((Heavy) $it).mass"),
        Part.call("$it.energy($real)", Calls.METHODS, Part.Risk.NONE),
        Part.call("$it.step($real)", Calls.METHODS, Part.Risk.MUTATES),
        Part.variable(Shape.VECTOR, "$it.history"),
        Part.variable(Shape.BODY, "$it.next"),
        Part.property(Shape.BODY, "$it.partnerOrSelf()", "$it.partner = $value"),
        Part.failing(Shape.BODY, "$it.partner.next")));
    if (g.palette.has(Shape.POINT)) {
      parts.add(Part.variable(Shape.POINT, "$it.heading"));
    }
    if (g.palette.has(Shape.FUNCTION)) {
      parts.add(Part.variable(Shape.FUNCTION, "$it.force"));
    }
    return parts;
  }
}
