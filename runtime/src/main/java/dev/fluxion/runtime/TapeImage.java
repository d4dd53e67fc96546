package dev.fluxion.runtime;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a tape and its workers' tapes hold, with a copy of each array and shadow. It never changes. */
final class TapeImage {
  private final List<double[]> doubles;
  private final List<int[]> ints;
  private final List<@Nullable Object[]> objects;

  private record CrewImage(List<TapeImage> tapes) {}

  /** Takes a copy of each chunk of each stack, lowest first. */
  TapeImage(
      List<double[]> doubles, List<int[]> ints, List<@Nullable Object[]> objects, Copier copier) {
    this.doubles = doubles;
    this.ints = ints;
    this.objects = objects;
    for (@Nullable Object[] chunk : objects) {
      for (int i = 0; i < chunk.length; i++) {
        chunk[i] = chunk[i] instanceof Crew crew ? imageOf(crew, copier) : copier.of(chunk[i]);
      }
    }
  }

  private static CrewImage imageOf(Crew crew, Copier copier) {
    return new CrewImage(IntStream.range(0, crew.size())
        .mapToObj(worker -> crew.tape(worker).image(copier))
        .toList());
  }

  /** Pushes it all onto a tape, with further copies of the arrays and shadows. */
  void load(Tape tape, Copier copier) {
    for (double[] chunk : doubles) {
      // A chunk stays in one piece, as the blocks within it must.
      int offset = tape.reserve(chunk.length, 1);
      System.arraycopy(chunk, 0, tape.strip(), offset, chunk.length);
    }
    for (int[] chunk : ints) {
      for (int entry : chunk) {
        tape.pushInt(entry);
      }
    }
    for (@Nullable Object[] chunk : objects) {
      for (Object entry : chunk) {
        tape.pushObject(
            entry instanceof CrewImage image ? crew(image, tape, copier) : copier.of(entry));
      }
    }
  }

  private static Crew crew(CrewImage image, Tape parent, Copier copier) {
    Crew crew = parent.takeCrew(image.tapes().size());
    for (int worker = 0; worker < crew.size(); worker++) {
      image.tapes().get(worker).load(crew.tape(worker), copier);
    }
    return crew;
  }
}
