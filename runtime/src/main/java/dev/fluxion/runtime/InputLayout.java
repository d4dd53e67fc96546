package dev.fluxion.runtime;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shapes that a call's inputs have on entry. It lays their numbers out in one row, in order. */
final class InputLayout {
  private static final int NULL = -1;

  private final Class<?>[] types;

  /** For each input, the lengths of its arrays, each before those of its rows. */
  private final int[][] lengths;

  private final int[] starts;
  private final boolean isOneVector;

  /** Takes boxed scalars, and arrays of doubles or floats. */
  InputLayout(Object[] inputs) {
    types = new Class<?>[inputs.length];
    lengths = new int[inputs.length][];
    starts = new int[inputs.length + 1];
    for (int i = 0; i < inputs.length; i++) {
      Object input = inputs[i];
      boolean isScalar = input instanceof Number;
      types[i] = !isScalar ? input.getClass() : input instanceof Float ? float.class : double.class;
      IntStream.Builder shape = IntStream.builder();
      if (!isScalar) {
        measure(input, shape);
      }
      lengths[i] = shape.build().toArray();
      starts[i + 1] = Math.toIntExact(starts[i] + (isScalar ? 1 : Shadows.size(input)));
    }
    isOneVector = inputs.length == 1 && inputs[0] instanceof double[];
  }

  private static void measure(@Nullable Object array, IntStream.Builder shape) {
    shape.add(array == null ? NULL : Rows.length(array));
    if (array instanceof Object[] rows) {
      for (Object row : rows) {
        measure(row, shape);
      }
    }
  }

  int inputs() {
    return types.length;
  }

  int size() {
    return starts[types.length];
  }

  int start(int input) {
    return starts[input];
  }

  boolean hasShape(int input, InputLayout other) {
    return Arrays.equals(lengths[input], other.lengths[input]);
  }

  /** One input's part of a row, in that input's shape and type. It may be the row itself. */
  @Nullable
  Object part(int input, double[] row) {
    return isOneVector ? row : new Cursor(input, row).read(types[input]);
  }

  /** One input's parts of some rows, in an array. */
  Object parts(int input, double[][] rows) {
    if (isOneVector) {
      return rows;
    }
    Object parts = Array.newInstance(types[input], rows.length);
    for (int i = 0; i < rows.length; i++) {
      if (parts instanceof double[] scalars) {
        scalars[i] = rows[i][starts[input]];
      } else if (parts instanceof float[] scalars) {
        scalars[i] = (float) rows[i][starts[input]];
      } else {
        ((@Nullable Object[]) parts)[i] = part(input, rows[i]);
      }
    }
    return parts;
  }

  /** The row of some parts, which are {@code stride} apart. It may be one of them. */
  double[] join(Object[] parts, int first, int stride) {
    if (isOneVector) {
      return (double[]) parts[first];
    }
    double[] row = new double[size()];
    for (int input = 0; input < inputs(); input++) {
      new Cursor(input, row).write(parts[first + input * stride]);
    }
    return row;
  }

  /** Goes through one input's part of a row. */
  private final class Cursor {
    private final int[] shape;
    private final double[] row;
    private int array;
    private int next;

    Cursor(int input, double[] row) {
      this.row = row;
      shape = lengths[input];
      next = starts[input];
    }

    @Nullable
    Object read(Class<?> type) {
      if (type == double.class) {
        return row[next];
      } else if (type == float.class) {
        return (float) row[next];
      }
      int length = shape[array++];
      if (length == NULL) {
        return null;
      } else if (type == double[].class) {
        next += length;
        return Arrays.copyOfRange(row, next - length, next);
      } else if (type == float[].class) {
        float[] floats = new float[length];
        for (int i = 0; i < length; i++) {
          floats[i] = (float) row[next++];
        }
        return floats;
      }
      @Nullable Object[] rows = (Object[]) Array.newInstance(type.getComponentType(), length);
      for (int i = 0; i < length; i++) {
        rows[i] = read(type.getComponentType());
      }
      return rows;
    }

    void write(@Nullable Object part) {
      if (part instanceof Number number) {
        row[next++] = number.doubleValue();
      } else if (part instanceof double[] doubles) {
        System.arraycopy(doubles, 0, row, next, doubles.length);
        next += doubles.length;
      } else if (part instanceof float[] floats) {
        for (float number : floats) {
          row[next++] = number;
        }
      } else if (part instanceof Object[] rows) {
        for (Object inner : rows) {
          write(inner);
        }
      }
    }
  }
}
