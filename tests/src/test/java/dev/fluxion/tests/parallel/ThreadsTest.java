package dev.fluxion.tests.parallel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import dev.fluxion.tests.harness.Javac;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Which threads run a loop, and what happens when one of them fails. */
class ThreadsTest {
  private final double[] large =
      IntStream.range(0, 50_000).mapToDouble(Math::sin).toArray();

  /** Notes the threads that visit it, and holds each until so many have come. */
  static final class Meeting {
    final Set<Thread> visitors = ConcurrentHashMap.newKeySet();
    private final CountDownLatch absent;

    Meeting(int threads) {
      absent = new CountDownLatch(threads);
    }

    int visit() {
      if (visitors.add(Thread.currentThread())) {
        absent.countDown();
      }
      assertTrue(
          assertDoesNotThrow(() -> absent.await(1, TimeUnit.MINUTES)), "no other thread came");
      return 1;
    }
  }

  static final class Early {
    static final Meeting MEETING = new Meeting(1);
    static final double SLOPE =
        ThreadsTestGrad.weighEarly(new double[1_000_000], MEETING::visit).dX()[0];

    private Early() {}
  }

  @Differentiable
  static double weighEarly(double[] x, IntSupplier meeting) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += 2 * Math.sin(x[i]) * meeting.getAsInt();
    }
    return total;
  }

  @Differentiable
  static double visit(double[] x, IntSupplier meeting) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      total += Math.sin(x[i]) * meeting.getAsInt();
    }
    return total;
  }

  @Differentiable
  static double checkedSum(double[] x) throws IOException {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      if (x[i] > 1) {
        throw new IOException("element " + i);
      }
      total += Math.sin(x[i]);
    }
    return total * total;
  }

  @Differentiable
  static double logged(double[] x, List<Integer> log) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      log.add(i);
      total += Math.sin(x[i]);
    }
    return total;
  }

  @Differentiable
  static double indexed(double[] x, Map<Integer, Thread> index) {
    double total = 0;
    for (@Parallel int i = 0; i < x.length; i++) {
      index.put(i, Thread.currentThread());
      total += Math.sin(x[i]);
    }
    return total;
  }

  @Differentiable
  static void weighInTurn(double[] x, Iterator<Double> weights) {
    for (@Parallel int i = 0; i < x.length; i++) {
      x[i] *= weights.next();
    }
  }

  @Differentiable
  static void overwrite(double[] x, List<double[]> tables) {
    for (@Parallel int i = 0; i < x.length; i++) {
      x[i] = Math.sin(x[i]) * tables.get(i / 40_000)[0];
    }
  }

  @Differentiable
  static double largest(double[] x) {
    double most = Double.NEGATIVE_INFINITY;
    for (@Parallel int i = 0; i < x.length; i++) {
      most = Math.max(most, Math.exp(x[i]));
    }
    return most;
  }

  @Test
  void aLargeLoopIsSharedInEveryMode() {
    List<Meeting> meetings = List.of(new Meeting(2), new Meeting(2), new Meeting(2));
    assertEquals(
        Math.cos(large[9]), ThreadsTestGrad.visit(large, meetings.get(0)::visit).dX()[9], 1e-15);
    ThreadsTestGrad.visitValue(large, meetings.get(1)::visit);
    ThreadsTestJvp.visit(large, large, meetings.get(2)::visit);
    meetings.forEach(meeting -> assertTrue(meeting.visitors.size() > 1));
  }

  @Test
  void aSmallLoopStaysOnTheCallersThread() {
    Meeting meeting = new Meeting(1);
    ThreadsTestGrad.visit(new double[100], meeting::visit);
    assertEquals(0, ThreadsTestGrad.visit(new double[0], meeting::visit).value());
    assertEquals(Set.of(Thread.currentThread()), meeting.visitors);
  }

  @Test
  void theEarliestFailureComesThroughAndTheNextCallIsRight() throws IOException {
    double[] before = ThreadsTestGrad.checkedSum(large).dX();
    double[] bad = large.clone();
    bad[24_000] = 2;
    bad[37_600] = 2;
    for (Executable call : List.<Executable>of(
        () -> ThreadsTestGrad.checkedSum(bad),
        () -> ThreadsTestGrad.checkedSumValue(bad),
        () -> ThreadsTestJvp.checkedSum(bad, large))) {
      assertEquals("element 24000", assertThrows(IOException.class, call).getMessage());
    }
    assertArrayEquals(before, ThreadsTestGrad.checkedSum(large).dX());
  }

  @Test
  void aLogIsWrittenOnceAndInOrder() {
    List<Integer> log = new ArrayList<>();
    ThreadsTestGrad.logged(large, log);
    assertEquals(IntStream.range(0, large.length).boxed().toList(), log);
  }

  @Test
  void aMapIsFilledByOneThread() {
    Map<Integer, Thread> index = new LinkedHashMap<>();
    ThreadsTestGrad.indexed(large, index);
    assertEquals(IntStream.range(0, large.length).boxed().toList(), List.copyOf(index.keySet()));
    assertEquals(Set.of(Thread.currentThread()), Set.copyOf(index.values()));
  }

  @Test
  void anArgumentThatAWorkerMeetsAgainIsRefused() {
    List<double[]> tables = List.of(new double[1], large);
    assertThrows(
        IllegalArgumentException.class,
        () -> ThreadsTestJvp.overwrite(large, new double[large.length], tables));
  }

  @Test
  void anIteratorIsReadInOrder() {
    double[] dX = new double[large.length];
    Arrays.fill(dX, 1);
    ThreadsTestGrad.weighInTurnVjp(
        large.clone(), dX, Arrays.stream(large).boxed().toList().iterator());
    assertArrayEquals(large, dX);
  }

  @Test
  void aStaticInitialiserKeepsItsLoopsSinceOtherThreadsMayWaitForIt() {
    assertEquals(2, Early.SLOPE);
    assertEquals(Set.of(Thread.currentThread()), Early.MEETING.visitors);
  }

  @Test
  void aTieBetweenWorkersGoesToTheFirstElement() {
    double[] dX = ThreadsTestGrad.largest(new double[large.length]).dX();
    assertEquals(1, dX[0]);
    assertEquals(1, Arrays.stream(dX).sum());
  }

  @Test
  void theBackwardSweepsOfCommonLoopsAreShared() {
    String grad = Javac.withFluxion().compile("""
            import dev.fluxion.*;
            class Model {
              @Differentiable static void stencil(double[] x, double[] y) {
                for (@Parallel int i = 1; i < x.length; i++) y[i] = Math.exp(x[i - 1] * x[i]);
              }
              @Differentiable static void layer(double[][] m, double[] x, double[] y) {
                for (@Parallel int i = 0; i < m.length; i++) {
                  double level = 0;
                  for (int j = 0; j < x.length; j++) level += m[i][j] * x[j];
                  y[i] = Math.tanh(level);
                }
              }
            }
            """).requireClean().generatedSource("ModelGrad");
    assertEquals(
        2, grad.lines().filter(line -> line.contains("Workers.replay(")).count(), grad);
    assertFalse(grad.contains("replayInTurn"), grad);
  }
}
