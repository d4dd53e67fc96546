package dev.fluxion.tests.random;

import dev.fluxion.tests.harness.Slope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Checks a range of seeds, and judges whether the checks that passed proved enough. */
final class Campaign {
  private static final int BATCH_SIZE = 25;
  private static final double MAX_KINKS = 0.02;
  private static final double MAX_ZEROS = 0.15;

  /** With fewer points than this, one unlucky program could exceed the limits. */
  private static final int ENOUGH_POINTS = 300;

  private final List<Mode> modes;
  private final List<Failure> failures = new ArrayList<>();
  private final List<Slope> slopes = new ArrayList<>();
  private int programs;

  Campaign(List<Mode> modes) {
    this.modes = modes;
  }

  void run(List<Program> all, Consumer<Failure> onFailure) {
    for (int first = 0; first < all.size(); first += BATCH_SIZE) {
      List<Program> generated = all.subList(first, Math.min(first + BATCH_SIZE, all.size()));
      for (Mode mode : modes) {
        Batch batch = Batch.run(generated, mode);
        slopes.addAll(batch.slopes());
        failures.addAll(batch.failures());
        batch.failures().forEach(onFailure);
      }
      programs += generated.size();
    }
  }

  List<Failure> failures() {
    return failures;
  }

  boolean passed() {
    return failures.isEmpty() && isConclusive();
  }

  String progress() {
    return String.format(
        Locale.ROOT,
        "%d programs, %d failures, %d points: %.2f%% near a kink, %.2f%% with a zero derivative, %d overflowing",
        programs,
        failures.size(),
        slopes.size(),
        100 * share(Slope.KINK),
        100 * share(Slope.ZERO),
        Collections.frequency(slopes, Slope.OVERFLOW));
  }

  String summary() {
    StringBuilder summary = new StringBuilder(progress()).append('\n');
    if (!isConclusive()) {
      summary.append("Too many points were near a kink, overflowed or had a zero derivative.\n");
    }
    failures.stream()
        .collect(Collectors.groupingBy(
            failure -> failure.mode() + ": " + failure.symptom(),
            TreeMap::new,
            Collectors.mapping(failure -> failure.program().seed(), Collectors.toList())))
        .forEach((symptom, seeds) -> summary.append(seeds.size() + " x " + symptom + ", seeds "
            + seeds.subList(0, Math.min(seeds.size(), 8)) + "\n"));
    return summary.toString();
  }

  private boolean isConclusive() {
    return slopes.size() < ENOUGH_POINTS
        || (share(Slope.KINK) + share(Slope.OVERFLOW) <= MAX_KINKS
            && share(Slope.ZERO) <= MAX_ZEROS);
  }

  private double share(Slope slope) {
    return Collections.frequency(slopes, slope) / (double) Math.max(1, slopes.size());
  }
}
