package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state of a loop from its roots, between two iterations. Two states that differ only in the
 * identities of what the loop has made are listed in the same order.
 */
final class StateWalk {
  /** The user's arrays and objects, and the shadows that references lead to. */
  final List<Object> primals = new ArrayList<>();

  final List<Object> shadows = new ArrayList<>();

  private final StateShape shape;
  private final Identities identities;
  private final Visited seen = new Visited();

  StateWalk(StateShape shape, Identities identities, List<?> primalRoots, List<?> shadowRoots) {
    this.shape = shape;
    this.identities = identities;
    primalRoots.forEach(this::reachPrimal);
    shadowRoots.forEach(this::reachShadow);
    for (int i = 0; i < primals.size(); i++) {
      explore(primals.get(i));
    }
    for (int i = 0; i < shadows.size(); i++) {
      exploreShadow(shadows.get(i));
    }
  }

  private void reachPrimal(@Nullable Object value) {
    Closures.Body lambda = Closures.bodyOf(value);
    if (value != null && seen.add(value)) {
      primals.add(lambda == null ? value : lambda);
    }
  }

  private void reachShadow(@Nullable Object value) {
    if (value != null && seen.add(value)) {
      shadows.add(value);
    }
  }

  private void explore(Object primal) {
    if (primal instanceof Object[] elements) {
      Arrays.asList(elements).forEach(this::reachPrimal);
    } else if (!primal.getClass().isArray()) {
      shape.referencesOf(primal).forEach(field -> reachPrimal(Fields.read(field, primal)));
      if (shape.throughCollections) {
        elementsOf(primal).forEach(this::reachPrimal);
      }
    }
    // Such a shadow may be made at any time, but is then empty. So it is searched, and not listed.
    Object shadow = mayHaveShadowByIdentity(primal) ? identities.peek(primal) : null;
    if (shadow != null) {
      exploreShadow(shadow);
    }
  }

  private void exploreShadow(Object shadow) {
    if (shadow instanceof Object[] elements) {
      Arrays.asList(elements).forEach(this::reachShadow);
    } else if (!shadow.getClass().isArray()) {
      shape.referencesOf(shadow).forEach(field -> reachShadow(Fields.read(field, shadow)));
    }
  }

  static Collection<?> elementsOf(Object container) {
    if (container instanceof Map<?, ?> map) {
      return Stream.concat(map.keySet().stream(), map.values().stream()).toList();
    } else if (container instanceof Map.Entry<?, ?> entry) {
      return Arrays.asList(entry.getKey(), entry.getValue());
    }
    return container instanceof Collection<?> elements ? elements : List.of();
  }

  private boolean mayHaveShadowByIdentity(Object primal) {
    Class<?> element = primal.getClass().getComponentType();
    return shape.throughIdentities
        && (element == null || !(element.isPrimitive() || element.isArray()));
  }

  /** All that an iteration may change in what was found. The numbers in shadows are adjoints, and stay. */
  List<Cell> cells() {
    List<Cell> cells = new ArrayList<>();
    for (Object primal : primals) {
      if (primal.getClass().isArray()) {
        cells.add(new Cell.Elements(primal));
      } else {
        for (Field field : shape.fieldsOf(primal)) {
          if (!Modifier.isFinal(field.getModifiers())) {
            cells.add(new Cell.Member(primal, field));
          }
        }
      }
      if (mayHaveShadowByIdentity(primal)) {
        cells.add(new Cell.Found(primal, shape));
      }
    }
    for (Object shadow : shadows) {
      if (shadow instanceof Object[]) {
        cells.add(new Cell.Elements(shadow));
      } else if (!shadow.getClass().isArray()) {
        shape.referencesOf(shadow).forEach(field -> cells.add(new Cell.Member(shadow, field)));
      }
    }
    return cells;
  }
}
