package dev.fluxion.runtime;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How much of the heap one reverse-mode call may fill with what it records, on all its threads together.
 * Past that, the call moves its oldest records to a temporary file if the budget has a directory for one,
 * and otherwise throws {@link TapeException}.
 *
 * <pre>{@code
 * var g = TapeBudget.ofBytes(64 << 20).spilling().call(() -> ModelGrad.loss(w, x));
 * }</pre>
 *
 * @param bytes the most that a call may hold in the heap
 * @param spillDirectory where it may keep the rest
 */
public record TapeBudget(long bytes, Optional<Path> spillDirectory) {
  private static volatile @Nullable TapeBudget byDefault;

  /** Code to run under a budget. */
  @FunctionalInterface
  public interface Work<T extends @Nullable Object, X extends Throwable> {
    /** Does the work. */
    T run() throws X;
  }

  /** Throws {@link IllegalArgumentException} unless {@code bytes} is positive. */
  public TapeBudget {
    Objects.requireNonNull(spillDirectory, "spillDirectory");
    if (bytes <= 0) {
      throw new IllegalArgumentException(
          "A tape budget must be positive, not " + bytes + " bytes.");
    }
  }

  /** Returns a budget that does not spill. */
  public static TapeBudget ofBytes(long bytes) {
    return new TapeBudget(bytes, Optional.empty());
  }

  /** Returns a budget of the same size that spills to {@code java.io.tmpdir}. */
  public TapeBudget spilling() {
    return spillingTo(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** Returns a budget of the same size that spills to a directory. */
  public TapeBudget spillingTo(Path directory) {
    return new TapeBudget(bytes, Optional.of(directory));
  }

  /** Runs some work, during which the calls that this thread starts have this budget. */
  public <T extends @Nullable Object, X extends Throwable> T call(Work<T, X> work) throws X {
    TapePool pool = TapePool.ofThisThread();
    TapeBudget outer = pool.budget;
    pool.budget = this;
    try {
      return work.run();
    } finally {
      pool.budget = outer;
    }
  }

  /**
   * Returns the budget of calls outside {@link #call}. It starts as the system properties {@code
   * fluxion.tape.budget} and {@code fluxion.tape.spill} say: by default two thirds of the largest heap,
   * and no spilling.
   *
   * @throws IllegalStateException if one of those has a bad value
   */
  public static TapeBudget getDefault() {
    TapeBudget known = byDefault;
    return known != null ? known : readDefault();
  }

  /** Sets the budget of the calls that start from now on outside {@link #call}, on every thread. */
  public static synchronized void setDefault(TapeBudget budget) {
    byDefault = Objects.requireNonNull(budget, "budget");
  }

  /** Not in a static initialiser, which would bury the message about a bad value. */
  private static synchronized TapeBudget readDefault() {
    if (byDefault == null) {
      byDefault = BudgetProperties.parse(
          System.getProperty(BudgetProperties.SIZE),
          System.getProperty(BudgetProperties.SPILL),
          Runtime.getRuntime().maxMemory());
    }
    return byDefault;
  }
}
