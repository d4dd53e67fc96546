package dev.fluxion.tensor;

import dev.fluxion.runtime.Block;
import dev.fluxion.runtime.Summable;
import dev.fluxion.runtime.Tape;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, dense array of doubles or floats on a {@link Device}. Any number of threads may read
 * one at once.
 *
 * <p>A result holds floats if all the tensors that it was computed from do, and lives on their device.
 * One that was computed from none, such as a mask, holds doubles, and suits any type and device.
 *
 * <p>Every operation returns a tensor of its own, which {@link #close} gives back for reuse. One that
 * is never closed is left to the collector. A negative axis counts from the end, and shapes broadcast
 * as in NumPy.
 */
public final class Tensor extends Block implements Summable<Tensor> {
  private static final long serialVersionUID = 1;

  final transient int[] extents;
  final transient Placement placement;
  private final transient int count;

  /** Null in an outline. */
  private final transient @Nullable Elements elements;

  /** Its place in the scope of the call that made it, for as long as that call decides when it closes. */
  transient Scope.@Nullable Entry entry;

  private Tensor(int[] extents, int count, Placement placement, @Nullable Elements elements) {
    this.extents = extents;
    this.count = count;
    this.placement = placement;
    this.elements = elements;
  }

  /** An element of a vector. */
  @FunctionalInterface
  public interface Formula1 {
    /** Returns the element at an index. */
    double at(int i);
  }

  /** An element of a matrix. */
  @FunctionalInterface
  public interface Formula2 {
    /** Returns the element at some indices. */
    double at(int i, int j);
  }

  /** An element of a tensor of rank 3. */
  @FunctionalInterface
  public interface Formula3 {
    /** Returns the element at some indices. */
    double at(int i, int j, int k);
  }

  /** An element of a tensor of rank 4. */
  @FunctionalInterface
  public interface Formula4 {
    /** Returns the element at some indices. */
    double at(int i, int j, int k, int l);
  }

  // Making tensors

  /** Returns a copy on the CPU of numbers in row-major order. */
  public static Tensor of(double[] data, int... shape) {
    return Tensors.copyOf(new HostBuffer(data), Tensors.outlineFor(data.length, false, shape));
  }

  /** Returns a copy on the CPU of numbers in row-major order, which stay floats. */
  public static Tensor of(float[] data, int... shape) {
    return Tensors.copyOf(new HostBuffer(data), Tensors.outlineFor(data.length, true, shape));
  }

  /**
   * Returns the vector whose elements a formula gives. In a derivative the formula becomes a kernel. As
   * plain Java it runs on this thread, in row-major order.
   */
  public static Tensor compute(int n, Formula1 formula) {
    return Primitives.fill(Tensors.outline(n), formula::at);
  }

  /** Like {@link #compute(int, Formula1)}, for a matrix. */
  public static Tensor compute(int n0, int n1, Formula2 formula) {
    return Primitives.fill(Tensors.outline(n0, n1), e -> formula.at(e / n1, e % n1));
  }

  /** Like {@link #compute(int, Formula1)}, for rank 3. */
  public static Tensor compute(int n0, int n1, int n2, Formula3 formula) {
    return Primitives.fill(
        Tensors.outline(n0, n1, n2), e -> formula.at(e / n2 / n1, e / n2 % n1, e % n2));
  }

  /** Like {@link #compute(int, Formula1)}, for rank 4. */
  public static Tensor compute(int n0, int n1, int n2, int n3, Formula4 formula) {
    return Primitives.fill(
        Tensors.outline(n0, n1, n2, n3),
        e -> formula.at(e / n3 / n2 / n1, e / n3 / n2 % n1, e / n3 % n2, e % n3));
  }

  /** Returns zeros. */
  public static Tensor zeros(int... shape) {
    return CreationFormulas.zeros(shape);
  }

  /** Returns ones. */
  public static Tensor ones(int... shape) {
    return CreationFormulas.ones(shape);
  }

  /** Returns one number everywhere. */
  public static Tensor full(double value, int... shape) {
    return CreationFormulas.full(value, shape);
  }

  /** Returns numbers drawn from 0 up to 1, which depend only on the seed and their position. */
  public static Tensor randomUniform(long seed, int... shape) {
    return CreationFormulas.randomUniform(seed, shape);
  }

  /** Like {@link #randomUniform}, from the standard normal distribution. */
  public static Tensor randomNormal(long seed, int... shape) {
    return CreationFormulas.randomNormal(seed, shape);
  }

  // Shape and placement

  /** Returns the number of axes. */
  public int rank() {
    return extents.length;
  }

  /** Returns the extent along an axis, counted from 0. */
  public int size(int axis) {
    if (axis < 0 || axis >= extents.length) {
      throw Failures.mismatch("size", "shape %s has no axis %s", this, axis);
    }
    return extents[axis];
  }

  /** Returns the number of elements. */
  public int count() {
    return count;
  }

  @Override
  public int[] shape() {
    return extents.clone();
  }

  /** Returns whether it holds doubles or floats. */
  public ElementType elementType() {
    return placement.type();
  }

  /** Returns where it lives. */
  public Device device() {
    return placement.loose() && elements != null ? elements.device() : placement.device();
  }

  /** Returns the same numbers on some device. */
  public Tensor to(Device device) {
    return ShapeFormulas.to(this, device);
  }

  /** Returns the numbers rounded to floats. */
  public Tensor toFloats() {
    return ShapeFormulas.toFloats(this);
  }

  /** Returns the same numbers as doubles. */
  public Tensor toDoubles() {
    return ShapeFormulas.toDoubles(this);
  }

  // Reading

  /** Returns the element of a tensor of rank 0. */
  public double get() {
    if (extents.length != 0) {
      throw Failures.index(extents);
    }
    return read(0);
  }

  /** Returns an element of a vector. */
  public double get(int i) {
    if (extents.length != 1 || outside(i, 0)) {
      throw Failures.index(extents, i);
    }
    return read(i);
  }

  /** Returns an element of a matrix. */
  public double get(int i, int j) {
    if (extents.length != 2 || outside(i, 0) || outside(j, 1)) {
      throw Failures.index(extents, i, j);
    }
    return read(i * extents[1] + j);
  }

  /** Returns an element of a tensor of rank 3. */
  public double get(int i, int j, int k) {
    if (extents.length != 3 || outside(i, 0) || outside(j, 1) || outside(k, 2)) {
      throw Failures.index(extents, i, j, k);
    }
    return read((i * extents[1] + j) * extents[2] + k);
  }

  /** Returns an element of a tensor of rank 4. */
  public double get(int i, int j, int k, int l) {
    if (extents.length != 4 || outside(i, 0) || outside(j, 1) || outside(k, 2) || outside(l, 3)) {
      throw Failures.index(extents, i, j, k, l);
    }
    return read(((i * extents[1] + j) * extents[2] + k) * extents[3] + l);
  }

  /** Returns an element of a tensor of any rank. */
  public double get(int... indices) {
    return read(Extents.position(extents, indices));
  }

  /** Returns the element of a tensor that has exactly one, whatever its rank. */
  public double item() {
    Tensors.requireItem(this);
    return read(0);
  }

  @Override
  public double[] toArray() {
    return copy(ElementType.DOUBLE).doubles();
  }

  /** Like {@link #toArray}, rounded to floats. */
  public float[] toFloatArray() {
    return copy(ElementType.FLOAT).floats();
  }

  /** Returns the index of the first greatest element along an axis, for each place on the others in row-major order. */
  public int[] argMax(int axis) {
    return ArgMax.along(this, axis);
  }

  // Elementwise operations

  /** Returns a function of each element. */
  public Tensor map(DoubleUnaryOperator function) {
    return ArithmeticFormulas.map(this, function);
  }

  /** Returns a function of each pair of elements. */
  public Tensor zip(Tensor other, DoubleBinaryOperator function) {
    return ArithmeticFormulas.zip(this, other, function);
  }

  /** Returns the elementwise sum. */
  @Override
  public Tensor add(Tensor other) {
    return ArithmeticFormulas.add(this, other);
  }

  /** Adds a number to each element. */
  public Tensor add(double number) {
    return ArithmeticFormulas.add(this, number);
  }

  /** Returns the elementwise difference. */
  public Tensor subtract(Tensor other) {
    return ArithmeticFormulas.subtract(this, other);
  }

  /** Subtracts a number from each element. */
  public Tensor subtract(double number) {
    return ArithmeticFormulas.subtract(this, number);
  }

  /** Returns the elementwise product. */
  public Tensor multiply(Tensor other) {
    return ArithmeticFormulas.multiply(this, other);
  }

  /** Multiplies each element by a number. */
  public Tensor multiply(double number) {
    return ArithmeticFormulas.multiply(this, number);
  }

  /** Returns the elementwise quotient. */
  public Tensor divide(Tensor other) {
    return ArithmeticFormulas.divide(this, other);
  }

  /** Divides each element by a number. */
  public Tensor divide(double number) {
    return ArithmeticFormulas.divide(this, number);
  }

  /** Returns the elementwise power. */
  public Tensor pow(Tensor other) {
    return ArithmeticFormulas.pow(this, other);
  }

  /** Raises each element to a power. */
  public Tensor pow(double number) {
    return ArithmeticFormulas.pow(this, number);
  }

  /** Returns the elementwise maximum. */
  public Tensor maximum(Tensor other) {
    return ArithmeticFormulas.maximum(this, other);
  }

  /** Returns the elementwise minimum. */
  public Tensor minimum(Tensor other) {
    return ArithmeticFormulas.minimum(this, other);
  }

  /** Changes the sign of each element. */
  public Tensor negate() {
    return ArithmeticFormulas.negate(this);
  }

  /** Squares each element. */
  public Tensor square() {
    return ArithmeticFormulas.square(this);
  }

  /** Applies {@link Math#abs} to each element. */
  public Tensor abs() {
    return ArithmeticFormulas.abs(this);
  }

  /** Applies {@link Math#sqrt} to each element. */
  public Tensor sqrt() {
    return ArithmeticFormulas.sqrt(this);
  }

  /** Applies {@link Math#exp} to each element. */
  public Tensor exp() {
    return ArithmeticFormulas.exp(this);
  }

  /** Applies {@link Math#log} to each element. */
  public Tensor log() {
    return ArithmeticFormulas.log(this);
  }

  /** Applies {@link Math#sin} to each element. */
  public Tensor sin() {
    return ArithmeticFormulas.sin(this);
  }

  /** Applies {@link Math#cos} to each element. */
  public Tensor cos() {
    return ArithmeticFormulas.cos(this);
  }

  /** Returns {@code min(max(x, low), high)} of each element. */
  public Tensor clamp(double low, double high) {
    return ArithmeticFormulas.clamp(this, low, high);
  }

  // Activations

  /** Replaces negative elements by zero. The derivative at zero is zero. */
  public Tensor relu() {
    return ActivationFormulas.relu(this);
  }

  /** Multiplies negative elements by a slope. */
  public Tensor leakyRelu(double slope) {
    return ActivationFormulas.leakyRelu(this, slope);
  }

  /** Replaces each negative element by {@code exp(x) - 1}. */
  public Tensor elu() {
    return ActivationFormulas.elu(this);
  }

  /** Applies {@link Math#tanh} to each element. */
  public Tensor tanh() {
    return ActivationFormulas.tanh(this);
  }

  /** Returns {@code 1 / (1 + exp(-x))} of each element. */
  public Tensor sigmoid() {
    return ActivationFormulas.sigmoid(this);
  }

  /** Returns {@code x * sigmoid(x)} of each element. */
  public Tensor silu() {
    return ActivationFormulas.silu(this);
  }

  /** Returns the Gaussian error linear unit of each element, in its approximation by tanh. */
  public Tensor gelu() {
    return ActivationFormulas.gelu(this);
  }

  /** Returns {@code log(1 + exp(x))} of each element. */
  public Tensor softplus() {
    return ActivationFormulas.softplus(this);
  }

  // Moving elements

  /** Returns a view of the elements under another shape, in which one extent may be -1 for the rest. */
  public Tensor reshape(int... shape) {
    return ShapeFormulas.reshape(this, shape);
  }

  /** Repeats the elements to fill a shape. */
  public Tensor broadcastTo(int... shape) {
    return ShapeFormulas.broadcastTo(this, shape);
  }

  /** Swaps the last two axes. */
  public Tensor transpose() {
    return ShapeFormulas.transpose(this);
  }

  /** Swaps two axes. */
  public Tensor transpose(int axis, int other) {
    return ShapeFormulas.transpose(this, axis, other);
  }

  /** Moves one axis, and keeps the others in order. */
  public Tensor moveAxis(int from, int to) {
    return ShapeFormulas.moveAxis(this, from, to);
  }

  /** Returns the part with {@code from <= index < to} along an axis. */
  public Tensor slice(int axis, int from, int to) {
    return ShapeFormulas.slice(this, axis, from, to);
  }

  /** Like {@link #slice(int, int, int)}, for the indices {@code from}, {@code from + step} and so on. */
  public Tensor slice(int axis, int from, int to, int step) {
    return ShapeFormulas.slice(this, axis, from, to, step);
  }

  /** Returns the parts at some indices along an axis. An index may come more than once. */
  public Tensor gather(int axis, int[] indices) {
    return ShapeFormulas.gather(this, axis, indices);
  }

  /** Returns this tensor followed by another along an axis. */
  public Tensor concatenate(int axis, Tensor other) {
    return ShapeFormulas.concatenate(this, axis, other);
  }

  // Reductions

  /** Returns the sum of all elements, with rank 0. */
  public Tensor sum() {
    return ReductionFormulas.sum(this);
  }

  /** Returns the sum along an axis, which the result lacks. */
  public Tensor sum(int axis) {
    return ReductionFormulas.sum(this, axis);
  }

  /** Returns the mean of all elements, with rank 0. */
  public Tensor mean() {
    return ReductionFormulas.mean(this);
  }

  /** Returns the mean along an axis, which the result lacks. */
  public Tensor mean(int axis) {
    return ReductionFormulas.mean(this, axis);
  }

  /** Returns the greatest of all elements, with rank 0. */
  public Tensor max() {
    return ReductionFormulas.max(this);
  }

  /** Returns the greatest along an axis, which the result lacks. */
  public Tensor max(int axis) {
    return ReductionFormulas.max(this, axis);
  }

  /** Returns the least of all elements, with rank 0. */
  public Tensor min() {
    return ReductionFormulas.min(this);
  }

  /** Returns the least along an axis, which the result lacks. */
  public Tensor min(int axis) {
    return ReductionFormulas.min(this, axis);
  }

  /** Returns the product along an axis, which the result lacks. */
  public Tensor product(int axis) {
    return ReductionFormulas.product(this, axis);
  }

  /** Returns {@code log(sum(exp(x)))} along an axis, which the result lacks. It does not overflow. */
  public Tensor logSumExp(int axis) {
    return ReductionFormulas.logSumExp(this, axis);
  }

  /** Returns {@code exp(x) / sum(exp(x))} along an axis. It does not overflow. */
  public Tensor softmax(int axis) {
    return ReductionFormulas.softmax(this, axis);
  }

  /** Returns the logarithm of {@link #softmax}, which is accurate even where that underflows. */
  public Tensor logSoftmax(int axis) {
    return ReductionFormulas.logSoftmax(this, axis);
  }

  /** Returns the mean over examples of {@code -logSoftmax} at their labels. Classes are the last axis. */
  public Tensor crossEntropy(int[] labels) {
    return ReductionFormulas.crossEntropy(this, labels);
  }

  // Layers

  /** Returns the matrix product over the last two axes, and broadcasts the others. A vector counts as a row on the left and as a column on the right, and the result lacks that axis. */
  public Tensor matmul(Tensor other) {
    return LayerFormulas.matmul(this, other);
  }

  /** Slides [filter, channel, height, width] over these [image, channel, height, width], with zeros around each image, and gives [image, filter, height, width]. Filters are not flipped. */
  public Tensor conv2d(Tensor filters, int stride, int padding) {
    return LayerFormulas.conv2d(this, filters, stride, padding);
  }

  /** Returns the greatest in each square window that fits in the last two axes. */
  public Tensor maxPool2d(int size, int stride) {
    return LayerFormulas.maxPool2d(this, size, stride);
  }

  /** Returns the mean of each square window that fits in the last two axes. */
  public Tensor averagePool2d(int size, int stride) {
    return LayerFormulas.averagePool2d(this, size, stride);
  }

  // Lifetime

  /** Gives up the elements. Views keep theirs, the shape can still be read, and closing twice is harmless. */
  @Override
  public void close() {
    unlist();
    if (elements != null) {
      elements.close();
    }
  }

  /** Describes it without reading its elements, as in {@code float[2, 3] on cpu}. */
  @Override
  public String toString() {
    String type = elementType().name().toLowerCase(Locale.ROOT);
    return type + Arrays.toString(extents) + (isClosed() ? ", closed" : " on " + device());
  }

  @Override
  protected Tensor blank(@Nullable Tape tape) {
    return Scope.list(tape, stored(extents, placement, null));
  }

  @Override
  protected Tensor alias(@Nullable Tape tape, double factor) {
    if (elements == null) {
      return this;
    }
    if (elements.isClosed()) {
      return new Tensor(extents, count, placement, elements);
    }
    return Scope.list(tape, stored(extents, placement, elements.times(factor)));
  }

  @Override
  protected void absorb(Block term) {
    Tensors.absorb(this, (Tensor) term);
  }

  @Override
  protected void clear() {
    elements().clear();
  }

  @Override
  protected void retain() {
    Scope.Entry listed = entry;
    if (listed != null) {
      listed.hold(1);
    }
  }

  @Override
  protected void release() {
    Scope.Entry listed = entry;
    if (listed != null && !listed.hold(-1)) {
      close();
    }
  }

  @Override
  protected boolean holdsFloats() {
    return elementType() == ElementType.FLOAT;
  }

  @Override
  protected Tensor holding(double[] numbers) {
    return Tensors.copyOf(new HostBuffer(numbers), this);
  }

  static Tensor outline(int[] extents, Placement placement) {
    return new Tensor(extents, Extents.count(extents), placement, null);
  }

  /** Takes over the caller's use of a storage. Without one, the tensor is blank. */
  static Tensor stored(int[] extents, Placement placement, @Nullable Storage storage) {
    int count = Extents.count(extents);
    return new Tensor(extents, count, placement, new Elements(extents, count, placement, storage));
  }

  boolean isOutline() {
    return elements == null;
  }

  Elements elements() {
    if (elements == null) {
      throw Failures.outline(extents);
    }
    return elements;
  }

  double read(int position) {
    Reads.note(placement);
    return elements().get(position);
  }

  HostBuffer copy(ElementType type) {
    Reads.note(placement);
    HostBuffer copy = HostBuffer.zeros(type, count);
    elements().readAll(numbers -> Device.cpu().convert(numbers, copy));
    return copy;
  }

  void unlist() {
    Scope.Entry listed = entry;
    if (listed != null) {
      listed.remove();
    }
  }

  private boolean isClosed() {
    return elements != null && elements.isClosed();
  }

  private boolean outside(int index, int axis) {
    return index < 0 || index >= extents[axis];
  }

  private Object writeReplace() {
    return SerialTensor.of(this);
  }

  private void readObject(ObjectInputStream stream) throws InvalidObjectException {
    throw new InvalidObjectException("A tensor is only written as a SerialTensor.");
  }
}
