package dev.fluxion.runtime;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the reverse-mode calls of one thread record, by source line. Calls run slower while a report is open.
 *
 * <pre>{@code
 * try (TapeReport report = TapeReport.start()) {
 *   ModelGrad.loss(w, x);
 *   System.out.println(report);
 * }
 * }</pre>
 *
 * <p>It covers the calls that have ended, by a result or an exception. Sizes include what was spilled.
 */
public final class TapeReport implements AutoCloseable {
  private final Map<String, Long> peaks = new HashMap<>();
  private final @Nullable TapeReport outer;
  private volatile boolean closed;
  private long peakBytes;
  private long spilledBytes;
  private long recomputedSteps;

  /**
   * The most that one source line had on a tape at a time, to within about 1% of the tape's peak.
   *
   * @param location such as {@code Model.java:12}
   */
  public record Line(String location, long peakBytes) {}

  private TapeReport(@Nullable TapeReport outer) {
    this.outer = outer;
  }

  /** Starts a report of the calls that this thread makes until it is closed. Reports may nest. */
  public static TapeReport start() {
    TapePool pool = TapePool.ofThisThread();
    TapeReport report = new TapeReport(pool.report());
    pool.setReport(report);
    return report;
  }

  /** Returns the lines that recorded anything, the largest first. */
  public synchronized List<Line> lines() {
    return peaks.entrySet().stream()
        .map(peak -> new Line(peak.getKey(), peak.getValue()))
        .sorted(Comparator.comparingLong(Line::peakBytes).reversed().thenComparing(Line::location))
        .toList();
  }

  /** Returns the most that one call had on its tape at a time. */
  public synchronized long peakBytes() {
    return peakBytes;
  }

  /** Returns how much all the calls wrote to spill files. */
  public synchronized long spilledBytes() {
    return spilledBytes;
  }

  /** Returns how many checkpointed iterations and calls ran again, in all the calls. */
  public synchronized long recomputedSteps() {
    return recomputedSteps;
  }

  /** Leaves later calls out. The figures stay. */
  @Override
  public void close() {
    closed = true;
  }

  /** Returns the figures as a table. */
  @Override
  public synchronized String toString() {
    StringBuilder text = new StringBuilder(String.format(
        Locale.ROOT,
        "Tape: peak %s, spilled %s, %,d steps recomputed",
        Sizes.describe(peakBytes),
        Sizes.describe(spilledBytes),
        recomputedSteps));
    for (Line line : lines()) {
      text.append(String.format(
          Locale.ROOT,
          "\n%11s %3.0f%%  %s",
          Sizes.describe(line.peakBytes()),
          100.0 * line.peakBytes() / peakBytes,
          line.location()));
    }
    return text.toString();
  }

  /** The innermost report that is open, among this one and those around it. */
  @Nullable
  TapeReport innermostOpen() {
    return !closed ? this : outer == null ? null : outer.innermostOpen();
  }

  /** Takes in one call. */
  synchronized void add(Map<String, Long> linePeaks, long peak, long spilled, long recomputed) {
    linePeaks.forEach((location, bytes) -> peaks.merge(location, bytes, Math::max));
    peakBytes = Math.max(peakBytes, peak);
    spilledBytes += spilled;
    recomputedSteps += recomputed;
    TapeReport around = outer == null ? null : outer.innermostOpen();
    if (around != null) {
      around.add(linePeaks, peak, spilled, recomputed);
    }
  }
}
