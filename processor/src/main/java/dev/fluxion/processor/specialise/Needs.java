package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.TensorClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the functions for which generated code cannot simply call the user's own. */
final class Needs {
  private final Program program;
  private final Activity activity;
  private final CallGraph calls;

  /** The function that makes the lambdas at each location. */
  private final Map<Integer, Procedure.Id> makers = new HashMap<>();

  private Needs(Program program, Activity activity) {
    this.program = program;
    this.activity = activity;
    calls = new CallGraph(program);
  }

  static Set<Procedure.Id> of(Program program, Activity activity) {
    return new Needs(program, activity).find();
  }

  private Set<Procedure.Id> find() {
    List<Procedure.Id> roots = new ArrayList<>(List.of(program.entry().id()));
    Set<Node> asWritten =
        Reach.nodesUnderKinds(Set.of(Procedure.Kind.TARGET, Procedure.Kind.REPLAY), program);
    for (Procedure procedure : program.procedures()) {
      // Even a tensor without a derivative is computed by a kernel, on its device.
      if (procedure
              .body()
              .anyNode(node ->
                  touchesShadows(node) || (TensorClass.computes(node) && !asWritten.contains(node)))
          || procedure.body().yields().stream().anyMatch(activity::isActive)) {
        roots.add(procedure.id());
      }
      procedure.body().forEachNode(node -> {
        if (node.op() instanceof ObjectOp.New made && made.of().isLambda()) {
          makers.put(activity.heap().pointsTo(node.result()).nextSetBit(0), procedure.id());
        }
      });
    }
    return Reach.from(
        Lists.filter(roots, this::isTraced),
        id -> Lists.filter(implied(program.procedure(id)), this::isTraced));
  }

  private boolean touchesShadows(Node node) {
    return activity.writesDerivatives(node)
        || activity.registers(node)
        || activity.entrustsBox(node)
        || node.is(Conduct.Trait.REFUSES);
  }

  private boolean isTraced(Procedure.Id id) {
    return id.kind() != Procedure.Kind.GHOST
        && calls.sitesOf(id).stream().noneMatch(site -> activity.isUntraced(site.call()));
  }

  /** Its callers, the callees that have no original, and the makers of the lambdas that it looks into. */
  private List<Procedure.Id> implied(Procedure procedure) {
    List<Procedure.Id> implied = Lists.map(calls.sitesOf(procedure.id()), CallGraph.Site::caller);
    implied.addAll(Lists.filter(
        calls.calleesOf(procedure.id()), callee -> !program.procedure(callee).hasOriginal()));
    procedure.body().forEachNode(node -> {
      if (node.op() instanceof ObjectOp.Test test && test.admits() instanceof Filter.Exactly) {
        activity.heap().pointsTo(node.operand(0)).stream()
            .filter(makers::containsKey)
            .forEach(lambda -> implied.add(Maps.get(makers, lambda)));
      }
    });
    return implied;
  }
}
