package dev.fluxion.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operands of one launch, as a kernel's Java sees them. Floats are widened into scratch when they
 * are asked for, and narrowed again afterwards. For generated code only.
 */
public final class Operands {
  private static final double[] NO_ELEMENTS = {};

  private final Operand resultOrSeed;
  private final @Nullable Object[] inputsThenShadows;
  private final List<Widened> widened = new ArrayList<>(0);

  private final List<Turned> turned = new ArrayList<>(0);

  /** A copy with one axis moved to the end. {@code original} is the shadow that it is to be added to, if any. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Turned(HostBuffer copy, int extent, int inner, double[] original) {
    /** Visits the elements in the original's order, which keeps one side of the copying sequential. */
    void transfer(double[] elements, boolean back) {
      double[] moved = copy.doubles();
      for (int block = 0; block < moved.length; block += extent * inner) {
        for (int along = 0, at = block; along < extent; along++) {
          for (int i = 0, to = block + along; i < inner; i++, at++, to += extent) {
            if (back) {
              elements[at] += moved[to];
            } else {
              moved[to] = elements[at];
            }
          }
        }
      }
    }
  }

  private record Widened(Buffer floats, HostBuffer doubles, Use use) {}

  private enum Use {
    READ,
    SET,
    ADDED_TO
  }

  Operands(Operand resultOrSeed, @Nullable Object[] inputsThenShadows) {
    this.resultOrSeed = resultOrSeed;
    this.inputsThenShadows = inputsThenShadows;
  }

  /** Returns the elements to be set, whose contents are arbitrary. */
  public double[] result() {
    return doubles(resultOrSeed, Use.SET);
  }

  /** Returns the adjoints of the result's elements. */
  public double[] seed() {
    return doubles(resultOrSeed, Use.READ);
  }

  /** Returns the shape of the result. */
  public int[] shape() {
    return resultOrSeed.shape();
  }

  /** Returns the shape of a tensor, or null for null. */
  public int @Nullable [] shape(int position) {
    return inputsThenShadows[position] instanceof Operand tensor ? tensor.shape() : null;
  }

  /** Returns the elements of a tensor. Null has none. */
  public double[] elements(int position) {
    return doubles(inputsThenShadows[position], Use.READ);
  }

  /** Returns the elements of a shadow, to be added to. */
  public double[] shadow(int position) {
    return doubles(inputsThenShadows[position], Use.ADDED_TO);
  }

  /** Like {@link #elements(int)}, but laid out as if an axis were the last. */
  public double[] elements(int position, int axis) {
    return turn(position, axis, elements(position), false);
  }

  /** Like {@link #shadow(int)}, but laid out as if an axis were the last. */
  public double[] shadow(int position, int axis) {
    return turn(position, axis, shadow(position), true);
  }

  /** Like {@link #result}, where all operands hold floats. */
  public float[] floatResult() {
    return ((HostBuffer) resultOrSeed.elements()).floats();
  }

  /** Like {@link #seed}, where all operands hold floats. */
  public float[] floatSeed() {
    return floatResult();
  }

  /** Like {@link #shadow(int)}, where all operands hold floats. */
  public float[] floatShadow(int position) {
    return floatElements(position);
  }

  /** Like {@link #elements(int)}, where all operands hold floats. */
  public float[] floatElements(int position) {
    return inputsThenShadows[position] instanceof Operand tensor
        ? ((HostBuffer) tensor.elements()).floats()
        : new float[0];
  }

  /** Returns an input that is no tensor. */
  public @Nullable Object value(int position) {
    return inputsThenShadows[position];
  }

  boolean areFloats() {
    for (Object input : inputsThenShadows) {
      if (input instanceof Operand tensor && holdsDoubles(tensor)) {
        return false;
      }
    }
    return !holdsDoubles(resultOrSeed);
  }

  private static boolean holdsDoubles(Operand tensor) {
    return tensor.buffer() instanceof HostBuffer buffer && buffer.holdsDoubles();
  }

  /** Stores what the kernel has written to scratch. */
  void store() {
    for (Turned each : turned) {
      if (each.original().length > 0) {
        each.transfer(each.original(), true);
      }
    }
    for (Widened each : widened) {
      if (each.use() != Use.READ) {
        CpuDevice.INSTANCE.convert(each.doubles(), each.floats());
      }
    }
  }

  void free() {
    turned.forEach(each -> CpuDevice.INSTANCE.free(each.copy()));
    widened.forEach(each -> CpuDevice.INSTANCE.free(each.doubles()));
  }

  private double[] turn(int position, int axis, double[] elements, boolean isShadow) {
    int[] shape = shape(position);
    if (shape == null || axis >= shape.length || elements.length == 0) {
      return elements;
    }
    int inner = Extents.count(shape, axis + 1, shape.length);
    if (inner == 1) {
      return elements;
    }
    HostBuffer copy = CpuDevice.INSTANCE.allocate(ElementType.DOUBLE, elements.length);
    Turned made = new Turned(copy, shape[axis], inner, isShadow ? elements : NO_ELEMENTS);
    turned.add(made);
    if (isShadow) {
      Arrays.fill(copy.doubles(), 0);
    } else {
      made.transfer(elements, false);
    }
    return copy.doubles();
  }

  private double[] doubles(@Nullable Object operand, Use use) {
    if (!(operand instanceof Operand tensor)) {
      return NO_ELEMENTS;
    }
    HostBuffer buffer = (HostBuffer) tensor.elements();
    if (buffer.holdsDoubles()) {
      return buffer.doubles();
    }
    for (Widened known : widened) {
      if (known.floats().equals(buffer)) {
        return known.doubles().doubles();
      }
    }
    HostBuffer scratch = CpuDevice.INSTANCE.allocate(ElementType.DOUBLE, buffer.count());
    widened.add(new Widened(buffer, scratch, use));
    if (use != Use.SET) {
      CpuDevice.INSTANCE.convert(buffer, scratch);
    }
    return scratch.doubles();
  }
}
