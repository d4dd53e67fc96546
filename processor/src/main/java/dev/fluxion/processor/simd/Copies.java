package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Finds where a value of a draft becomes another: into and out of regions, and over the tape. */
final class Copies {
  private final Map<TapeRecord, Node> saves = new HashMap<>();

  static boolean areMadeBy(Node node) {
    return node.isTape() || !node.regions().isEmpty();
  }

  /** Visits each source and its copy. A save must be visited before its restore. */
  void forEachAt(Node node, BiConsumer<Value, Value> visitor) {
    if (node.op() instanceof Op.Save save) {
      saves.put(save.record(), node);
    } else if (node.op() instanceof Op.Restore restore && saves.containsKey(restore.record())) {
      Lists.forEachPair(Maps.get(saves, restore.record()).operands(), node.results(), visitor);
    } else if (node.isLoop()) {
      Loop loop = new Loop(node);
      Lists.forEachPair(loop.initial(), loop.carried(), visitor);
      Lists.forEachPair(loop.body().yields(), loop.carried(), visitor);
      Lists.forEachPair(loop.carried(), node.results(), visitor);
    } else {
      node.regions().forEach(arm -> Lists.forEachPair(arm.yields(), node.results(), visitor));
    }
  }
}
