package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The locations that a node may write, counting its regions and everything that it calls. */
public final class Writes {
  private final Heap heap;
  private final Map<Procedure.Id, BitSet> byProcedure = new HashMap<>();

  public Writes(Program program, Heap heap) {
    this.heap = heap;
    for (List<Procedure.Id> component : Lists.reversed(new CallGraph(program).topDown())) {
      BitSet written = new BitSet(0);
      component.forEach(id -> byProcedure.put(id, written));
      component.forEach(id -> program.procedure(id).body().forEachNode(node -> add(node, written)));
    }
  }

  public BitSet of(Node node) {
    BitSet written = new BitSet(0);
    node.forEachNode(inner -> add(inner, written));
    return written;
  }

  public BitSet of(Procedure procedure) {
    return Maps.get(byProcedure, procedure.id());
  }

  private void add(Node node, BitSet written) {
    written.or(
        node.op() instanceof Control.Invocation call
            ? Maps.get(byProcedure, call.callee())
            : heap.writtenBy(node));
  }
}
