package dev.fluxion.tensor;

import java.io.Serializable;

/** What is written for a tensor. It is read back on the CPU, since the reader may have no GPU. */
@SuppressWarnings("ArrayRecordComponent")
record SerialTensor(int[] shape, double[] doubles, float[] floats, boolean single, boolean loose)
    implements Serializable {
  static SerialTensor of(Tensor tensor) {
    HostBuffer copy = tensor.copy(tensor.elementType());
    return new SerialTensor(
        tensor.extents,
        copy.doubles(),
        copy.floats(),
        !copy.holdsDoubles(),
        tensor.placement.loose());
  }

  private Object readResolve() {
    HostBuffer data = single ? new HostBuffer(floats) : new HostBuffer(doubles);
    return Tensors.copyOf(
        data, loose ? Tensors.outline(shape) : Tensors.outlineFor(data.count(), single, shape));
  }
}
