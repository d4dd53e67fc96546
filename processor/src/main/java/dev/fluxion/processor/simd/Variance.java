package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which values may differ between the lanes that compute them. The others are uniform. */
final class Variance {
  private final Places places;
  private final Set<Value> local;
  private final Value lane;
  private final Set<Value> varying = new HashSet<>();
  private final Map<TapeRecord, Node> saves = new HashMap<>();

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
      } else if (node.op() instanceof Op.Save save) {
        saves.put(save.record(), node);
      } else if (node.op() instanceof Op.Restore restore) {
        if (saves.containsKey(restore.record())) {
          flow(Maps.get(saves, restore.record()).operands(), node.results());
        }
      } else if (!node.regions().isEmpty()) {
        visitControl(node);
      } else if (!isUniform(node)) {
        varying.addAll(node.results());
      }
    }
  }

  private void visitControl(Node node) {
    if (diverges(node)) {
      varying.addAll(node.parameters());
      varying.addAll(node.results());
    }
    if (node.isLoop()) {
      Loop loop = new Loop(node);
      flow(loop.initial(), loop.carried());
      node.regions().forEach(this::visit);
      flow(loop.body().yields(), loop.carried());
      flow(loop.carried(), node.results());
    } else {
      node.regions().forEach(this::visit);
      node.regions().forEach(arm -> flow(arm.yields(), node.results()));
    }
  }

  private void flow(List<Value> from, List<Value> to) {
    Lists.forEachPair(from, to, (source, copy) -> {
      if (varies(source)) {
        varying.add(copy);
      }
    });
  }
}
