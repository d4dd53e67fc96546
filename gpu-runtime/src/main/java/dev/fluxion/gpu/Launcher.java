package dev.fluxion.gpu;

import dev.fluxion.tensor.Operand;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import jcuda.driver.CUfunction;
import org.jspecify.annotations.Nullable;

/** Compiles and starts the kernels of one GPU, one at a time, since they share a {@link Workspace}. */
final class Launcher {
  private record Variant(String text, String definitions) {}

  private static final int LEAST_SCRATCH_WORDS = 64;

  /** Scratch takes no more than this part of the memory, unless a single block needs it. */
  private static final int SCRATCH_SHARE = 8;

  private final Context context;
  private final Allocator allocator;
  private final KernelCache cache;
  private final String architecture;
  private final Workspace workspace;
  private final ResidentArrays arrays;
  private final Map<Variant, CUfunction> functions = new HashMap<>();
  private final Map<String, Integer> scratchWordsByText = new HashMap<>();

  Launcher(Context context, Allocator allocator, KernelCache cache) {
    this.context = context;
    this.allocator = allocator;
    this.cache = cache;
    architecture = KernelCompiler.architectureFor(context.capability);
    workspace = new Workspace(context, allocator);
    arrays = new ResidentArrays(context, allocator);
  }

  /** Queues a kernel that neither fails nor uses scratch. */
  void queue(Source source, Geometry geometry, Operand result, @Nullable Object... operands) {
    run(source, geometry, result, operands, 0, () -> {});
  }

  /**
   * Runs a kernel, and returns the first position at which it failed. It waits only for one that may.
   *
   * @param beforeEachTry clears what an attempt with too little scratch may have added to
   */
  synchronized OptionalInt run(
      Source source,
      Geometry geometry,
      Operand result,
      @Nullable Object[] operands,
      int shadows,
      Runnable beforeEachTry) {
    try {
      Arguments arguments = new Arguments(result, operands, shadows, arrays);
      CUfunction function = functions.computeIfAbsent(
          new Variant(source.text(), arguments.definitions(geometry)),
          variant -> context.load(cache.ptx(source.unit(variant.definitions()), architecture)));
      if (source.usesScratch()) {
        int words = scratchWordsByText.getOrDefault(source.text(), LEAST_SCRATCH_WORDS);
        beforeEachTry.run();
        while (!runWithScratch(function, geometry, arguments, words)) {
          words = Math.multiplyExact(words, 4);
          beforeEachTry.run();
        }
        scratchWordsByText.put(source.text(), words);
      } else {
        context.launch(
            function, geometry.blocks(), arguments.after(workspace.launch(geometry, 0, 0)));
        if (!source.fails()) {
          return OptionalInt.empty();
        }
        context.await();
      }
      return workspace.takeFailure();
    } finally {
      arrays.trim();
    }
  }

  /** Returns whether some number of words for each thread was enough. Short of memory, it uses fewer threads. */
  private boolean runWithScratch(
      CUfunction function, Geometry wanted, Arguments arguments, int words) {
    long blockBytes = (long) words * Long.BYTES * Geometry.BLOCK;
    Geometry geometry = wanted.within(Math.min(
        context.residentThreads / Geometry.BLOCK, context.totalBytes / SCRATCH_SHARE / blockBytes));
    long scratch = 0;
    while (geometry.blocks() > 1
        && (scratch = allocator.tryAllocate(geometry.blocks() * blockBytes)) == 0) {
      geometry = geometry.within(geometry.blocks() / 2);
    }
    if (scratch == 0) {
      scratch = allocateForOneBlock(blockBytes);
    }
    try {
      context.launch(
          function, geometry.blocks(), arguments.after(workspace.launch(geometry, scratch, words)));
      context.await();
    } finally {
      allocator.free(scratch);
    }
    return !workspace.takeOutOfScratch();
  }

  private long allocateForOneBlock(long bytes) {
    try {
      return allocator.allocate(bytes);
    } catch (CudaException e) {
      throw new CudaException(
          String.format(
              Locale.ROOT,
              "The tape and arrays of one element of a formula do not fit: each of %d threads would take %,d bytes. %s",
              Geometry.BLOCK,
              bytes / Geometry.BLOCK,
              e.getMessage()),
          e);
    }
  }
}
