package dev.fluxion.runtime;

import java.lang.management.ManagementFactory;

/** Measures what the current thread allocates. */
final class Allocation {
  private Allocation() {}

  /** Returns the mean bytes that {@code action} allocates, once it has run a few times. */
  static long steadyBytes(Runnable action) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    int runs = 50;
    for (int i = 0; i < 5; i++) {
      action.run();
    }
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < runs; i++) {
      action.run();
    }
    return (threads.getCurrentThreadAllocatedBytes() - before) / runs;
  }
}
