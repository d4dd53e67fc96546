package dev.fluxion.processor.explain;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Collects what is to be said about one method, short of errors. */
public final class Explanation {
  private final Map<Origin, Entry> entries = new LinkedHashMap<>();
  private final Set<Note> warnings = new LinkedHashSet<>();

  /** What is said at one place. */
  public record Note(Origin place, String text) {}

  private static final class Entry {
    final Set<String> facts = new LinkedHashSet<>();

    /** The modes for each outcome on lanes. */
    final Map<Optional<String>, Set<String>> modes = new LinkedHashMap<>();
  }

  private Entry of(Origin loop) {
    return entries.computeIfAbsent(loop, unused -> new Entry());
  }

  /** A parallel loop is not divided at all. */
  public void serial(Origin loop, String reason) {
    of(loop).facts.add("runs on one thread and without SIMD lanes, because " + reason);
  }

  /** A parallel loop is on lanes in one mode, or else something keeps it off them. */
  public void lanes(Origin loop, String mode, Optional<String> obstacle) {
    of(loop).modes.computeIfAbsent(obstacle, unused -> new LinkedHashSet<>()).add(mode);
  }

  /** A loop is checkpointed, and its replays take the results of some lines from a log. */
  public void checkpointed(Origin loop, Set<Origin.Line> logged) {
    of(loop)
        .facts
        .add("is replayed from snapshots, and "
            + (logged.isEmpty()
                ? "logs nothing"
                : "logs in each iteration what cannot run again at "
                    + String.join(", ", Lists.map(logged, Origin.Line::toString))));
  }

  /** A tensor's formula can run on no device but the CPU. */
  public void hostOnly(Origin formula, String reason) {
    warnings.add(hostOnlyNote(formula, reason));
  }

  /** The note for such a formula. */
  public static Note hostOnlyNote(Origin formula, String reason) {
    return new Note(
        formula, "[HostOnly] This formula runs only on the CPU, because " + reason + ".");
  }

  /** See {@link DiscordantKinks}. */
  public void discordantKink(Origin call) {
    warnings.add(new Note(
        call,
        "[Kinks] This and an earlier max, min or abs have a kink at the same place, and take different sides of it."
            + " If they are meant to cancel, the derivative is wrong at an exact tie."
            + " Decide both by one comparison, as in z > 0 ? z : 0 and z > 0 ? z : -z."));
  }

  /** What is said whether or not it was asked for. */
  public List<Note> warnings() {
    return List.copyOf(warnings);
  }

  /** Reads off a reverse program, before its tape is laid out, what each loop keeps. */
  public void tape(Program reverse) {
    LoopMemory.in(reverse).forEach((loop, memory) -> of(loop).facts.addAll(memory.facts()));
  }

  /** The notes in the order of the source. */
  public List<Note> notes(String method) {
    List<Note> notes = new ArrayList<>();
    entries.forEach((loop, entry) -> {
      List<String> facts = new ArrayList<>();
      entry.modes.forEach(
          (obstacle, modes) -> facts.add(onLanes(String.join(", ", modes), obstacle)));
      facts.addAll(entry.facts);
      notes.add(new Note(
          loop, "[Explain] For " + method + ", this loop\n" + String.join(";\n", facts) + "."));
    });
    notes.sort(Comparator.comparing((Note note) -> note.place().line().file())
        .thenComparingLong(note -> note.place().line().number()));
    return notes;
  }

  private static String onLanes(String modes, Optional<String> obstacle) {
    return obstacle
        .map(why -> "runs on threads but not on SIMD lanes in " + modes + ", because " + why)
        .orElse("runs on threads and SIMD lanes in " + modes);
  }
}
