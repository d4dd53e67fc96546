package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Losses;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a virtual call throw on a class that the compilation does not know, if a derivative would
 * be lost in it. Any other such call goes ahead.
 */
public final class RefuseUnknown {
  private RefuseUnknown() {}

  /**
   * Gives the analysis of the program that results. What one unknown method might have done casts
   * suspicion on the others, so each round refuses only the likeliest, and analyses again.
   */
  public static Activity run(Program linked, Signature signature) {
    Activity activity = new Activity(linked, signature);
    for (Optional<Program> next = step(activity); next.isPresent(); next = step(activity)) {
      activity = new Activity(next.get(), signature);
    }
    return activity;
  }

  /** Gives nothing if no call is left to refuse. */
  private static Optional<Program> step(Activity activity) {
    Program program = activity.program();
    Map<Procedure, Node> fallbacks = new LinkedHashMap<>();
    for (Procedure procedure : program.procedures()) {
      procedure.body().nodes().stream()
          .filter(node -> node.is(Conduct.Trait.UNKNOWN_OVERRIDE) && !activity.isUntraced(node))
          .forEach(node -> fallbacks.put(procedure, node));
    }
    if (fallbacks.isEmpty()) {
      return Optional.empty();
    }
    Losses losses = new Losses(activity);
    List<Procedure> lossy = Lists.filter(
        fallbacks.keySet(),
        p -> isForbidden(Maps.get(fallbacks, p), activity)
            || losses.anyAt(Reach.nodesUnder(List.of(p.body()), program)));
    List<Procedure> direct = Lists.filter(
        lossy, p -> p.parameters().stream().anyMatch(operand -> isHandedVaried(operand, activity)));
    Set<Procedure.Id> refused =
        new HashSet<>(Lists.map(direct.isEmpty() ? lossy : direct, Procedure::id));
    return refused.isEmpty()
        ? Optional.empty()
        : Optional.of(
            program.map(p -> refused.contains(p.id()) ? refusing(p, Maps.get(fallbacks, p)) : p));
  }

  private static boolean isForbidden(Node call, Activity activity) {
    return call.is(Conduct.Trait.KEPT_FROM_VARIED)
        && call.operands().stream()
            .anyMatch(operand -> operand.type().isReference() && isHandedVaried(operand, activity));
  }

  private static boolean isHandedVaried(Value operand, Activity activity) {
    Heap heap = activity.heap();
    return (!operand.type().isReference()
            || !heap.pointsTo(operand).stream().allMatch(heap::isOutside))
        && activity.mayHoldVaried(operand);
  }

  private static Procedure refusing(Procedure fallback, Node call) {
    Builder builder = new Builder(call.origin(), Role.PRIMAL);
    List<Type> results = Lists.map(fallback.body().yields(), Value::type);
    String method = ((Foreign) call.op()).description();
    return fallback.withBody(builder.region(() -> Dispatcher.refuse(
        builder, fallback.parameters().get(0), method, results, Conduct.Trait.REFUSES)));
  }
}
