package dev.fluxion.tensor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A product of two tensors over any number of indices, arranged as batches of matrix products. */
final class Contraction {
  /** Indices that no matrix product has room for are looped over, if that takes few and large calls. */
  private static final int MOST_CALLS = 256;

  private static final int LEAST_WORK_OF_A_CALL = 1 << 15;
  private static final Index NONE = new Index(1, 0, 0, 0);

  private final Operand result;
  private final @Nullable Object left;
  private final @Nullable Object right;
  private final List<Index> indices = new ArrayList<>();
  private int axes;
  private long leftOffset;
  private long rightOffset;
  private int resultOffset;
  private boolean coversResult = true;
  private Index batch = NONE;
  private Index row = NONE;
  private Index column = NONE;
  private Index depth = NONE;

  /** An index and its strides. One that is summed over has none in the result. */
  private record Index(int extent, int left, int right, int result) {
    /** Whether the two step through memory as one longer index would. */
    boolean continues(Index inner) {
      long n = inner.extent;
      return left == n * inner.left
          && right == n * inner.right
          && result == n * inner.result
          && n * extent <= Integer.MAX_VALUE;
    }
  }

  Contraction(
      Operand result,
      @Nullable Object left,
      int leftOffset,
      @Nullable Object right,
      int rightOffset) {
    this.result = result;
    this.left = left;
    this.right = right;
    this.leftOffset = leftOffset;
    this.rightOffset = rightOffset;
  }

  /** See {@link Products#along}. */
  void along(int from, int to, int leftStride, int rightStride) {
    int[] shape = result.shape();
    int extent = to > from ? to - from : 0;
    int stride = 0;
    if (axes < shape.length) {
      coversResult &= extent == shape[axes];
      stride = Extents.count(shape, ++axes, shape.length);
    }
    leftOffset += (long) from * leftStride;
    rightOffset += (long) from * rightStride;
    resultOffset += from * stride;
    if (extent != 1) {
      indices.add(new Index(extent, leftStride, rightStride, stride));
    }
  }

  boolean isEmpty() {
    return indices.stream().anyMatch(index -> index.extent() == 0);
  }

  boolean coversResult() {
    return coversResult;
  }

  /** Native code checks no bounds, so nothing is taken on trust. */
  boolean isWithinOperands() {
    return holds(left, leftOffset, Index::left) && holds(right, rightOffset, Index::right);
  }

  /** Gives the indices their parts, and tells whether matrix products can do the work well. */
  boolean plan() {
    merge();
    depth = takeLongest(index -> index.result() == 0);
    row = takeLongest(index -> index.result() != 0 && index.right() == 0);
    column = takeLongest(index -> index.result() != 0 && index.left() == 0);
    batch = takeLongest(index -> index.result() != 0);
    double calls = indices.stream().mapToDouble(Index::extent).reduce(1, (a, b) -> a * b);
    double work = (double) batch.extent() * row.extent() * column.extent() * depth.extent();
    return calls == 1 || (calls <= MOST_CALLS && work >= LEAST_WORK_OF_A_CALL);
  }

  void run(Device device, boolean accumulate) {
    Buffer a = typedAsResult(device, left);
    try {
      Buffer b = typedAsResult(device, right);
      try {
        Buffer c = result.elements();
        Consumer<MatrixProduct> multiply = product -> device.multiply(product, a, b, c);
        forEachCall(0, (int) leftOffset, (int) rightOffset, resultOffset, accumulate, multiply);
      } finally {
        freeIfCopy(device, b, right);
      }
    } finally {
      freeIfCopy(device, a, left);
    }
  }

  private boolean holds(@Nullable Object input, long offset, ToIntFunction<Index> stride) {
    double lowest = (double) offset;
    double highest = lowest;
    for (Index index : indices) {
      double span = (index.extent() - 1.0) * stride.applyAsInt(index);
      lowest += Math.min(0, span);
      highest += Math.max(0, span);
    }
    return input instanceof Operand tensor && lowest >= 0 && highest < tensor.count();
  }

  private void merge() {
    for (int i = indices.size() - 2; i >= 0; i--) {
      Index outer = indices.get(i);
      Index inner = indices.get(i + 1);
      if (outer.continues(inner)) {
        int extent = outer.extent() * inner.extent();
        indices.set(i, new Index(extent, inner.left(), inner.right(), inner.result()));
        indices.remove(i + 1);
      }
    }
  }

  private Index takeLongest(Predicate<Index> fits) {
    Optional<Index> longest =
        indices.stream().filter(fits).max(Comparator.comparingInt(Index::extent));
    longest.ifPresent(indices::remove);
    return longest.orElse(NONE);
  }

  private void forEachCall(
      int level, int a, int b, int c, boolean accumulate, Consumer<MatrixProduct> multiply) {
    if (level == indices.size()) {
      multiply.accept(new MatrixProduct(
          batch.extent(),
          row.extent(),
          column.extent(),
          depth.extent(),
          new MatrixProduct.Layout(a, batch.left(), row.left(), depth.left()),
          new MatrixProduct.Layout(b, batch.right(), depth.right(), column.right()),
          new MatrixProduct.Layout(c, batch.result(), row.result(), column.result()),
          accumulate));
      return;
    }
    Index index = indices.get(level);
    for (int i = 0; i < index.extent(); i++) {
      forEachCall(
          level + 1,
          a + i * index.left(),
          b + i * index.right(),
          c + i * index.result(),
          accumulate || (i > 0 && index.result() == 0),
          multiply);
    }
  }

  private Buffer typedAsResult(Device device, @Nullable Object input) {
    Buffer elements = elementsOf(input);
    if (elements.type() == result.elements().type()) {
      return elements;
    }
    Buffer copy = device.allocate(result.elements().type(), elements.count());
    device.convert(elements, copy);
    return copy;
  }

  private static void freeIfCopy(Device device, Buffer buffer, @Nullable Object input) {
    if (!buffer.equals(elementsOf(input))) {
      device.free(buffer);
    }
  }

  private static Buffer elementsOf(@Nullable Object input) {
    return ((Operand) Objects.requireNonNull(input)).elements();
  }
}
