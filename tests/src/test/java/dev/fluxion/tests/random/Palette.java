package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The shapes that one program uses. There are few, so that most objects can stand in for one another. */
final class Palette {
  private final List<Shape> plain = new ArrayList<>();
  private final List<Shape> variables = new ArrayList<>();

  Palette(Dice dice, Set<Feature> features) {
    List<Form> containers = new ArrayList<>();
    for (Feature feature : features) {
      switch (feature) {
        case RECORDS -> {
          plain.addAll(
              dice.percent(50) ? List.of(Shape.POINT) : List.of(Shape.POINT, Shape.SEGMENT));
          containers.addAll(List.of(Form.ARRAY, Form.PAIR));
        }
        case MUTABLE_OBJECTS -> {
          plain.add(Shape.BODY);
          containers.addAll(List.of(Form.ARRAY, Form.CELL));
        }
        case INTERFACES -> {
          plain.add(Shape.CURVE);
          containers.add(Form.ARRAY);
        }
        case LAMBDAS -> {
          plain.add(Shape.FUNCTION);
          containers.addAll(List.of(Form.ARRAY, Form.CELL));
        }
        case BOXES, COLLECTIONS -> plain.add(Shape.BOX);
        default -> {}
      }
    }
    variables.addAll(plain);
    if (!plain.isEmpty() && dice.percent(20)) {
      variables.add(Shape.ANYTHING);
    }
    if (!containers.isEmpty() && dice.percent(70)) {
      addContainer(dice, dice.pick(containers));
    }
    if (features.contains(Feature.COLLECTIONS)) {
      addContainer(dice, Form.LIST);
      addContainer(
          dice, dice.pick(List.of(Form.LIST, Form.MAP, Form.MAP, Form.OPTIONAL, Form.OPTIONAL)));
    }
  }

  private void addContainer(Dice dice, Form container) {
    // Java has no arrays of generic types.
    Shape element = container == Form.ARRAY
        ? dice.pick(plain)
        : dice.percent(15) ? Shape.VECTOR : dice.pick(variables);
    variables.add(element.in(container));
  }

  boolean has(Shape shape) {
    return variables.contains(shape);
  }

  /** The shapes of variables. */
  List<Shape> all() {
    return variables;
  }

  /** Those that {@code instanceof} can find in an {@code Object}. */
  List<Shape> testable() {
    return Stream.concat(plain.stream(), Stream.of(Shape.VECTOR)).toList();
  }
}
