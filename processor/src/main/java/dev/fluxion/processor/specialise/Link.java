package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Builds the program of one method: a copy of each callee, a {@link Dispatcher} for each virtual
 * call, and a {@link Ghost} wherever foreign code may call back.
 *
 * <p>Targets depend on where references point, and that depends on the targets. So linking goes in
 * rounds, and a method is traced only once an object is found that can receive a call of it. No
 * {@link Control.Dispatch} is left afterwards.
 */
public final class Link {
  private final Definitions definitions;
  private final Copies copies;
  private final List<Procedure> procedures = new ArrayList<>();
  private final Map<Node, Site> sites = new LinkedHashMap<>();
  private final Set<Procedure.Id> withSites = new HashSet<>();
  private boolean makesObjects;

  /** A node whose callees are found step by step. */
  interface Site {
    /** Emits the node as far as it is known, and gives any function that it needs for that. */
    Optional<Procedure> emit(Builder builder);

    /** Takes in what the analysis of the last emission shows, and tells whether that was news. */
    boolean learn(Heap heap, OutsideClasses outside);
  }

  private Link(Definitions definitions, boolean tracesRules) {
    this.definitions = definitions;
    copies = new Copies(definitions, tracesRules);
  }

  /** With {@code tracesRules}, no rule runs as it is written, so the derivative can be differentiated again. */
  public static Program run(
      Procedure.Id method, Definitions definitions, Signature signature, boolean tracesRules) {
    return new Link(definitions, tracesRules).link(method, signature);
  }

  private Program link(Procedure.Id method, Signature signature) {
    copies.enter(method);
    while (true) {
      copies.drain(this::add);
      Program program = keepApart(assemble(), signature);
      if (!makesObjects && sites.values().stream().noneMatch(Dispatcher.class::isInstance)) {
        return program;
      }
      Heap heap = new Heap(program);
      OutsideClasses outside = new OutsideClasses(program, heap);
      boolean grew = false;
      for (Site site : sites.values()) {
        grew |= site.learn(heap, outside);
      }
      if (!grew) {
        return Scaffolding.spliceForeignCalls(program);
      }
    }
  }

  /** Until it is known which arguments carry derivatives, every array of numbers is kept apart too. */
  private static Program keepApart(Program program, Signature signature) {
    List<Value> inputs = Activity.inputs(program, signature);
    return program.withExclusive(Set.copyOf(Lists.filter(
        program.entry().parameters(),
        p -> p.type().isReference() && (p.type().isDifferentiable() || inputs.contains(p)))));
  }

  private void add(Copies.Context context, Procedure procedure) {
    procedures.add(procedure);
    procedure.body().forEachNode(node -> {
      makesObjects |= node.op() instanceof ObjectOp.New;
      if (node.op() instanceof Control.Dispatch) {
        sites.put(
            node,
            new Dispatcher(
                node, definitions, id -> copies.request(id, context, node.origin(), false)));
        withSites.add(procedure.id());
      } else if (node.op() instanceof Foreign && Ghost.mayCallBack(node)) {
        sites.put(
            node,
            new Ghost(
                node,
                id -> node.is(Conduct.Trait.UNKNOWN_OVERRIDE)
                    ? copies.requestForUnknown(id, node.origin())
                    : copies.request(id, context, node.origin(), true)));
        withSites.add(procedure.id());
      }
    });
  }

  private Program assemble() {
    List<Procedure> all = new ArrayList<>();
    List<Procedure> helpers = new ArrayList<>();
    for (Procedure procedure : procedures) {
      Rewriter rewriter = new Rewriter(new Builder(procedure.origin(), Role.PRIMAL)) {
        @Override
        protected void rewrite(Node node) {
          Site site = sites.get(node);
          if (site == null) {
            super.rewrite(node);
          } else {
            site.emit(builder).ifPresent(helpers::add);
          }
        }
      };
      all.add(withSites.contains(procedure.id()) ? rewriter.rewrite(procedure) : procedure);
    }
    return new Program(all.get(0), Lists.concat(all, helpers), Set.of());
  }
}
