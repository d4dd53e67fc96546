package dev.fluxion.samples.digits;

import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.Optimiser;
import dev.fluxion.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A network on one device, with the digits that it learns from and a fifth as many that it is tested on. */
final class Training implements AutoCloseable {
  private final List<Batch> batches;
  private final List<Batch> heldOut;
  private final Tensor[] parameters;
  private final Optimiser adam = Optimiser.adam(0);

  Training(int batchCount, Device device) {
    batches = draw(1, batchCount, device);
    heldOut = draw(2, (batchCount + 4) / 5, device);
    parameters = Network.initial(device);
  }

  private static List<Batch> draw(long seed, int count, Device device) {
    Pen pen = new Pen(seed);
    return Stream.generate(() -> new Batch(pen, device)).limit(count).toList();
  }

  /** Takes a step for each batch, and returns the mean loss. */
  double epoch(double rate) {
    adam.setRate(rate);
    double loss = 0;
    for (Batch batch : batches) {
      var gradient = NetworkGrad.loss(parameters, batch.images, batch.labels);
      adam.step(parameters, gradient.dParameters());
      Arrays.stream(gradient.dParameters()).forEach(Tensor::close);
      loss += gradient.value();
    }
    return loss / batches.size();
  }

  int heldOutDigits() {
    return heldOut.size() * Batch.SIZE;
  }

  /** Returns the share of the held-out digits that the network reads rightly. */
  double accuracy() {
    return heldOut.stream()
        .mapToDouble(batch -> batch.accuracy(parameters))
        .average()
        .orElseThrow();
  }

  @Override
  public void close() {
    adam.close();
    Arrays.stream(parameters).forEach(Tensor::close);
    batches.forEach(Batch::close);
    heldOut.forEach(Batch::close);
  }
}
