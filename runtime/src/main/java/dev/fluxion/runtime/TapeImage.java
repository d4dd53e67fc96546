package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a tape and its workers' tapes hold, with a copy of each array and shadow. It never changes. */
final class TapeImage {
  private final List<Supplier<double[]>> doubles = new ArrayList<>();
  private final List<Supplier<int[]>> ints = new ArrayList<>();
  private final List<@Nullable Object[]> objects = new ArrayList<>();
  private final @Nullable SpillFile file;

  private record CrewImage(List<TapeImage> tapes) {}

  /** Starts an image that keeps its numbers in a file, or with null in the heap. It takes chunks lowest first. */
  TapeImage(@Nullable SpillFile file) {
    this.file = file;
  }

  void addDoubles(double[] entries, int count) {
    doubles.add(keep(Chain.Kind.DOUBLES, entries, count));
  }

  void addInts(int[] entries, int count) {
    ints.add(keep(Chain.Kind.INTS, entries, count));
  }

  void addObjects(@Nullable Object[] entries, int count, Copier copier) {
    @Nullable Object[] chunk = Arrays.copyOf(entries, count);
    for (int i = 0; i < count; i++) {
      chunk[i] = chunk[i] instanceof Crew crew ? imageOf(crew, copier) : copier.of(chunk[i]);
    }
    objects.add(chunk);
  }

  private <A> Supplier<A> keep(Chain.Kind<A> kind, A entries, int count) {
    if (file != null) {
      SpillFile.Extent extent = file.write(entries, count);
      return () -> extent.read(kind.allocator().apply(count));
    }
    A copy = kind.allocator().apply(count);
    System.arraycopy(entries, 0, copy, 0, count);
    return () -> copy;
  }

  private CrewImage imageOf(Crew crew, Copier copier) {
    return new CrewImage(IntStream.range(0, crew.size())
        .mapToObj(worker -> crew.tape(worker).image(copier, file))
        .toList());
  }

  /** The same, with further copies of the arrays and shadows. */
  TapeImage copy(Copier copier) {
    TapeImage copy = new TapeImage(file);
    copy.doubles.addAll(doubles);
    copy.ints.addAll(ints);
    for (@Nullable Object[] chunk : objects) {
      copy.objects.add(Arrays.stream(chunk)
          .<@Nullable Object>map(entry -> entry instanceof CrewImage crew
              ? new CrewImage(
                  crew.tapes().stream().map(tape -> tape.copy(copier)).toList())
              : copier.of(entry))
          .toArray());
    }
    return copy;
  }

  /** Pushes it all onto a tape, with further copies of the arrays and shadows. */
  void load(Tape tape, Copier copier) {
    for (Supplier<double[]> kept : doubles) {
      // A chunk stays in one piece, as the blocks within it must.
      double[] chunk = kept.get();
      int offset = tape.reserve(chunk.length, 1);
      System.arraycopy(chunk, 0, tape.strip(), offset, chunk.length);
    }
    for (Supplier<int[]> kept : ints) {
      for (int entry : kept.get()) {
        tape.pushInt(entry);
      }
    }
    for (@Nullable Object[] chunk : objects) {
      for (Object entry : chunk) {
        if (entry instanceof CrewImage image) {
          loadCrew(image, tape, copier);
        } else {
          tape.pushObject(copier.of(entry));
        }
      }
    }
  }

  private static void loadCrew(CrewImage image, Tape parent, Copier copier) {
    Crew crew = parent.takeCrew(image.tapes().size());
    for (int worker = 0; worker < crew.size(); worker++) {
      image.tapes().get(worker).load(crew.tape(worker), copier);
    }
    parent.pushCrew(crew);
  }
}
