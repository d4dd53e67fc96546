package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which values may differ between the lanes that compute them. The others are uniform. */
final class Variance {
  private final Places places;
  private final Set<Value> local;
  private final Value lane;
  private final Set<Value> varying = new HashSet<>();
  private final Copies copies = new Copies();

  /** Takes the arrays that each iteration makes and that are, or will be, one array for all lanes. */
  Variance(List<Draft> drafts, Places places, Set<Value> local) {
    this.places = places;
    this.local = local;
    lane = drafts.get(0).lane();
    varying.add(lane);
    for (int known = 0; known < varying.size(); ) {
      known = varying.size();
      drafts.forEach(draft -> visit(draft.body()));
    }
  }

  boolean varies(Value value) {
    return varying.contains(value);
  }

  boolean isLane(Value value) {
    return value.equals(lane);
  }

  /** Introduces a value that varies. */
  Value add(Value value) {
    varying.add(value);
    return value;
  }

  /** Whether lanes may go different ways through a branch or a loop. */
  boolean diverges(Node node) {
    if (node.op() instanceof Control.While) {
      return varies(new Loop(node).test().yields().get(0));
    }
    return node.op() instanceof Control.For
        ? varies(node.operand(0)) || varies(node.operand(1))
        : node.is(Control.IF) && varies(node.operand(0));
  }

  /** Whether a node with regions runs whole for one lane after another, as masks would gain nothing. */
  boolean runsLaneByLane(Node node) {
    return node.is(StripRoutine.IN_ORDER)
        || (diverges(node) && !node.anyNode(inner -> inner.isTape() || Kernels.isFunction(inner)));
  }

  /** Whether a node without regions does the same for all lanes, and so runs once. */
  boolean isUniform(Node node) {
    return node.is(StripRoutine.ANY)
        || node.is(StripRoutine.MOST)
        || (node.operands().stream().noneMatch(this::varies) && keepsUniform(node));
  }

  /** Whether it would, if its operands were uniform. */
  boolean keepsUniform(Node node) {
    if (node.isRead()) {
      return places.isSteady(node)
          && (node.result().type().isArray() || Collections.disjoint(local, node.operands()));
    }
    return node.isRepeatable()
        || node.is(Routine.UNCLAIMED)
        || node.is(Control.THROW)
        || node.op() instanceof StripRoutine
        || (node.is(Memory.NEW) && local.contains(node.result()));
  }

  private void visit(Region region) {
    for (Node node : region.nodes()) {
      if (runsLaneByLane(node)) {
        node.forEachNode(inner -> {
          varying.addAll(inner.parameters());
          varying.addAll(inner.results());
        });
      } else if (Copies.areMadeBy(node)) {
        visitCopying(node);
      } else if (!isUniform(node)) {
        varying.addAll(node.results());
      }
    }
  }

  private void visitCopying(Node node) {
    if (diverges(node)) {
      varying.addAll(node.parameters());
      varying.addAll(node.results());
    }
    copies.forEachAt(node, this::flow);
    node.regions().forEach(this::visit);
    // What the regions yield is known only now, and the next node should not wait a round for it.
    copies.forEachAt(node, this::flow);
  }

  private void flow(Value source, Value copy) {
    if (varies(source)) {
      varying.add(copy);
    }
  }
}
