package dev.fluxion.tests.tensors;

import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.ElementType;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Times tensor code against PyTorch and JAX, and checks that a long training holds no more memory than a
 * short one. It takes the Python script, and then any names of {@link Workload}s to keep to.
 */
public final class TensorPeers {
  private static final int STEPS = 10_000;
  private static final int SETTLING_STEPS = 1000;
  private static final double AGREEMENT = 1e-3;

  /** What the JIT's own records may add to the heap. A leak of one small tensor a step is more. */
  private static final long HEAP_ALLOWANCE = 1 << 19;

  private final List<Peer> peers = new ArrayList<>();

  private TensorPeers() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Set<Workload> chosen =
        args.length == 1 ? EnumSet.allOf(Workload.class) : EnumSet.noneOf(Workload.class);
    for (int i = 1; i < args.length; i++) {
      chosen.add(Workload.valueOf(args[i]));
    }
    TensorPeers benchmark = new TensorPeers();
    benchmark.introduce(Path.of(args[0]));
    try {
      benchmark.table(chosen);
    } finally {
      benchmark.peers.forEach(Peer::close);
    }
    if (chosen.contains(Workload.ADAM)) {
      checkMemory();
    }
  }

  private void introduce(Path script) {
    print(
        "JDK %d, processors: %d. Matrix products: %s.",
        Runtime.version().feature(),
        Runtime.getRuntime().availableProcessors(),
        Device.hasNativeBlas() ? "native BLAS" : "Java");
    for (String module : List.of("torch", "jax")) {
      Peer.start(module, script)
          .ifPresentOrElse(
              peers::add, () -> print("Left out: %s. Set PYTHON to a Python that has it.", module));
    }
  }

  private void table(Set<Workload> chosen) throws IOException, InterruptedException {
    StringBuilder heading = new StringBuilder();
    peers.forEach(peer -> heading.append(" %s, ms |".formatted(peer.title())));
    print(
        "%n| work | type | Fluxion, ms |%s Fluxion over the faster | Fluxion's peak, MiB |",
        heading);
    print("|%s", " --- |".repeat(5 + peers.size()));
    List<String> ratios = new ArrayList<>();
    for (ElementType type : List.of(ElementType.FLOAT, ElementType.DOUBLE)) {
      Map<Workload, Double> times = new EnumMap<>(Workload.class);
      for (Workload workload : chosen) {
        times.put(workload, row(workload, type));
      }
      Double forward = times.get(Workload.CONVOLUTION);
      Double gradient = times.get(Workload.CONVOLUTION_GRADIENT);
      if (forward != null && gradient != null) {
        ratios.add(String.format(
            Locale.ROOT, "%.2f forward passes in %s", gradient / forward, plural(type)));
      }
    }
    if (!ratios.isEmpty()) {
      print("%nThe convolution's gradient takes %s.", String.join(", and ", ratios));
    }
  }

  private double row(Workload workload, ElementType type) throws IOException, InterruptedException {
    // Otherwise the collector could take what earlier rows left, and so hide part of the peak.
    settledHeap();
    long before = Device.cpu().liveBytes();
    Workload.Call call = workload.prepare(type);
    Device.cpu().resetPeakBytes();
    Timing own = Timing.of(call);
    double peak = (Device.cpu().peakBytes() - before) / (double) (1 << 20);
    StringBuilder cells = new StringBuilder();
    double fastest = Double.POSITIVE_INFINITY;
    for (Peer peer : peers) {
      Timing other = peer.time(workload, type);
      if (!(Math.abs(other.fingerprint() / own.fingerprint() - 1) <= AGREEMENT)) {
        throw new IllegalStateException(
            "%s: %s gives %s, but Fluxion %s.".formatted(workload, peer.title(), other, own));
      }
      fastest = Math.min(fastest, other.milliseconds());
      cells.append(String.format(Locale.ROOT, " %.2f |", other.milliseconds()));
    }
    double time = own.milliseconds();
    String ratio = peers.isEmpty() ? "" : String.format(Locale.ROOT, "%.2f", time / fastest);
    print(
        "| %s | %s | %.2f |%s %s | %.1f |", workload.title, plural(type), time, cells, ratio, peak);
    return time;
  }

  private static String plural(ElementType type) {
    return type.name().toLowerCase(Locale.ROOT) + "s";
  }

  private static void checkMemory() throws InterruptedException {
    Workload.Call step = Workload.ADAM.prepare(ElementType.FLOAT);
    settledHeap();
    Memory early = memoryAfter(step, SETTLING_STEPS);
    Memory late = memoryAfter(step, STEPS - SETTLING_STEPS);
    print(
        "%nBytes after %,d steps of Adam: %s%nBytes after %,d: %s",
        SETTLING_STEPS, early, STEPS, late);
    if (late.live > early.live
        || late.peak > early.peak
        || late.heap > early.heap + HEAP_ALLOWANCE) {
      throw new IllegalStateException("Memory is not flat.");
    }
  }

  private static Memory memoryAfter(Workload.Call step, int steps) throws InterruptedException {
    Device cpu = Device.cpu();
    cpu.resetPeakBytes();
    for (int i = 0; i < steps; i++) {
      step.run().close();
    }
    try {
      return new Memory(cpu.liveBytes(), cpu.peakBytes(), settledHeap());
    } finally {
      Reference.reachabilityFence(step);
    }
  }

  /** Collects, gives the cleaner time to account for that, and returns the bytes in use. */
  private static long settledHeap() throws InterruptedException {
    System.gc();
    Thread.sleep(100);
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static void print(String format, Object... arguments) {
    System.out.println(String.format(Locale.ROOT, format, arguments));
  }

  private record Memory(long live, long peak, long heap) {
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT, "%,d live, %,d at the peak, %,d on the heap", live, peak, heap);
    }
  }
}
