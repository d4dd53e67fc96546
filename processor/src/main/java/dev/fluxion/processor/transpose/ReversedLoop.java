package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Transposes a loop into one that runs its iterations backwards. It carries the adjoints of the
 * carried tangents, and the running adjoints of the tangents that the body captures.
 */
final class ReversedLoop {
  private final Sweeps sweeps;
  private final Builder builder;
  private final Loop loop;
  private final IntPredicate isTangent;
  private final List<Value> captured;
  private final List<Value> initial;
  private final List<Value> carried;
  private List<Node> forward = List.of();

  ReversedLoop(Sweeps sweeps, Loop loop) {
    this.sweeps = sweeps;
    this.loop = loop;
    builder = sweeps.builder;
    isTangent = i -> sweeps.linear.isTangent(loop.carried().get(i));
    captured = Lists.filter(loop.node().captured(), sweeps.linear::isTangent);
    initial =
        Lists.map(Lists.concat(Lists.at(loop.node().results(), isTangent), captured), sweeps::take);
    carried = Lists.map(Lists.concat(Lists.at(loop.carried(), isTangent), captured), Value::fresh);
  }

  /** Emits the backward loop, and gives the forward one. */
  Node transpose() {
    return loop.isCounted() ? counted() : uncounted();
  }

  private Node counted() {
    Value from = sweeps.recall(loop.from());
    Value to = sweeps.recall(loop.to());
    Value direction = Value.integer(Integer.signum(loop.step()));
    Value step = Value.integer(loop.step());
    List<Value> range = sweeps.derived(() -> List.of(
        step.equals(direction)
            ? builder.subtract(to, step)
            : builder.value(Library.runtime("Loops", "last"), Scalar.INT, from, to, step),
        builder.subtract(from, direction)));
    Value index = loop.index().fresh();
    Region body =
        builder.region(() -> iteration(new TapeRecord(Map.of(loop.index(), index), false, null)));
    Node backward = builder.loop(
        new Control.For(-loop.step(), false, loop.team()),
        Lists.concat(range, initial),
        Lists.concat(List.of(index), carried),
        body);
    finish(backward.results());
    return primal().node();
  }

  /** The forward loop counts its iterations, and the backward one counts them down. */
  private Node uncounted() {
    Value zero = Value.zero(Scalar.LONG);
    Value one = Value.number(Scalar.LONG, 1);
    Value total = sweeps.adopt(Value.named(Scalar.LONG, "iterations"));
    Value remaining = Value.named(Scalar.LONG, "remaining");
    Region test = builder.region(
        () -> List.of(sweeps.derived(() -> builder.compare(Primitive.GREATER, remaining, zero))));
    Region body = builder.region(() -> {
      Value earlier = sweeps.derived(() -> builder.subtract(remaining, one));
      return Lists.concat(List.of(earlier), iteration(new TapeRecord(Map.of(), false, earlier)));
    });
    Node backward = builder.loop(
        new Control.While(false),
        Lists.concat(List.of(sweeps.recall(total)), initial),
        Lists.concat(List.of(remaining), carried),
        test,
        body);
    finish(Lists.from(backward.results(), 1));

    Loop primal = primal();
    Value count = total.fresh();
    Region step = builder.region(() -> List.of(sweeps.derived(() -> builder.add(count, one))));
    return primal.with(
        Lists.concat(primal.initial(), List.of(zero)),
        Lists.concat(primal.carried(), List.of(count)),
        new Region(
            Lists.concat(step.nodes(), forward),
            Lists.concat(primal.body().yields(), step.yields())),
        Lists.concat(primal.node().results(), List.of(total)));
  }

  /** Emits the backward sweep of one iteration, and gives what it passes to the one before. */
  private List<Value> iteration(TapeRecord record) {
    List<Value> yields = Lists.at(loop.body().yields(), isTangent);
    Lists.forEachPair(captured, Lists.from(carried, yields.size()), sweeps.adjoints::set);
    Runnable seed =
        () -> Lists.forEachPair(yields, carried.subList(0, yields.size()), sweeps::contribute);
    forward = sweeps.region(loop.body(), loop.node().parameters(), record, seed);
    return Lists.map(Lists.concat(Lists.at(loop.carried(), isTangent), captured), sweeps::take);
  }

  private void finish(List<Value> adjoints) {
    List<Value> starts = Lists.at(loop.initial(), isTangent);
    Lists.forEachPair(captured, Lists.from(adjoints, starts.size()), sweeps.adjoints::set);
    Lists.forEachPair(starts, adjoints.subList(0, starts.size()), sweeps::contribute);
  }

  private Loop primal() {
    Loop withoutTangents = new Loop(loop.keeping(isTangent.negate()));
    return new Loop(
        withoutTangents.withBody(new Region(forward, withoutTangents.body().yields())));
  }
}
