package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(
    value = 120,
    threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Turns a deadlock into a failure.
class WorkersTest {
  @Test
  void threadsGetSeveralWorkersOnlyWhereThatPays() {
    assertEquals(8, Workers.spread(2, 1000, 100_000, 50_000));
    assertEquals(2, Workers.spread(2, 1000, 100, 10), "little work");
    assertEquals(2, Workers.spread(2, 7, Long.MAX_VALUE, 10), "few iterations");
    assertEquals(2, Workers.spread(2, 1000, Long.MAX_VALUE, 1 << 24), "large accumulators");
  }

  @Test
  void countIsBoundedByWorkTripsAndThreads() {
    assertEquals(1, Workers.count(0, 1000, 8));
    assertEquals(1, Workers.count(999, 100, 8));
    assertEquals(2, Workers.count(1000, 100, 8));
    assertEquals(3, Workers.count(3, Long.MAX_VALUE, 8));
    assertEquals(8, Workers.count(1L << 32, Long.MAX_VALUE, 8));
    assertEquals(ThreadLimit.get(), Workers.count(Integer.MIN_VALUE, Integer.MAX_VALUE, 1, 1000));
  }

  @Test
  void threadLimitMustBePositive() {
    assertEquals(3, ThreadLimit.parse(" 3 "));
    assertEquals(Runtime.getRuntime().availableProcessors(), ThreadLimit.parse(null));
    for (String bad : List.of("0", "-1", "", "many")) {
      assertThrowsSaying(
          IllegalStateException.class,
          () -> ThreadLimit.parse(bad),
          "fluxion.threads",
          "\"" + bad + "\"");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0,10,1",
    "3,40,7",
    "9,-9,-4",
    "5,5,1",
    "7,2,1",
    "2,7,-1",
    "0,2,1",
    "-2147483648,2147483647,1431655765"
  })
  void sharesCoverTheLoopEvenly(int from, int to, int step) {
    List<Long> whole = indices(from, to, step);
    for (int workers = 1; workers <= 5; workers++) {
      List<Long> joined = new ArrayList<>();
      for (int worker = 0; worker < workers; worker++) {
        List<Long> share = indices(
            Workers.start(from, to, step, worker, workers),
            Workers.start(from, to, step, worker + 1, workers),
            step);
        assertTrue(Math.abs(share.size() - (double) whole.size() / workers) < 1);
        joined.addAll(share);
      }
      assertEquals(whole, joined);
      assertEquals(from, Workers.start(from, to, step, 0, workers));
    }
  }

  private static List<Long> indices(int from, int to, int step) {
    return LongStream.iterate(from, i -> step > 0 ? i < to : i > to, i -> i + step)
        .boxed()
        .toList();
  }

  @Test
  void aLoneWorkerUsesTheCallersTape() {
    try (Tape tape = Tape.open()) {
      Workers.Task task = (own, worker) -> assertSame(tape, own);
      Workers.run(tape, 1, task);
      Workers.record(tape, 1, task);
      Workers.replay(tape, 1, task);
      Workers.replayInTurn(tape, 1, task);
      TapeTest.assertEmpty(tape);
    }
  }

  @Test
  void workersRunTogetherAndTheCallerIsTheFirst() {
    Thread[] threads = new Thread[2];
    CyclicBarrier barrier = new CyclicBarrier(2);
    try (Tape tape = Tape.open()) {
      Workers.run(tape, 2, (own, worker) -> {
        threads[worker] = Thread.currentThread();
        barrier.await();
      });
    }
    assertSame(Thread.currentThread(), threads[0]);
    assertTrue(threads[1].isDaemon());
  }

  @Test
  void manyRecordingsReplayInReverseAndStaySmall() {
    try (Tape tape = Tape.open()) {
      int[] next = {0};
      Runnable record = () -> {
        int step = next[0]++;
        Workers.record(tape, 2, (own, worker) -> own.pushDouble(2 * step + worker));
      };
      assertTrue(Allocation.steadyBytes(record) < 2000);
      while (next[0] < 10_000) {
        record.run();
      }
      while (next[0] > 0) {
        int step = --next[0];
        Workers.replay(tape, 2, (own, worker) -> assertEquals(2 * step + worker, own.popDouble()));
      }
      TapeTest.assertEmpty(tape);
    }
  }

  @Test
  void replayInTurnGoesBackwardsOnThisThread() {
    Thread caller = Thread.currentThread();
    List<Integer> order = new ArrayList<>();
    try (Tape tape = Tape.open()) {
      Workers.record(tape, 3, (own, worker) -> own.pushInt(worker));
      Workers.replayInTurn(tape, 3, (own, worker) -> {
        assertSame(caller, Thread.currentThread());
        order.add(own.popInt());
      });
    }
    assertEquals(List.of(2, 1, 0), order);
  }

  @Test
  void abandonedWorkerTapesAreEmptiedAndReused() {
    double[][] strips = new double[3][];
    try (Tape tape = Tape.open()) {
      Workers.record(tape, 3, (own, worker) -> {
        own.reserve(100, 1);
        strips[worker] = own.strip();
        own.pushObject(strips);
      });
    }
    try (Tape tape = Tape.open()) {
      Workers.run(tape, 3, (own, worker) -> {
        TapeTest.assertEmpty(own);
        own.reserve(100, 1);
        assertSame(strips[worker], own.strip());
      });
    }
  }

  @Test
  void theLowestFailureIsRethrownAfterAllHaveRun() {
    Throwable[] failures = {null, new IOException(), new AssertionError(), null};
    AtomicInteger ran = new AtomicInteger();
    Workers.Task task = (own, worker) -> {
      ran.incrementAndGet();
      if (failures[worker] != null) {
        throw failures[worker];
      }
    };
    try (Tape tape = Tape.open()) {
      assertSame(failures[1], assertThrows(IOException.class, () -> Workers.record(tape, 4, task)));
      Workers.record(tape, 4, (own, worker) -> {});
      assertSame(
          failures[1], assertThrows(IOException.class, () -> Workers.replayInTurn(tape, 4, task)));
      assertEquals(8, ran.get());
      TapeTest.assertEmpty(tape);
    }
  }

  @Test
  void anInterruptIsKeptAndAbandonsNobody() {
    Thread caller = Thread.currentThread();
    CountDownLatch started = new CountDownLatch(1);
    AtomicInteger finished = new AtomicInteger();
    try (Tape tape = Tape.open()) {
      Workers.run(tape, 2, (own, worker) -> {
        if (worker == 0) {
          started.await();
          caller.interrupt();
        } else {
          started.countDown();
          Thread.sleep(50);
        }
        finished.incrementAndGet();
      });
    }
    assertTrue(Thread.interrupted());
    assertEquals(2, finished.get());
  }

  @Test
  void nestedLoopsRunFromManyThreadsAtOnce() {
    IntStream.range(0, 200).parallel().forEach(call -> {
      AtomicInteger total = new AtomicInteger();
      try (Tape tape = Tape.open()) {
        Workers.record(
            tape,
            4,
            (outer, i) -> Workers.record(outer, 3, (inner, j) -> inner.pushInt(3 * i + j)));
        Workers.replay(
            tape,
            4,
            (outer, i) -> Workers.replay(outer, 3, (inner, j) -> total.addAndGet(inner.popInt())));
      }
      assertEquals(66, total.get());
    });
  }

  @Test
  void wrongWorkerCountsAreRefused() {
    try (Tape tape = Tape.open()) {
      assertThrows(IllegalArgumentException.class, () -> Workers.run(tape, 0, (own, worker) -> {}));
      Workers.record(tape, 2, (own, worker) -> {});
      assertThrows(IllegalStateException.class, () -> Workers.replay(tape, 3, (own, worker) -> {}));
    }
  }
}
