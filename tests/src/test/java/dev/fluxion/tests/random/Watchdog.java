package dev.fluxion.tests.random;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Turns an endless loop into a failure. Threads are reused, so that pooled tapes are too. */
final class Watchdog {
  private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
    Thread thread = new Thread(task, "random-programs");
    // A spinning thread cannot be stopped, and must not keep the process alive.
    thread.setDaemon(true);
    return thread;
  });

  private Watchdog() {}

  static <T> T run(Supplier<T> work, int seconds) throws ExecutionException, TimeoutException {
    try {
      return THREADS.submit(work::get).get(seconds, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
