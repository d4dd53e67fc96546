package dev.fluxion.runtime;

import dev.fluxion.runtime.Structure.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the parts of a value in declaration order, parents first, each with its shadow.
 *
 * <p>Collections, instances of classes and the arrays within either are listed once each. Records,
 * boxes and other arrays are listed once for each position. Nothing here recurses, as a linked
 * structure may be of any depth.
 */
final class Survey {
  private final @Nullable Tape tape;
  /** What new shadows of tensors close with. */
  private final @Nullable Tape owner;

  private final List<Part> parts = new ArrayList<>();
  private final IdentityHashMap<Object, Part> seen = new IdentityHashMap<>(4);
  private final Deque<Visit> visits = new ArrayDeque<>();
  private final List<Part> ancestors = new ArrayList<>();

  private record Visit(Part parent, int position, @Nullable Object shadow) {}

  private Survey(@Nullable Tape tape, @Nullable Tape owner) {
    this.owner = owner;
    this.tape = tape;
  }

  /** Gives each part a new shadow, of zeros, that leads to those of its children. */
  static List<Part> withNewShadows(
      @Nullable Tape owner, Structure structure, @Nullable Object value) {
    List<Part> parts = new Survey(null, owner).run(structure, value, null);
    parts.forEach(Survey::link);
    return parts;
  }

  /** Finds the shadows that the method has left. */
  static List<Part> withShadows(
      Tape tape, Structure structure, @Nullable Object value, @Nullable Object shadow) {
    return new Survey(tape, tape).run(structure, value, shadow);
  }

  private List<Part> run(Structure structure, @Nullable Object value, @Nullable Object shadow) {
    reach(structure, value, shadow, null, 0);
    while (!visits.isEmpty()) {
      Visit visit = visits.pop();
      Part parent = visit.parent();
      int at = visit.position();
      while (ancestors.size() > parent.depth + 1) {
        ancestors.remove(ancestors.size() - 1);
      }
      parent.children[at] =
          reach(parent.structureAt(at), parent.contents[at], visit.shadow(), parent, at);
    }
    return parts;
  }

  private @Nullable Part reach(
      Structure structure,
      @Nullable Object value,
      @Nullable Object slot,
      @Nullable Part parent,
      int position) {
    Layout layout = value == null ? null : structure.layoutOf(value);
    if (value == null || (structure.kind == Kind.OBJECT && layout == null)) {
      return null;
    }
    Object shadow = tape == null ? null : find(tape, structure, layout, value, slot);
    Object identity = shadow == null ? value : shadow;
    boolean mutable = Part.isMutable(structure, layout);
    Part earlier = mutable ? seen.get(identity) : null;
    if (earlier != null && parent != null && isOnePart(earlier, structure, parent)) {
      return earlier;
    }
    Part part = new Part(structure, layout, value, parent, position);
    part.isInitial = tape == null;
    part.shadow = part.isInitial ? newShadow(part) : shadow;
    if (mutable && (earlier == null || !earlier.inObject)) {
      seen.put(identity, part);
    }
    parts.add(part);
    ancestors.add(part);
    planVisits(part);
    return part;
  }

  /** An array outside all objects goes by position, unless it contains itself. */
  private boolean isOnePart(Part earlier, Structure structure, Part parent) {
    boolean isArray = structure.kind == Kind.ARRAY || structure.kind == Kind.NUMBERS;
    return !isArray
        || (earlier.inObject && parent.inObject)
        || (earlier.depth < ancestors.size() && ancestors.get(earlier.depth) == earlier);
  }

  private void planVisits(Part part) {
    @Nullable
    Object[] slots = tape == null || part.shadow == null || part.isEmpty() ? null : slots(part);
    for (int i = part.contents.length - 1; i >= 0; i--) {
      if (part.structureAt(i).kind != Kind.NUMBER) {
        visits.push(new Visit(part, i, slots == null ? null : slots[i]));
      }
    }
  }

  private static @Nullable Object @Nullable [] slots(Part part) {
    if (part.layout != null) {
      return part.layout.readShadow(part.shadow());
    }
    return part.shadow instanceof Object[] elements ? elements : null;
  }

  private static @Nullable Object find(
      Tape tape,
      Structure structure,
      @Nullable Layout layout,
      Object value,
      @Nullable Object slot) {
    if (layout != null) {
      return slot != null ? slot : tape.shadow(value, layout::blankShadow);
    } else if (structure.kind == Kind.BLOCK) {
      return slot != null ? slot : tape.shadow(value, () -> ((Block) value).blank(tape));
    }
    return structure.isCollection() ? null : tape.find(value, slot);
  }

  private @Nullable Object newShadow(Part part) {
    if (part.layout != null) {
      return part.layout.blankShadow();
    } else if (part.isBlock()) {
      return ((Block) part.value).blank(owner);
    }
    return part.structure.isCollection() ? null : Rows.blankShadow(part.value);
  }

  private static void link(Part part) {
    @Nullable Object[] slots = slots(part);
    if (slots == null) {
      return;
    }
    for (int i = 0; i < slots.length; i++) {
      Part child = part.children[i];
      if (child != null) {
        slots[i] = child.shadow;
      }
    }
    if (part.layout != null) {
      part.layout.writeShadow(part.shadow(), slots);
    }
  }
}
