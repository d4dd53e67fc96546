package dev.fluxion.processor.simd;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts the shares of one method's parallel loops on SIMD lanes.
 *
 * <p>It works on finished derivatives, so no derivative rule knows of lanes. It has to see a loop before
 * the tape is laid out and inner loops become kernels, and no analysis should have to understand what it
 * makes. So {@link #prepare} leaves a {@link StandIn}, and {@link #install} comes after the last pass.
 */
public final class Vectoriser {
  private final Policy policy;
  private final Map<Procedure.Id, Install.Strips> prepared = new HashMap<>();

  /** Which of the loops that can run on lanes do. */
  public enum Policy {
    /** Those that are estimated to gain. */
    AUTO,
    ALWAYS,
    NEVER
  }

  /** Hears what became of a parallel loop in one sweep, or in both if the tape links them. */
  @FunctionalInterface
  public interface Listener {
    void verdict(Origin loop, Optional<String> obstacle);
  }

  public Vectoriser(Policy policy) {
    this.policy = policy;
  }

  public Program prepare(Program program, Listener listener) {
    Set<Value> measuringRows = new HashSet<>();
    Program first = attempt(program, Share.groupsIn(program), listener, Optional.of(measuringRows));
    // Those strips stop at ragged rows, where others take over that do not assume as much.
    List<List<Share>> again = Lists.filter(
        Share.groupsIn(first),
        group -> measuringRows.contains(group.get(0).loop().index()));
    return attempt(first, again, (loop, obstacle) -> {}, Optional.empty());
  }

  public Program install(Program program) {
    return prepared.isEmpty() ? program : Install.run(program, prepared);
  }

  /** Given a set, it reads {@link Rows} by column, and collects the loops that rely on their length. */
  private Program attempt(
      Program program,
      List<List<Share>> groups,
      Listener listener,
      Optional<Set<Value>> measuringRows) {
    List<List<StandIn>> candidates = new ArrayList<>();
    for (List<Share> group : groups) {
      unlessDeclined(
          group.get(0), listener, () -> candidates.add(StandIn.of(admitted(group), program)));
    }
    if (candidates.isEmpty()) {
      return program;
    }
    Program trial = Prepend.run(program, candidates);
    Heap heap = new Heap(trial);
    Writes writes = new Writes(trial, heap);
    List<List<StandIn>> accepted = new ArrayList<>();
    for (List<StandIn> group : candidates) {
      Share share = group.get(0).share();
      unlessDeclined(share, listener, () -> {
        Translation translation = new Translation(
            group, trial, new Places(group, heap, writes), measuringRows.isPresent());
        if (policy == Policy.AUTO && !translation.pays()) {
          throw new Declined("they would gain too little on its kind of arithmetic");
        }
        prepared.putAll(translation.strips());
        accepted.add(group);
        if (translation.measuresRows()) {
          measuringRows.orElseThrow().add(share.loop().index());
        }
        listener.verdict(share.origin(), Optional.empty());
      });
    }
    return Prepend.run(program, accepted);
  }

  private List<Share> admitted(List<Share> group) {
    if (policy == Policy.NEVER) {
      throw new Declined("an option has switched them off");
    }
    return group;
  }

  private static void unlessDeclined(Share share, Listener listener, Runnable step) {
    try {
      step.run();
    } catch (Declined declined) {
      listener.verdict(share.origin(), Optional.of(declined.reason()));
    }
  }
}
