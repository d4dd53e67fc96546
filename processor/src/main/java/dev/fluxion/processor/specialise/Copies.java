package dev.fluxion.processor.specialise;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.simplify.Fold;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each call its own copy of its callee, so that analyses tell calls apart. Copies that end up
 * alike are merged when they are emitted.
 *
 * <p>A call graph can have exponentially many paths, so there is a budget. Once it is spent, calls
 * share one copy, which is analysed for all its callers together: still right, but less precise.
 */
final class Copies {
  private static final int FREE_NODES = 6000;

  /** Each call that is handed a real stream may run all its lambdas, and analysing those takes cubic time. */
  private static final int FREE_UNTRACED_NODES = 1000;

  /** A stage of a stream may run inside another of its kind without being recursive. */
  private static final int MOST_NESTED_LAMBDAS = 4;

  private final Definitions definitions;
  private final boolean tracesRules;
  private final Map<Procedure.Id, Procedure> templates = new HashMap<>();
  private final Map<Procedure.Id, Integer> sizes = new HashMap<>();
  private final Map<List<Object>, Procedure.Id> shared = new HashMap<>();
  private final Map<Procedure.Id, Procedure.Id> forUnknown = new HashMap<>();
  private final Deque<Context> pending = new ArrayDeque<>();
  private long budget = FREE_NODES;
  private long untracedBudget = FREE_UNTRACED_NODES;

  /** One copy, and the chain of calls that it is for. */
  static final class Context {
    final Procedure.Id template;
    final Procedure.Id id;
    final @Nullable Context caller;
    /** The call in the user's source. */
    final Origin origin;

    /** Whether foreign code runs it. */
    final boolean untraced;

    /** Whether it runs for a rule or a rule's target, which may call that target again. */
    final boolean ignoresRules;

    /** Whether it is part of one call of the tensor API, whose kernels must not be mixed with another's. */
    final boolean servesTensors;

    private Context(
        Procedure.Id template, @Nullable Context caller, Origin origin, boolean untraced) {
      this.template = template;
      this.caller = caller;
      this.origin = origin;
      this.untraced = untraced || template.kind() == Procedure.Kind.GHOST;
      ignoresRules =
          template.kind() == Procedure.Kind.RULED || (caller != null && caller.ignoresRules);
      servesTensors = servesTensors(template, caller);
      id = template.copy();
    }

    private static boolean servesTensors(Procedure.Id template, @Nullable Context caller) {
      return template.kind() == Procedure.Kind.TENSOR
          || (caller != null && caller.servesTensors && template.kind() != Procedure.Kind.METHOD);
    }

    private boolean isForUnknown() {
      return untraced && caller == null;
    }
  }

  Copies(Definitions definitions, boolean tracesRules) {
    this.tracesRules = tracesRules;
    this.definitions = definitions;
  }

  /** Starts with the entry, whose copy nothing calls even if the method is recursive. */
  Procedure.Id enter(Procedure.Id method) {
    return add(new Context(method, null, template(method).origin(), false));
  }

  /** The copy of a function for one call, which the caller makes itself or through foreign code. */
  Procedure.Id request(
      Procedure.Id callee, Context caller, Origin origin, boolean throughForeignCode) {
    if (caller.isForUnknown()) {
      return requestForUnknown(callee, origin);
    }
    boolean untraced = caller.untraced || throughForeignCode;
    if (callee.kind() == Procedure.Kind.RULED && (untraced || caller.ignoresRules)) {
      return request(definitions.withoutRule(callee), caller, origin, throughForeignCode);
    }
    if (callee.kind() == Procedure.Kind.RULED
        && tracesRules
        && !definitions.withTracedRule(callee).equals(callee)) {
      return request(definitions.withTracedRule(callee), caller, origin, false);
    }
    int spare = callee.kind() == Procedure.Kind.METHOD || callee.kind() == Procedure.Kind.REPLAY
        ? 0
        : MOST_NESTED_LAMBDAS;
    for (Context outer = caller;
        outer.caller != null && outer.untraced == untraced;
        outer = outer.caller) {
      if (outer.template.equals(callee)
          && outer.ignoresRules == caller.ignoresRules
          && spare-- == 0) {
        return outer.id;
      }
    }
    template(callee);
    boolean isFree = Context.servesTensors(callee, caller);
    int cost = isFree ? 0 : Maps.get(sizes, callee) + 1;
    budget -= cost;
    untracedBudget -= untraced ? cost : 0;
    Supplier<Procedure.Id> copy = () -> add(new Context(callee, caller, origin, untraced));
    return isFree || (budget >= 0 && (!untraced || untracedBudget >= 0))
        ? copy.get()
        : shared.computeIfAbsent(
            List.of(callee, untraced, caller.ignoresRules), unused -> copy.get());
  }

  /**
   * The copy of a method that an unknown class may call back. It may call all that are in its reach, and
   * each of those may call another such class, so these copies and their callees are shared.
   */
  Procedure.Id requestForUnknown(Procedure.Id callee, Origin origin) {
    if (callee.kind() == Procedure.Kind.RULED) {
      return requestForUnknown(definitions.withoutRule(callee), origin);
    }
    return forUnknown.computeIfAbsent(
        callee, unused -> add(new Context(callee, null, origin, true)));
  }

  private Procedure.Id add(Context context) {
    pending.add(context);
    return context.id;
  }

  private Procedure template(Procedure.Id id) {
    return templates.computeIfAbsent(id, unused -> {
      Procedure folded = LocalBits.in(FindRounding.in(Fold.of(definitions.get(id))));
      sizes.put(id, folded.body().size());
      budget += folded.body().size();
      return folded;
    });
  }

  /** Makes the copies that have been requested, and those that they call. */
  void drain(BiConsumer<Context, Procedure> made) {
    while (!pending.isEmpty()) {
      Context context = pending.remove();
      made.accept(context, copy(context));
    }
  }

  private Procedure copy(Context context) {
    Procedure template = template(context.template);
    boolean synthetic = context.template.kind().isSynthetic();
    Cloner cloner = new Cloner(new Builder(template.origin(), Role.PRIMAL)) {
      @Override
      protected void rewrite(Node original) {
        Node node = synthetic ? original.withOrigin(context.origin) : original;
        super.rewrite(
            node.op() instanceof Control.Call call
                ? node.withOp(
                    new Control.Call(request(call.callee(), context, node.origin(), false)))
                : node);
      }
    };
    Procedure copy = cloner.copy(template, context.id);
    return synthetic
        ? new Procedure(
            copy.id(), copy.parameters(), copy.body(), context.origin, copy.original(), false)
        : copy;
  }
}
