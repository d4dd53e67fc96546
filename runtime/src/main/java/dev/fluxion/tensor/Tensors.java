package dev.fluxion.tensor;

import dev.fluxion.runtime.Tape;
import org.jspecify.annotations.Nullable;

/**
 * What derivatives do with tensors. For generated code only.
 *
 * <p>An outline is a tensor without elements. A shadow is a tensor that starts blank, which is all
 * zeros without storage, and is then added to. A method that takes a tape lists the tensor that it
 * makes with one holder; the tensor closes when it has no holder left, or else with the tape.
 */
public final class Tensors {
  private Tensors() {}

  /** Returns a loose outline. */
  public static Tensor outline(int... shape) {
    return Tensor.outline(shape.clone(), Placement.LOOSE);
  }

  /** Returns an outline with a tensor's shape and placement, or null for null. */
  public static @Nullable Tensor outlineOf(@Nullable Tensor tensor) {
    return tensor == null || tensor.isOutline()
        ? tensor
        : Tensor.outline(tensor.extents, tensor.placement);
  }

  /** Returns the outline of {@link Tensor#of} for an array of some length, with its checks. */
  public static Tensor outlineFor(int length, boolean holdsFloats, int[] shape) {
    Tensor outline = Tensor.outline(
        shape.clone(),
        new Placement(holdsFloats ? ElementType.FLOAT : ElementType.DOUBLE, Device.cpu()));
    requireFit(length, outline);
    return outline;
  }

  /** Returns the row-major position of an element, with the checks of {@link Tensor#get(int...)}. */
  public static int position(Tensor tensor, int[] indices) {
    return Extents.position(tensor.extents, indices);
  }

  /** Returns a point in time for {@link #outlineSince}. */
  public static long mark() {
    return Reads.mark();
  }

  /**
   * Returns the outline of a result that the host computed, placed by what it has read since a mark.
   *
   * @param obstacle why the formula is not a kernel
   * @throws UnsupportedOperationException if it read a tensor on a GPU
   */
  public static Tensor outlineSince(long mark, Tensor outline, String obstacle) {
    Placement placement = Reads.since(mark);
    if (placement.device() != Device.cpu()) {
      throw new UnsupportedOperationException(
          "A formula cannot run on %s: %s. Move its tensors with to(Device.cpu())."
              .formatted(placement.device(), obstacle));
    }
    return Tensor.outline(outline.extents, placement);
  }

  /** Notes an argument of the call. If it is a tensor on a GPU, loose results are computed there. */
  public static void argument(Tape tape, @Nullable Object argument) {
    if (argument instanceof Tensor tensor) {
      Scope.of(tape).meet(tensor);
    }
  }

  /** Returns a copy of an array, with an outline's shape and placement. */
  public static Tensor of(Tape tape, double[] data, Tensor outline) {
    return Scope.list(tape, copyOf(new HostBuffer(data), outline));
  }

  /** Returns a copy of an array, with an outline's shape and placement. */
  public static Tensor of(Tape tape, float[] data, Tensor outline) {
    return Scope.list(tape, copyOf(new HostBuffer(data), outline));
  }

  /** Does {@link Primitives#conform}. */
  public static Tensor conform(Tape tape, Tensor x, Tensor outline) {
    return Scope.list(tape, Primitives.conform(x, outline));
  }

  /** Checks that a tensor has one element, as {@link Tensor#item} does. */
  public static void requireItem(Tensor tensor) {
    if (tensor.count() != 1) {
      throw Failures.mismatch("item", "shape %s does not have exactly one element", tensor);
    }
  }

  /**
   * Runs a kernel where its inputs live, for a result of an outline's shape.
   *
   * @param inputs tensors, boxed primitives, one-dimensional arrays of integers or booleans, and nulls
   */
  public static Tensor compute(
      Tape tape, Kernel kernel, Tensor outline, @Nullable Object... inputs) {
    return Scope.list(tape, Launch.compute(Scope.of(tape), kernel, outline.extents, inputs));
  }

  /** Runs a kernel that adds to shadows, of which two may be the same tensor. */
  public static void scatter(
      Tape tape, Kernel kernel, Tensor seed, @Nullable Object... inputsThenShadows) {
    if (seed.count() > 0 && !isBlank(seed)) {
      Launch.scatter(Scope.of(tape), kernel, seed, inputsThenShadows);
    }
  }

