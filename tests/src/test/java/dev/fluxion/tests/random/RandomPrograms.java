package dev.fluxion.tests.random;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Checks any range of seeds: {@code RandomPrograms [--originals] [--checkpoints] FROM COUNT [DIR]}. Failing programs go to
 * DIR, or without it to standard output. {@code --originals} leaves the processor out, to check the generator.
 * {@code --checkpoints} marks some loops and methods.
 */
public final class RandomPrograms {
  private static final int PROGRESS_EVERY = 1000;

  /** Shrinking takes seconds, so it is spent on the first few failures with each symptom. */
  private static final int SHRUNK_PER_SYMPTOM = 2;

  private final Optional<Path> folder;
  private final Map<String, Integer> symptomCounts = new HashMap<>();

  private RandomPrograms(Optional<Path> folder) {
    this.folder = folder;
  }

  public static void main(String[] args) {
    List<String> words = new ArrayList<>(List.of(args));
    boolean originalsOnly = words.remove("--originals");
    UnaryOperator<Program> mark =
        words.remove("--checkpoints") ? Checkpoints::addedTo : program -> program;
    if (words.size() < 2
        || words.size() > 3
        || !words.get(0).matches("\\d{1,18}")
        || !words.get(1).matches("\\d{1,9}")) {
      System.err.println("Usage: RandomPrograms [--originals] [--checkpoints] FROM COUNT [DIR]");
      System.exit(2);
    }
    long from = Long.parseLong(words.get(0));
    int count = Integer.parseInt(words.get(1));
    RandomPrograms reporter =
        new RandomPrograms(words.stream().skip(2).findFirst().map(Path::of));
    Campaign campaign = new Campaign(
        originalsOnly ? List.of(Mode.ORIGINALS_ONLY) : List.of(Mode.OPTIMISED, Mode.UNOPTIMISED));

    long start = System.nanoTime();
    for (int done = 0; done < count; done += PROGRESS_EVERY) {
      if (done > 0) {
        System.out.println(campaign.progress());
      }
      LongStream seeds =
          LongStream.range(from + done, from + Math.min(done + PROGRESS_EVERY, count));
      campaign.run(seeds.mapToObj(Program::generate).map(mark).toList(), reporter::report);
    }
    System.out.printf(
        Locale.ROOT, "%s%.1f s%n", campaign.summary(), (System.nanoTime() - start) / 1e9);
    System.exit(campaign.passed() ? 0 : 1);
  }

  private void report(Failure failure) {
    if (folder.isEmpty()) {
      System.out.println(failure.report());
      return;
    }
    System.out.println(failure.headline());
    Path modeFolder = folder.get().resolve(failure.mode().name().toLowerCase(Locale.ROOT));
    write(modeFolder, failure);
    if (!failure.symptom().equals(Failure.TIMEOUT)
        && symptomCounts.merge(failure.symptom(), 1, Integer::sum) <= SHRUNK_PER_SYMPTOM) {
      write(modeFolder.resolve("shrunk"), Shrinker.shrink(failure));
    }
  }

  private static void write(Path folder, Failure failure) {
    try {
      Files.writeString(
          Files.createDirectories(folder).resolve(failure.program().file().path()),
          failure.report());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
