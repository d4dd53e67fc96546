package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Plans a branch or a loop whose regions run for many lanes at once. Each varying value that it carries or
 * gives has a cell: an array that its regions assign.
 */
final class Nest {
  private final Block outer;
  private final Builder builder;
  private final Storage storage;
  private final Variance variance;
  private final Frame frame;
  private final Node node;

  /** By the position among the node's results. */
  private final Map<Integer, Value> cells = new TreeMap<>();

  Nest(Block outer, Node node) {
    this.outer = outer;
    this.node = node;
    builder = outer.builder;
    storage = outer.storage;
    variance = outer.variance;
    frame = outer.frame;
  }

  /** Takes the region that has the node. */
  void plan(Region home) {
    for (int i = 0; i < node.results().size(); i++) {
      Value result = node.results().get(i);
      if (variance.varies(result)) {
        Value cell = inherited(i, home).orElseGet(() -> cellFor(result));
        storage.settle(result, frame, cell);
        outer.cells.put(result, cell);
        cells.put(i, cell);
      }
    }
    List<Value> arrays = List.copyOf(cells.values());
    if (node.isLoop()) {
      Loop loop = new Loop(node);
      assign(outer, loop.initial());
      List<Value> uniformOperands = Lists.filter(node.operands(), v -> !variance.varies(v));
      outer.once(node.withOperands(uniformOperands), arrays, () -> loop(loop));
    } else if (variance.diverges(node)) {
      // An arm with nothing to run needs no mask, if the other one comes after it.
      Optional<Integer> idle =
          Stream.of(0, 1).filter(arm -> node.region(arm).nodes().isEmpty()).findFirst();
      idle.ifPresent(arm -> assign(outer, node.region(arm).yields()));
      List<Integer> arms =
          Lists.filter(outer.widen.tapeOrder.arms(node), arm -> !idle.equals(Optional.of(arm)));
      Node dense = outer.withDenseOperands(node, 0);
      outer.once(dense, arrays, () -> arms.forEach(arm -> masked(dense.operand(0), arm)));
    } else {
      outer.once(
          node,
          arrays,
          () -> builder.append(node.withResults(uniform(node.results()))
              .withRegions(Lists.map(node.regions(), arm -> region(arm, frame)))));
    }
  }

  /** A loop that alone uses an earlier one's result goes on in the same cell. */
  private Optional<Value> inherited(int position, Region home) {
    return Optional.of(node)
        .filter(Node::isLoop)
        .map(loop -> new Loop(loop).initial().get(position))
        .filter(first -> outer.cells.containsKey(first) && Maps.get(home.useCounts(), first) == 1)
        .map(outer.cells::get);
  }

  private Value cellFor(Value result) {
    Value cell = Storage.arrayFor(result);
    outer.widen.places.addOwn(cell);
    Node definition = Node.derived(Memory.NEW, List.of(), List.of(cell), node.origin());
    outer.once(definition, () -> storage.define(cell));
    return cell;
  }

  private List<Value> uniform(List<Value> values) {
    return Lists.at(values, position -> !cells.containsKey(position));
  }

  private void assign(Block block, List<Value> values) {
    cells.forEach((position, cell) -> {
      Value value = values.get(position);
      boolean unchanged = node.isLoop() && value.equals(new Loop(node).carried().get(position));
      if (!unchanged && !cell.equals(outer.cells.get(value))) {
        block.assign(cell, frame.position(), value, node.origin());
      }
    });
  }

  private void loop(Loop loop) {
    cells.forEach((position, cell) -> {
      Value carried = loop.carried().get(position);
      storage.settle(carried, frame, cell);
      outer.widen.frames.put(carried, frame);
      outer.widen.borrowed.put(carried, outer.widen.places.elementsOf(cell));
    });
    Node narrow = loop.with(
        uniform(loop.initial()),
        uniform(loop.carried()),
        region(loop.body(), frame),
        uniform(node.results()));
    builder.append(
        loop.isCounted() ? narrow : narrow.withRegions(List.of(test(loop), narrow.region(1))));
  }

  private Region test(Loop loop) {
    return storage.scoped(() -> {
      Block block = outer.inner(frame);
      block.add(loop.test());
      block.emit();
      return loop.test().yields();
    });
  }

  private Region region(Region region, Frame lanes) {
    return storage.scoped(() -> {
      Block block = outer.inner(lanes);
      block.add(region);
      if (!region.alwaysThrows()) {
        assign(block, node.isLoop() ? apart(region.yields(), block) : region.yields());
      }
      block.emit();
      return uniform(region.yields());
    });
  }

  /** Where carried values change places, they are all read before any is assigned. */
  private List<Value> apart(List<Value> yields, Block block) {
    List<Value> carried = new Loop(node).carried();
    List<Value> values = new ArrayList<>(yields);
    for (int position : cells.keySet()) {
      Value value = yields.get(position);
      if (!value.equals(carried.get(position))
          && !Collections.disjoint(storage.leaves(List.of(value)), carried)) {
        values.set(position, block.copy(value, node.origin()));
      }
    }
    return values;
  }

  /** Runs an arm for the lanes that take it, if there are any. */
  private void masked(Value mask, int arm) {
    Value selected = Value.named(new ArrayType(Scalar.INT), "selected");
    storage.define(selected);
    Value wanted = arm == 0 ? Value.TRUE : Value.FALSE;
    Value count = builder
        .value(
            StripRoutine.WHERE,
            Scalar.INT,
            storage.homeOf(mask).array(),
            wanted,
            selected,
            frame.count())
        .suggestName("count");
    Frame lanes = new Frame(variance.add(Value.of(Scalar.INT)), count, false);
    storage.settle(frame.position(), lanes, selected);
    Value any = builder.compare(Primitive.GREATER, count, Value.integer(0));
    builder.branch(any, region(node.region(arm), lanes), Region.EMPTY, List.of());
  }
}
