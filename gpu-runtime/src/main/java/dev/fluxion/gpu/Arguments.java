package dev.fluxion.gpu;

import dev.fluxion.tensor.Buffer;
import dev.fluxion.tensor.ElementType;
import dev.fluxion.tensor.Operand;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A launch's arguments as the structs of launch.cuh, and the types and constants that it is compiled with. */
final class Arguments {
  /** A struct of ints, whose length the kernel knows as {@code N} followed by its position. */
  record Ints(List<Integer> values) {}

  /** No parameter, but a constant that is named likewise. */
  record Constant(int value) {}

  private static final int MAX_RANK = 8;

  /** Eight stages of this many doubles leave room in the 48 KiB of shared memory that any GPU gives a block. */
  private static final int STAGE = 512;

  private static final int MOST_STAGES = 8;

  private final List<byte[]> values = new ArrayList<>();
  private final StringBuilder definitions = new StringBuilder();

  /** Takes operands of which the last few are shadows. */
  Arguments(Operand result, @Nullable Object[] operands, int shadows, ResidentArrays arrays) {
    tensor("R", result);
    int stages = 0;
    for (int i = 0; i < operands.length; i++) {
      add(i, operands[i], arrays);
      if (i >= operands.length - shadows) {
        boolean staged = operands[i] instanceof Operand shadow
            && shadow.count() <= STAGE
            && stages++ < MOST_STAGES;
        define("STAGE" + i, staged ? STAGE : 0);
      }
    }
  }

  /** Returns the bytes of each argument, after those of {@code fx::Launch}. */
  List<byte[]> after(byte[] launch) {
    List<byte[]> all = new ArrayList<>(values);
    all.add(0, launch);
    return all;
  }

  String definitions(Geometry geometry) {
    return definitions + "constexpr int LANES = " + geometry.lanes() + ";\n";
  }

  static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  private void add(int position, @Nullable Object operand, ResidentArrays arrays) {
    if (operand == null) {
      // As fx::Tensor it has a rank of -1, and as fx::Array a length of -1.
      defineType(Integer.toString(position), false);
      tensorStruct().putLong(0).putInt(0).putInt(-1);
    } else if (operand instanceof Operand tensor) {
      tensor(Integer.toString(position), tensor);
    } else if (operand instanceof Double number) {
      next(Double.BYTES).putDouble(number);
    } else if (operand instanceof Float number) {
      next(Float.BYTES).putFloat(number);
    } else if (operand instanceof Long number) {
      next(Long.BYTES).putLong(number);
    } else if (operand instanceof Number number) {
      next(Integer.BYTES).putInt(number.intValue());
    } else if (operand instanceof Character character) {
      next(Integer.BYTES).putInt(character);
    } else if (operand instanceof Boolean truth) {
      next(Integer.BYTES).putInt(truth ? 1 : 0);
    } else if (operand instanceof Ints struct) {
      struct.values().forEach(next(Integer.BYTES * struct.values().size())::putInt);
      define("N" + position, struct.values().size());
    } else if (operand instanceof Constant constant) {
      define("N" + position, constant.value());
    } else {
      next(16).putLong(arrays.addressOf(operand)).putInt(0).putInt(Array.getLength(operand));
    }
  }

  private void tensor(String suffix, Operand tensor) {
    Buffer buffer = tensor.buffer();
    int[] shape = tensor.shape();
    if (shape.length > MAX_RANK) {
      throw new UnsupportedOperationException("A kernel on a GPU takes tensors of at most "
          + MAX_RANK + " axes, but one has shape " + Arrays.toString(shape) + ".");
    }
    defineType(suffix, buffer != null && buffer.type() == ElementType.FLOAT);
    tensorStruct()
        .putLong(buffer == null ? 0 : DeviceBuffer.address(buffer))
        .putInt(tensor.count())
        .putInt(shape.length)
        .asIntBuffer()
        .put(shape);
  }

  private ByteBuffer tensorStruct() {
    return next(16 + Integer.BYTES * MAX_RANK);
  }

  private ByteBuffer next(int bytes) {
    byte[] value = new byte[bytes];
    values.add(value);
    return view(value);
  }

  private void defineType(String suffix, boolean floats) {
    definitions.append("typedef " + (floats ? "float" : "double") + " T" + suffix + ";\n");
  }

  private void define(String name, int value) {
    definitions.append("constexpr int " + name + " = " + value + ";\n");
  }
}
