package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.tape.TapeEnd;
import java.util.List;

/** Writes one end of a tape record for many lanes. A uniform entry is on the tape once. */
final class Transfer {
  private final Block block;
  private final Builder builder;
  private final boolean saves;
  private final TapeRecord record;
  private final List<Value> entries;

  /** How an entry goes to the tape, in the order of saving. */
  private enum Way {
    ONCE,
    LANE_BY_LANE,
    AS_A_BLOCK
  }

  Transfer(Block block, TapeEnd end) {
    this.block = block;
    builder = block.builder;
    saves = end.saves();
    record = end.record();
    entries = end.entries();
  }

  void emit() {
    if (saves) {
      once();
      laneByLane();
      entries(Way.AS_A_BLOCK).forEach(this::push);
      return;
    }
    Lists.filter(entries, block.variance::varies)
        .forEach(entry -> block.storage.allocate(entry, block.frame));
    Lists.reversed(entries(Way.AS_A_BLOCK)).forEach(entry -> move(StripRoutine.POP, entry));
    laneByLane();
    once();
  }

  private List<Value> entries(Way way) {
    return Lists.filter(entries, entry -> way == wayOf(entry));
  }

  private Way wayOf(Value entry) {
    if (!block.variance.varies(entry)) {
      return Way.ONCE;
    }
    return entry.type() == Scalar.DOUBLE ? Way.AS_A_BLOCK : Way.LANE_BY_LANE;
  }

  private void once() {
    if (!entries(Way.ONCE).isEmpty()) {
      builder.append(end(Way.ONCE));
    }
  }

  private void laneByLane() {
    if (!entries(Way.LANE_BY_LANE).isEmpty()) {
      Node node = end(Way.LANE_BY_LANE);
      block.overLanes(!saves, lane -> {
        lane.run(node);
        node.results().forEach(lane::write);
      });
    }
  }

  private Node end(Way way) {
    TapeRecord part = block.widen.part(record, way);
    return saves
        ? Node.derived(new Op.Save(part), entries(way), List.of(), builder.origin())
        : Node.derived(new Op.Restore(part), List.of(), entries(way), builder.origin());
  }

  private void push(Value entry) {
    Value dense = entry;
    if (!block.isDense(entry)) {
      Value copy = block.variance.add(entry.fresh());
      block.storage.allocate(copy, block.frame);
      block.overLanes(false, lane -> {
        lane.run(Lane.copy(entry, copy, builder.origin()));
        lane.write(copy);
      });
      dense = copy;
    }
    move(StripRoutine.PUSH, dense);
  }

  private void move(StripRoutine direction, Value entry) {
    builder.node(
        direction,
        Lists.concat(List.of(block.draft.strip()), block.arguments(List.of(entry))),
        List.of());
  }
}
