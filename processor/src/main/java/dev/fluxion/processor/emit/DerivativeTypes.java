package dev.fluxion.processor.emit;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses the type in which users see the derivative of each shape. Declared types that can hold
 * the same mutable object share one generated class, since that object has only one derivative.
 */
final class DerivativeTypes {
  private final Map<Shape.Instances, DerivativeClass> classes = new LinkedHashMap<>();

  /** Adds the generated classes to {@code home}. */
  DerivativeTypes(GeneratedClass home, List<Signature> signatures) {
    Set<Shape> published = new HashSet<>();
    Set<Shape> all = new LinkedHashSet<>();
    for (Signature signature : signatures) {
      signature.shapes().forEach(shape -> all.addAll(shape.closure()));
      if (signature.visibility() != Signature.Visibility.PACKAGE) {
        signature.shapes().forEach(shape -> published.addAll(shape.closure()));
      }
    }
    for (List<Shape.Instances> group : groups(all)) {
      DerivativeClass generated =
          new DerivativeClass(home, group, group.stream().anyMatch(published::contains));
      group.forEach(shape -> classes.put(shape, generated));
    }
    classes.values().stream().distinct().forEach(generated -> generated.write(this));
  }

  private static List<List<Shape.Instances>> groups(Set<Shape> shapes) {
    List<List<Shape.Instances>> groups = new ArrayList<>();
    for (Shape shape : shapes) {
      if (shape instanceof Shape.Instances instances && !shape.isOwnDerivative()) {
        Set<String> own = mutableClasses(List.of(instances));
        List<List<Shape.Instances>> related =
            Lists.filter(groups, group -> !Collections.disjoint(own, mutableClasses(group)));
        groups.removeAll(related);
        groups.add(
            Lists.concat(related.stream().flatMap(List::stream).toList(), List.of(instances)));
      }
    }
    return groups;
  }

  private static Set<String> mutableClasses(List<Shape.Instances> shapes) {
    return shapes.stream()
        .flatMap(shape -> shape.variants().stream())
        .filter(variant -> !variant.isValue())
        .map(Variant::key)
        .collect(Collectors.toSet());
  }

  Type of(Shape shape) {
    if (shape.isOwnDerivative()) {
      return shape.type();
    }
    if (!(shape instanceof Shape.Container container)) {
      return classOf((Shape.Instances) shape).type;
    }
    Type element = of(container.element());
    return switch (container.kind()) {
      case ARRAY -> new ArrayType(element);
      case LIST -> container("List", element);
      case MAP -> container("Map", container.key(), element);
      case OPTIONAL -> container("Optional", element);
    };
  }

  /** Takes a shape that is not its own derivative. */
  DerivativeClass classOf(Shape.Instances shape) {
    return Maps.get(classes, shape);
  }

  private static Type container(String name, Type... arguments) {
    return new ObjectType("java.util", List.of(name), List.of(arguments));
  }
}
