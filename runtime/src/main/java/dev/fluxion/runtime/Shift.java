package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task by a crew, a share for each worker.
 *
 * <p>The caller runs every share that no pool thread has started, and so only ever waits for shares
 * that are running. That is why nesting, or a busy pool, cannot deadlock.
 */
final class Shift {
  /** Shares are even, so the last one usually ends sooner than a parked thread could wake. */
  private static final int SPINS_BEFORE_PARKING = 1000;

  private final Crew crew;
  private final Workers.Task task;
  private final @Nullable Throwable[] failures;
  private final CountDownLatch unfinished;
  private final AtomicInteger unclaimed = new AtomicInteger(1);

  Shift(Crew crew, Workers.Task task) {
    this.crew = crew;
    this.task = task;
    this.failures = new Throwable[crew.size()];
    this.unfinished = new CountDownLatch(crew.size());
  }

  void runConcurrently() {
    int threads = Math.min(crew.size(), Math.max(2, ThreadLimit.get()));
    List<ForkJoinTask<?>> helpers = new ArrayList<>();
    try {
      if (!Initialisers.enclose(task)) {
        offer(threads - 1, helpers);
      }
    } finally {
      runWorker(0);
      runUnclaimed();
      // Unqueued where possible, so that spent helpers do not pile up behind a busy pool.
      for (int i = helpers.size() - 1; i >= 0; i--) {
        helpers.get(i).tryUnfork();
      }
      awaitUninterruptibly();
    }
    rethrowFirstFailure();
  }

  void runInTurn() {
    for (int worker = crew.size() - 1; worker >= 0; worker--) {
      runWorker(worker);
    }
    rethrowFirstFailure();
  }

  private void offer(int count, List<ForkJoinTask<?>> helpers) {
    try {
      while (helpers.size() < count) {
        helpers.add(ForkJoinPool.commonPool().submit(this::runUnclaimed));
      }
    } catch (RejectedExecutionException poolIsFull) {
      // The caller runs whatever the pool did not take.
    }
  }

  private void runUnclaimed() {
    for (int worker = unclaimed.getAndIncrement();
        worker < failures.length;
        worker = unclaimed.getAndIncrement()) {
      runWorker(worker);
    }
  }

  private void runWorker(int worker) {
    try {
      task.run(crew.tape(worker), worker);
    } catch (Throwable failure) {
      failures[worker] = failure;
    } finally {
      unfinished.countDown();
    }
  }

  private void awaitUninterruptibly() {
    for (int spin = 0; spin < SPINS_BEFORE_PARKING && unfinished.getCount() > 0; spin++) {
      Thread.onSpinWait();
    }
    boolean interrupted = false;
    while (unfinished.getCount() > 0) {
      try {
        unfinished.await();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void rethrowFirstFailure() {
    for (Throwable failure : failures) {
      if (failure != null) {
        throw Members.rethrow(failure);
      }
    }
  }
}
