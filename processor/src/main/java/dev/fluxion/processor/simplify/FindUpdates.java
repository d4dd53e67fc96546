package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Joins a load, an addition and a store into {@link Memory#ACCUMULATE} or {@link Memory#DEDUCT}.
 * The adjoint of an update only reads, where that of a store also writes.
 */
public final class FindUpdates extends Rewriter {
  private final Map<Value, Integer> uses;
  private final Set<Procedure.Id> effectful;

  private FindUpdates(Procedure procedure, Set<Procedure.Id> effectful) {
    super(procedure);
    this.uses = procedure.body().useCounts();
    this.effectful = effectful;
  }

  public static Program run(Program program) {
    Set<Procedure.Id> effectful = new CallGraph(program).reaching(FindUpdates::changesState);
    return program.map(procedure -> new FindUpdates(procedure, effectful).rewrite(procedure));
  }

  private static boolean changesState(Node node) {
    return node.op().writes() || (node.op() instanceof Foreign && node.hasEffect());
  }

  @Override
  public Region rewrite(Region region) {
    List<Node> nodes = new ArrayList<>();
    Set<Node> absorbed = new HashSet<>();
    Map<Value, Node> sinceLastEffect = new HashMap<>();
    for (Node node : super.rewrite(region).nodes()) {
      nodes.add(node.is(Memory.STORE) ? asUpdate(node, sinceLastEffect, absorbed) : node);
      if (node.anyNode(inner -> changesState(inner)
          || (inner.op() instanceof Control.Call call && effectful.contains(call.callee())))) {
        sinceLastEffect = new HashMap<>();
      } else if (node.results().size() == 1 && uses.getOrDefault(node.result(), 0) == 1) {
        sinceLastEffect.put(node.result(), node);
      }
    }
    nodes.removeIf(absorbed::contains);
    return new Region(nodes, region.yields());
  }

  private static Node asUpdate(Node store, Map<Value, Node> candidates, Set<Node> absorbed) {
    Node sum = candidates.get(store.lastOperand());
    if (sum == null
        || !sum.result().type().isFloating()
        || !(sum.is(Primitive.ADD) || sum.is(Primitive.SUBTRACT))) {
      return store;
    }
    List<Value> address = store.operands().subList(0, 2);
    for (int i = 0; i < (sum.is(Primitive.ADD) ? 2 : 1); i++) {
      Node load = candidates.get(sum.operand(i));
      if (load != null && load.is(Memory.LOAD) && load.operands().equals(address)) {
        absorbed.addAll(List.of(load, sum));
        return store
            .withOp(sum.is(Primitive.ADD) ? Memory.ACCUMULATE : Memory.DEDUCT)
            .withOperands(Lists.concat(address, List.of(sum.operand(1 - i))));
      }
    }
    return store;
  }
}
