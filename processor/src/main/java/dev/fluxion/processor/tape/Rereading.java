package dev.fluxion.processor.tape;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * A pass over a linearised program that gives the derivative's nodes other values in place of some of the user's
 * reads, which would have to be stored. It adds the reads that it makes to the {@code stable} ones.
 */
abstract class Rereading extends Rewriter {
  final Heap heap;
  final Writes writes;
  final Set<Value> stable;
  final Map<Value, Node> definitions;

  /** By the result of the read that each takes the place of. */
  final Map<Value, Value> substitutes = new HashMap<>();

  Rereading(Procedure procedure, Heap heap, Writes writes, Set<Value> stable) {
    super(procedure);
    this.heap = heap;
    this.writes = writes;
    this.stable = stable;
    definitions = procedure.body().definitions();
  }

  static boolean isDerivative(Node node) {
    return node.role() != Role.PRIMAL && node.regions().isEmpty();
  }

  final boolean isUnstableLoad(Node node) {
    return node.is(Memory.LOAD) && node.role() == Role.PRIMAL && !stable.contains(node.result());
  }

  @Override
  protected void rewrite(Node node) {
    super.rewrite(
        isDerivative(node)
            ? node.withOperands(Lists.map(node.operands(), v -> substitutes.getOrDefault(v, v)))
            : node);
  }
}
