package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns drafts into functions that do for a whole strip what the drafts do for one lane. */
final class Widen {
  final Variance variance;
  final Places places;
  final TapeOrder tapeOrder;

  /** Whether {@link Fusion} may replace loops. Costs are estimated without, as it is no faster in the end. */
  final boolean fuses;

  /** The frame in which each varying value is computed. */
  final Map<Value, Frame> frames = new HashMap<>();

  /** The values that stay in an array which other code writes, with that array's location. */
  final Map<Value, BitSet> borrowed = new HashMap<>();

  private final Map<List<Object>, TapeRecord> records = new HashMap<>();
  private final Map<Value, Schedule.Kind> laneLoops = new HashMap<>();

  Widen(Variance variance, Places places, TapeOrder tapeOrder, boolean fuses) {
    this.fuses = fuses;
    this.variance = variance;
    this.places = places;
    this.tapeOrder = tapeOrder;
  }

  Procedure run(Draft draft) {
    Builder builder = draft.builder();
    Storage storage = new Storage(builder, draft, variance, places);
    return draft.finish(builder.region(() -> {
      Value count =
          builder.value(StripRoutine.COUNT, Scalar.INT, draft.strip()).suggestName("width");
      Block block = new Block(this, draft, builder, storage, new Frame(draft.lane(), count, true));
      block.add(draft.body());
      block.emit();
      return List.of();
    }));
  }

  void noteLoop(Value index, Schedule.Kind kind) {
    laneLoops.put(index, kind);
  }

  /** Whether a node of the result is a loop over lanes, and of which kind. */
  Schedule.Kind kindOf(Node node) {
    return node.op() instanceof Control.For
        ? laneLoops.getOrDefault(new Loop(node).index(), Schedule.Kind.ONCE)
        : Schedule.Kind.ONCE;
  }

  /** The record for one kind of another's entries. */
  TapeRecord part(TapeRecord whole, Object kind) {
    return records.computeIfAbsent(List.of(whole, kind), key -> new TapeRecord());
  }
}
