package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each call its own copy of its callee, so that analyses tell calls apart. Copies that end up
 * alike are merged when they are emitted.
 *
 * <p>A call graph can have exponentially many paths, so there is a budget. Once it is spent, calls
 * share one copy, which is analysed for all its callers together: still right, but less precise.
 */
public final class CloneCalls {
  private static final int FREE_NODES = 6000;

  private final Program program;
  private final CallGraph calls;
  private final Map<Procedure.Id, Integer> sizes = new HashMap<>();
  private final Map<Procedure.Id, Map<Procedure.Id, Procedure.Id>> sharedCopies = new HashMap<>();
  private final Deque<Map<Procedure.Id, Procedure.Id>> pending = new ArrayDeque<>();
  private long budget = FREE_NODES;

  private CloneCalls(Program program) {
    this.program = program;
    calls = new CallGraph(program);
    for (List<Procedure.Id> component : calls.topDown()) {
      int size =
          component.stream().mapToInt(id -> program.procedure(id).body().size()).sum();
      sizes.put(component.get(0), size);
      budget += size;
    }
  }

  public static Program run(Program program) {
    return new CloneCalls(program).cloneAll();
  }

  private Program cloneAll() {
    Procedure entry = program.entry();
    List<Procedure> procedures = new ArrayList<>(List.of(redirect(entry, Map.of())));
    while (!pending.isEmpty()) {
      Map<Procedure.Id, Procedure.Id> copies = pending.remove();
      copies.forEach((id, copyId) -> {
        Procedure original = program.procedure(id);
        Procedure copy =
            new Cloner(new Builder(original.origin(), Role.PRIMAL)).copy(original, copyId);
        procedures.add(redirect(copy, copies));
      });
    }
    return program.with(procedures);
  }

  /** Points each call at a copy. Functions that call each other are copied as one group. */
  private Procedure redirect(Procedure procedure, Map<Procedure.Id, Procedure.Id> ownGroup) {
    return Redirect.calls(
        procedure,
        callee -> Maps.get(ownGroup.containsKey(callee) ? ownGroup : groupFor(callee), callee));
  }

  private Map<Procedure.Id, Procedure.Id> groupFor(Procedure.Id callee) {
    List<Procedure.Id> component = calls.componentOf(callee);
    budget -= Maps.get(sizes, component.get(0)) + 1;
    return budget >= 0
        ? newGroup(component)
        : sharedCopies.computeIfAbsent(component.get(0), unused -> newGroup(component));
  }

  private Map<Procedure.Id, Procedure.Id> newGroup(List<Procedure.Id> component) {
    Map<Procedure.Id, Procedure.Id> copies = new LinkedHashMap<>();
    component.forEach(id -> copies.put(id, id.copy()));
    pending.add(copies);
    return copies;
  }
}
