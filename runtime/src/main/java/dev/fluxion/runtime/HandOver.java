package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries adjoints from step to step of a checkpointed loop that makes new shadows. Each replay has its own
 * of those, and counterparts are at the same places in the state.
 */
final class HandOver {
  private final StateShape shape;

  /** What was there before the loop. It may hold such shadows even when the roots have moved on. */
  private List<Object> firstPrimals = List.of();

  private List<Object> firstShadows = List.of();

  /** The shadows at the start of the step that was reversed last, and at the start of this one. */
  private List<Object> later = List.of();

  private List<Object> noted = List.of();

  HandOver(StateShape shape) {
    this.shape = shape;
  }

  void startFrom(StateWalk first) {
    firstPrimals = shape.throughIdentities ? first.primals : List.of();
    firstShadows = first.shadows;
    firstShadows.forEach(Block::retainIfOne);
  }

  void note(Identities identities, List<?> roots, List<?> shadowRoots) {
    later.forEach(Block::releaseIfOne);
    later = noted;
    noted = shadows(identities, roots, shadowRoots);
    noted.forEach(Block::retainIfOne);
  }

  void move(Identities identities, List<?> roots, List<?> shadowRoots) {
    List<Object> made = shadows(identities, roots, shadowRoots);
    if (made.size() != later.size()) {
      throw Logbook.outOfStep();
    }
    for (int i = 0; i < made.size(); i++) {
      if (made.get(i) != later.get(i)) {
        move(later.get(i), made.get(i));
      }
    }
  }

  private List<Object> shadows(Identities identities, List<?> roots, List<?> shadowRoots) {
    List<?> primals = shape.throughIdentities ? joined(firstPrimals, roots) : List.of();
    return new StateWalk(shape, identities, primals, joined(firstShadows, shadowRoots)).shadows;
  }

  private static List<?> joined(List<?> first, List<?> second) {
    List<@Nullable Object> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private void move(Object from, Object to) {
    if (from.getClass() != to.getClass()
        || (from.getClass().isArray() && Rows.length(from) != Rows.length(to))) {
      throw Logbook.outOfStep();
    } else if (from instanceof Block adjoints) {
      ((Block) to).absorb(adjoints);
      adjoints.clear();
      return;
    } else if (from.getClass().isArray()) {
      if (from instanceof double[] adjoints) {
        Shadows.add(to, from);
        Arrays.fill(adjoints, 0);
      } else if (from instanceof float[] adjoints) {
        Shadows.add(to, from);
        Arrays.fill(adjoints, 0);
      }
      return;
    }
    for (Field field : shape.allFieldsOf(from).values()) {
      if (Fields.isFloating(field)) {
        Fields.writeNumber(
            field, to, Fields.readNumber(field, from) + Fields.readNumber(field, to));
        Fields.writeNumber(field, from, 0);
      }
    }
  }

  HandOver copy(Copier copier) {
    HandOver copy = new HandOver(shape);
    copy.firstPrimals = firstPrimals.stream().map(copier::of).toList();
    copy.firstShadows = firstShadows.stream().map(copier::of).toList();
    copy.noted = noted.stream().map(copier::of).toList();
    return copy;
  }
}
