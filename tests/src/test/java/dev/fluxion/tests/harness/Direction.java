package dev.fluxion.tests.harness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random value of the same shape for each active argument, to serve as tangents or as adjoint buffers. */
final class Direction {
  private final Map<String, Object> components = new LinkedHashMap<>();

  Direction(List<Argument> point, Random random) {
    point.stream()
        .filter(Argument::isActive)
        .forEach(argument ->
            components.put(argument.name(), Values.randomLike(argument.value(), random)));
  }

  /** The component itself, which a generated method may overwrite. */
  Object of(Argument argument) {
    return components.get(argument.name());
  }

  double[] leaves() {
    return Values.flatten(components.values().toArray());
  }

  double[] arrayLeaves() {
    return Values.flatten(components.values().stream().filter(Values::isArray).toArray());
  }

  List<Argument> stepFrom(List<Argument> point, double step) {
    return point.stream()
        .map(argument -> argument.isActive()
            ? Argument.active(argument.name(), Values.moved(argument.value(), of(argument), step))
            : argument)
        .toList();
  }
}
