package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Marks the functions that no derivative passes through. Generated code calls the user's own method
 * for these, so they may be any Java at all. Afterwards, a passive function calls only passive ones.
 */
public final class MarkPassive {
  private final Program program;
  private final Set<Procedure.Id> needed;
  private final Map<Procedure.Id, Procedure.Id> passiveIds = new HashMap<>();
  private final Deque<Procedure.Id> pending = new ArrayDeque<>();

  private MarkPassive(Program program, Activity activity) {
    this.program = program;
    needed = Needs.of(program, activity);
  }

  public static Program run(Program program, Activity activity) {
    return new MarkPassive(program, activity).mark();
  }

  private Program mark() {
    List<Procedure> procedures = new ArrayList<>();
    for (Procedure procedure : program.procedures()) {
      if (needed.contains(procedure.id())) {
        procedures.add(Redirect.calls(procedure, id -> needed.contains(id) ? id : passiveId(id)));
      }
    }
    while (!pending.isEmpty()) {
      Procedure original = program.procedure(pending.remove());
      Procedure copy = new Cloner(new Builder(original.origin(), Role.PRIMAL))
          .copy(original, passiveId(original.id()));
      procedures.add(Redirect.calls(copy, this::passiveId).asPassive());
    }
    return program.with(procedures);
  }

  /** A function that several calls share may be passive for some, so the passive one is a copy. */
  private Procedure.Id passiveId(Procedure.Id id) {
    return passiveIds.computeIfAbsent(id, unused -> {
      pending.add(id);
      return id.copy();
    });
  }
}
