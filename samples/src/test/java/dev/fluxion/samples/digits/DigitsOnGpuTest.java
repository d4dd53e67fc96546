package dev.fluxion.samples.digits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.standin.Counter;
import dev.fluxion.standin.OnGpu;
import dev.fluxion.standin.OnStandIn;
import dev.fluxion.standin.StandIn;
import dev.fluxion.tensor.Device;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnGpu
class DigitsOnGpuTest {
  private static final double RATE = 0.01;

  @Test
  void trainsAsItDoesOnTheCpu() {
    long live = Device.cuda().liveBytes();
    assertArrayEquals(lossesAndAccuracy(Device.cpu()), lossesAndAccuracy(Device.cuda()), 2e-3);
    assertTrue(Device.cuda().liveBytes() <= live);
  }

  /** The first steps upload the labels and fill the pool of memory. */
  @Test
  @OnStandIn
  void aFurtherStepCopiesOnlyItsLoss() {
    List<Counter> counters =
        List.of(Counter.UPLOADS, Counter.DOWNLOADS, Counter.DOWNLOADED_BYTES, Counter.ALLOCATIONS);
    try (Training training = new Training(1, Device.cuda())) {
      training.epoch(RATE);
      training.epoch(RATE);
      long[] before = read(counters);
      training.epoch(RATE);
      long[] added = read(counters);
      Arrays.setAll(added, i -> added[i] - before[i]);
      assertArrayEquals(new long[] {0, 1, Float.BYTES, 0}, added, counters::toString);
    }
  }

  private static long[] read(List<Counter> counters) {
    return counters.stream().mapToLong(StandIn::count).toArray();
  }

  private static double[] lossesAndAccuracy(Device device) {
    try (Training training = new Training(1, device)) {
      return new double[] {training.epoch(RATE), training.epoch(RATE), training.accuracy()};
    }
  }
}
