package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TapePoolTest {
  private static double[] call(int length) {
    try (Tape tape = Tape.open()) {
      tape.reserve(length, 1);
      return tape.strip();
    }
  }

  @Test
  void idleThreadsKeepNoTape() throws Exception {
    int threads = 50;
    ExecutorService idle = Executors.newFixedThreadPool(threads);
    try {
      Callable<WeakReference<double[]>> large = () -> new WeakReference<>(call(100_000));
      var arrays = idle.invokeAll(Collections.nCopies(threads, large));
      System.gc();
      for (var array : arrays) {
        assertNull(array.get().get());
      }
    } finally {
      idle.shutdown();
    }
  }

  @Test
  void largeCallsKeepTheirArraysUntilOnlySmallOnesCome() {
    Tape held = Tape.open();
    held.close();
    double[] array = call(1_000_000);
    for (int round = 0; round < 30; round++) {
      IntStream.range(0, 100).forEach(unused -> call(10));
      assertSame(array, call(1_000_000));
    }
    IntStream.range(0, 1000).forEach(unused -> call(10_000));
    try (Tape tape = Tape.open()) {
      assertNotSame(held, tape);
    }
  }

  @Test
  void aTapeServesOnlyItsOwnBudget() {
    call(1_000_000);
    long limit = TapeBudget.ofBytes(1234).call(() -> {
      try (Tape tape = Tape.open()) {
        return tape.account().ledger.limit();
      }
    });
    assertEquals(1234, limit);
    assertEquals(1_000_000, call(1_000_000).length);
  }
}
