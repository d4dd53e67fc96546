package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A region that is being transposed, and the values of it that the backward sweep has asked for. */
final class Frame {
  final TapeRecord record;
  final int depth;

  /** The depth of the innermost adjacent frame: what lies outside that is in scope. */
  final int horizon;

  private final Map<Value, Value> restored = new LinkedHashMap<>();

  Frame(TapeRecord record, @Nullable Frame parent) {
    this.record = record;
    depth = parent == null ? 0 : parent.depth + 1;
    horizon = record.isAdjacent() || parent == null ? depth : parent.horizon;
  }

  /** The backward sweep's copy of one of this region's values. */
  Value recall(Value value) {
    return record.counterpart(value).orElseGet(() -> restored.computeIfAbsent(value, Value::fresh));
  }

  Node save(Origin origin) {
    return Node.derived(new Op.Save(record), List.copyOf(restored.keySet()), List.of(), origin);
  }

  Node restore(Origin origin) {
    return Node.derived(new Op.Restore(record), List.of(), List.copyOf(restored.values()), origin);
  }
}