  /** Returns a blank shadow for a tensor, which may be closed or an outline. */
  public static Tensor blank(Tape tape, Tensor like) {
    return like.blank(tape);
  }

  /** Returns {@code shadow}, or if that is null the one that the call keeps for a tensor's identity. */
  public static @Nullable Tensor shadow(
      Tape tape, @Nullable Object tensor, @Nullable Object shadow) {
    if (shadow == null && tensor instanceof Tensor primal) {
      return tape.shadow(primal, () -> primal.blank(tape));
    }
    return (Tensor) shadow;
  }

  /** Whether a tensor is there, and has a rank. */
  public static boolean hasRank(@Nullable Tensor tensor, int rank) {
    return tensor != null && tensor.rank() == rank;
  }

  /** Whether two tensors are there, and have as many elements. */
  public static boolean haveSameCount(@Nullable Tensor first, @Nullable Tensor second) {
    return first != null && second != null && first.count() == second.count();
  }

  /** Whether nothing has been added to a shadow. */
  public static boolean isBlank(Tensor shadow) {
    return shadow.elements().isBlank();
  }

  /**
   * Adds a term of any type and device to a shadow: flat if they have as many elements, and otherwise
   * summed over the axes along which the shadow's shape broadcasts to the term's.
   */
  public static void absorb(Tensor shadow, Tensor term) {
    boolean flat = shadow.count() == term.count();
    if (!flat && !Extents.broadcastsTo(shadow.extents, term.extents)) {
      throw Failures.mismatch(
          "absorb", "a derivative of shape %s does not fit shape %s", term, shadow);
    }
    Storage stored = term.count() == 0 ? null : term.elements().share();
    if (stored != null) {
      shadow.elements().add(flat ? stored : Broadcasts.sum(stored, term.extents, shadow.extents));
    }
  }

  /** Adds to one element of a shadow, without touching its device. */
  public static void addAt(Tensor shadow, double term, int... indices) {
    addAtFlat(shadow, term, Extents.position(shadow.extents, indices));
  }

  /** Like {@link #addAt}, by row-major position. */
  public static void addAtFlat(Tensor shadow, double term, int position) {
    if (term != 0) {
      shadow.elements().addAt(position, term);
    }
  }

  /** Adds a tensor's elements to as many of an array. */
  public static void addTo(double[] target, Tensor term) {
    addTo(new HostBuffer(target), term);
  }

  /** Adds a tensor's elements to as many of an array. */
  public static void addTo(float[] target, Tensor term) {
    addTo(new HostBuffer(target), term);
  }

  /** Returns another handle for the backward sweep, which closing the first does not affect. */
  public static @Nullable Tensor keep(Tape tape, @Nullable Tensor tensor) {
    return tensor == null ? null : tensor.alias(tape, 1);
  }

  /** Stands for {@link Tensor#close} where a replay may read the tensor again. It closes with the tape at the latest. */
  public static void closeLater(Tape tape, Tensor tensor) {
    if (tensor.entry == null) {
      Scope.of(tape).adopt(tensor);
    }
  }

  /** Counts one more holder of a listed tensor. Anything else is ignored. */
  public static void retain(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      tensor.retain();
    }
  }

  /** Counts one holder fewer of a listed tensor, and closes it at none. Anything else is ignored. */
  public static void release(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      tensor.release();
    }
  }

  /** Takes a tensor off its list for good, so that it outlives the call. Anything else is ignored. */
  public static void share(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      tensor.unlist();
    }
  }

  /** Makes a shadow blank again, and gives up its storage. */
  public static void clear(Tensor shadow) {
    shadow.clear();
  }

  static Tensor copyOf(HostBuffer data, Tensor outline) {
    requireFit(data.count(), outline);
    Placement placement = outline.placement;
    return Tensor.stored(
        outline.extents, placement, Storage.copyOf(data, placement.device(), placement.type()));
  }

  private static void requireFit(int length, Tensor outline) {
    if (length != outline.count()) {
      throw Failures.mismatch(
          "Tensor.of",
          "shape %s has %s elements, but the array has %s",
          outline,
          outline.count(),
          length);
    }
  }

  private static void addTo(HostBuffer target, Tensor term) {
    requireFit(target.count(), term);
    term.elements().readAll(numbers -> {
      for (int i = 0; i < target.count(); i++) {
        target.set(i, target.get(i) + numbers.get(i));
      }
    });
  }
}
