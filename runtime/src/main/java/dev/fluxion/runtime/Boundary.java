package dev.fluxion.runtime;

import dev.fluxion.runtime.Input.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the objects that one call takes and gives and their shadows, where structure may
 * be shared, cyclic or changing. For generated code only.
 */
public final class Boundary {
  final Tape tape;

  /** The tape that the shadows of tensors close with. */
  final Tape owner;

  private final List<Input> inputs = new ArrayList<>();

  /** The values whose shadows the tape finds by their identity. */
  private final IdentityHashMap<Object, Place> registered = new IdentityHashMap<>(0);

  /** The user's derivatives that the call writes, by their identity. */
  private final IdentityHashMap<Object, Place> targets = new IdentityHashMap<>(0);

  /** The parts that those belong to, as they are before the call, by their identity. */
  private final IdentityHashMap<Object, Part> targetsByPart = new IdentityHashMap<>(0);

  /** The arrays that the method may have changed by the time that a seed is read. */
  private final Claims overwritten = new Claims();

  private record Place(String root, Part part) {
    @Override
    public String toString() {
      return root + part.path();
    }
  }

  /** Takes the call's tape, which must stay open until the last derivative is read. */
  public Boundary(Tape tape) {
    this(tape, tape);
  }

  Boundary(Tape tape, Tape owner) {
    this.tape = tape;
    this.owner = owner;
  }

  /**
   * Gives an active argument its shadows.
   *
   * @throws IllegalArgumentException if something that can have only one shadow needs two
   */
  public Input input(Structure structure, @Nullable Object value, String name, Use... uses) {
    List<Use> use = List.of(uses);
    Input input = new Input(this, structure, value, name, use.contains(Use.WRITTEN));
    inputs.add(input);
    if (use.contains(Use.WRITTEN)) {
      requireOneShadowEach(input);
    }
    // Children come first, so that a clash is found here, by name, and not by the tape.
    for (int i = input.parts.size() - 1; i >= 0; i--) {
      Part part = input.parts.get(i);
      boolean hasIdentity = part.isMutable() && (part.inObject || use.contains(Use.WRITTEN));
      if (use.contains(Use.REGISTERED) || (use.contains(Use.LINKED) && hasIdentity)) {
        register(name, part);
      }
      if (part.structure.isCollection()) {
        for (Part element : part.children) {
          register(name, element);
        }
      }
    }
    return input;
  }

  /** Returns the derivative of a result. */
  public @Nullable Object tangent(
      Structure structure, @Nullable Object value, @Nullable Object shadow) {
    return Readout.of(value, Survey.withShadows(tape, structure, value, shadow), part -> null);
  }

  /** Notes an argument that is an array of numbers which the method writes. */
  public void writes(@Nullable Object array, String name) {
    overwritten.add(name, array);
  }

  /** Returns the adjoint of a result. It is checked once the result is known. */
  public Seed seed(Structure structure, Object seed) {
    return (value, shadow) -> {
      List<Part> parts = Survey.withShadows(tape, structure, value, shadow);
      Given.match(parts, "the result", seed, "seed", false);
      for (Input input : inputs) {
        input.parts.stream()
            .filter(part -> input.written && part.structure.kind == Structure.Kind.NUMBERS)
            .forEach(part -> overwritten.add(input.name, part.value));
      }
      parts.stream()
          .filter(part -> part.structure.kind == Structure.Kind.NUMBERS)
          .forEach(part -> overwritten.requireUnclaimed(part.derivative, "seed"));
      Given.add(parts);
    };
  }

  /** Returns the seed of a gradient, for a result that is a tensor. It checks that this has one element. */
  public Seed unitSeed() {
    return (value, shadow) -> {
      Block result = (Block) value;
      if (Arrays.stream(result.shape()).anyMatch(extent -> extent != 1)) {
        throw new IllegalArgumentException(
            "A gradient needs a result of one element, but this has shape %s. Return its sum(), or pass a seed to the method that ends in Vjp."
                .formatted(Arrays.toString(result.shape())));
      }
      try (Block one = result.holding(new double[] {1})) {
        seed(Structure.TENSOR, one).addTo(value, shadow);
      }
    };
  }

  /** Checks that a constant is not also a part of an input whose shadow goes by its identity. */
  void requireUnregistered(Object constant, Supplier<String> name) {
    Place place = registered.get(constant);
    if (place != null) {
      throw oneInstance(place, name.get());
    }
  }

  /** Checks that no derivative which the call writes is a part of an input. */
  public void requireTargetsApart() {
    for (Input input : inputs) {
      for (Part part : input.parts) {
        Place target = targets.get(part.value);
        if (target != null) {
          throw sameObject(target, new Place(input.name, part));
        }
      }
    }
  }

  /** Notes that the derivative which the user has passed for a part is going to be written. */
  void willWrite(Part part, String name) {
    if (part.derivative == null) {
      return;
    }
    Place place = new Place(name, part);
    Place other = part.isEmpty() ? null : targets.put(part.derivative, place);
    if (other != null) {
      throw sameObject(other, place);
    }
    targetsByPart.put(part.identity(), part);
  }

  /**
   * The user's object that is to hold a part's final tangent, or null for a new one. The user's
   * collections may be unmodifiable, so they are left alone or replaced wherever that will do.
   */
  @Nullable
  Object tangentOf(Part part) {
    Part initial = targetsByPart.get(part.identity());
    if (initial == null || !part.structure.isCollection()) {
      return initial == null ? null : initial.derivative;
    }
    part.isSettled = part.hasChildrenOf(initial);
    boolean isReplaceable =
        initial.parent != null && initial.parent.layout != null && initial.parent.isMutable();
    return part.isSettled || !isReplaceable ? initial.derivative : null;
  }

  private static void requireOneShadowEach(Input input) {
    IdentityHashMap<Object, Part> seen = new IdentityHashMap<>(input.parts.size());
    for (Part part : input.parts) {
      Part other = part.isMutable() && !part.isEmpty() ? seen.put(part.value, part) : null;
      if (other != null) {
        throw sameObject(new Place(input.name, other), new Place(input.name, part));
      }
    }
  }

  private void register(String name, @Nullable Part part) {
    if (part == null || part.shadow == null || part.isEmpty()) {
      return;
    }
    Place place = new Place(name, part);
    Place other = registered.putIfAbsent(part.value, place);
    if (other == null) {
      if (part.structure.kind == Structure.Kind.ARRAY) {
        for (Part element : part.children) {
          register(name, element);
        }
      }
      tape.register(part.value, part.shadow);
    } else if (other.part() != part) {
      throw oneInstance(place, other.toString());
    }
  }

  private static IllegalArgumentException oneInstance(Place first, String second) {
    String how =
        first.part().value instanceof Double ? ", as in Double.valueOf(box.doubleValue())" : "";
    return new IllegalArgumentException(
        "%s and %s are one instance, but the method can tell their derivatives apart only by identity, as it must for what a collection holds. Pass a copy of one%s."
            .formatted(first, second, how));
  }

  private static IllegalArgumentException sameObject(Place first, Place second) {
    return Arguments.same(first.toString(), second.toString(), second.part().value);
  }
}
