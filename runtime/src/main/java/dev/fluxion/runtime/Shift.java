package dev.fluxion.runtime;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RejectedExecutionException;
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

  Shift(Crew crew, Workers.Task task) {
    this.crew = crew;
    this.task = task;
    this.failures = new Throwable[crew.size()];
    this.unfinished = new CountDownLatch(crew.size());
  }

  void runConcurrently() {
    Share[] shares = new Share[crew.size() - 1];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = new Share(i + 1);
    }
    try {
      if (!Initialisers.enclose(task)) {
        offer(shares);
      }
    } finally {
      runWorker(0);
      for (int i = shares.length - 1; i >= 0; i--) {
        shares[i].takeBack();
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

  private static void offer(Share[] shares) {
    try {
      for (Share share : shares) {
        ForkJoinPool.commonPool().execute(share);
      }
    } catch (RejectedExecutionException poolIsFull) {
      // The caller runs whatever the pool did not take.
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

  /** A worker's share, run by whichever thread claims it first. */
  @SuppressWarnings("serial") // Never serialised.
  private final class Share extends RecursiveAction {
    private static final short UNCLAIMED = 0;
    private static final short CLAIMED = 1;

    private final int worker;

    Share(int worker) {
      this.worker = worker;
    }

    @Override
    protected void compute() {
      if (compareAndSetForkJoinTaskTag(UNCLAIMED, CLAIMED)) {
        runWorker(worker);
      }
    }

    void takeBack() {
      // Unqueued where possible, so that spent shares do not pile up behind a busy pool.
      tryUnfork();
      compute();
    }
  }
}
