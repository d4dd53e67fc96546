package dev.fluxion.runtime;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shares out a tape's bytes among source lines, by sampling. Each time the tape has grown by about a quantum,
 * the growth goes to the line that is recording. A tape is a stack, so what it gives back is taken from the
 * latest samples.
 */
final class Tally {
  private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

  private final Map<String, Share> shares = new HashMap<>();
  private final Deque<Sample> samples = new ArrayDeque<>(1);

  /** Growth that no line has yet. It may be negative, so that a level that wavers takes no samples. */
  private long pending;

  /** Varies the distance between samples, or they could fall in step with a loop. */
  private double phase;

  /** What one line has. */
  static final class Share {
    private Site site;
    private long bytes;
    private long peak;

    private Share(Site site) {
      this.site = site;
    }

    Site site() {
      return site;
    }

    long bytes() {
      return bytes;
    }
  }

  private record Sample(Share share, long bytes) {}

  void add(long bytes, long quantum) {
    if (bytes > quantum) {
      giveBack();
      sample(bytes);
      return;
    }
    pending += bytes;
    if (pending > quantum * (0.5 + phase)) {
      sample(pending);
      pending = 0;
    } else if (pending < -quantum) {
      giveBack();
    }
  }

  private void sample(long bytes) {
    Site site = Site.here();
    Share share = shares.computeIfAbsent(site.line(), unused -> new Share(site));
    if (site.depth() > share.site.depth()) {
      // A worker's thread does not see the loops around its own.
      share.site = site;
    }
    share.bytes += bytes;
    share.peak = Math.max(share.peak, share.bytes);
    samples.push(new Sample(share, bytes));
    phase = (phase + GOLDEN_RATIO) % 1;
  }

  private void giveBack() {
    while (pending < 0 && !samples.isEmpty()) {
      Sample latest = samples.pop();
      long taken = Math.min(latest.bytes(), -pending);
      latest.share().bytes -= taken;
      pending += taken;
      if (taken < latest.bytes()) {
        samples.push(new Sample(latest.share(), latest.bytes() - taken));
      }
    }
  }

  @Nullable
  Share largest() {
    return shares.values().stream().max(Comparator.comparingLong(Share::bytes)).orElse(null);
  }

  Map<String, Long> peaks() {
    return shares.values().stream()
        .collect(Collectors.toMap(share -> share.site.line(), share -> share.peak));
  }

  void clear() {
    shares.clear();
    samples.clear();
    pending = 0;
    phase = 0;
  }
}
