package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Transposes a loop into one that runs its iterations backwards. It carries its {@link Counters},
 * the adjoints of the carried tangents, and the running adjoints of the tangents that it captures.
 */
final class ReversedLoop {
  private final Sweeps sweeps;
  private final Builder builder;
  private final Loop loop;
  private final IntPredicate isTangent;
  private final Counters counters;
  private final List<Value> captured;
  private final List<Value> adjoints;
  private final List<Value> initial;
  private final List<Value> carried;
  private List<Node> forward = List.of();

  ReversedLoop(Sweeps sweeps, Loop loop) {
    this.sweeps = sweeps;
    this.loop = loop;
    builder = sweeps.builder;
    isTangent = i -> sweeps.linear.isTangent(loop.carried().get(i));
    counters = new Counters(sweeps, loop);
    captured = Lists.filter(loop.node().captured(), sweeps.linear::isTangent);
    adjoints = Lists.map(Lists.concat(Lists.at(loop.carried(), isTangent), captured), Value::fresh);
    List<Value> summed = Lists.concat(Lists.at(loop.node().results(), isTangent), captured);
    initial = Lists.concat(counters.initial(), Lists.map(summed, sweeps::take));
    carried = Lists.concat(counters.carried(), adjoints);
  }

  /** Emits the backward loop, and gives the forward one. */
  Node transpose() {
    if (loop.is(Rerun.Stage.SETTLE)) {
      return settling();
    }
    return loop.isCounted() ? counted() : uncounted();
  }

  /** The runtime decides how often the backward loop runs, and refills the tape for it. */
  private Node settling() {
    Value run = sweeps.recall(loop.steersman());
    finish(builder.loop(
        new Control.While(false, Rerun.SETTLE),
        initial,
        carried,
        builder.region(() -> List.of(
            sweeps.derived(() -> builder.value(Steering.Cue.GOES_BACK, Scalar.BOOLEAN, run)))),
        builder.region(() -> iteration(Map.of()))));
    return primal().node();
  }

  private Node counted() {
    Value from = sweeps.recall(loop.from());
    Value to = sweeps.recall(loop.to());
    Value direction = Value.integer(Integer.signum(loop.step()));
    Value step = Value.integer(loop.step());
    Value last = sweeps.derived(() -> step.equals(direction)
        ? builder.subtract(to, step)
        : builder.value(Library.runtime("Loops", "last"), Scalar.INT, from, to, step));
    Value beyondFirst = sweeps.derived(() -> builder.subtract(from, direction));
    Value index = loop.index().fresh();
    finish(builder.loop(
        new Control.For(-loop.step(), false, loop.team()),
        Lists.concat(List.of(last, beyondFirst), initial),
        Lists.concat(List.of(index), carried),
        builder.region(() -> iteration(Map.of(loop.index(), index)))));
    return primal().node();
  }

  /** The forward loop counts its iterations, and the backward one counts them down. */
  private Node uncounted() {
    Value zero = Value.zero(Scalar.LONG);
    Value one = Value.number(Scalar.LONG, 1);
    Value total = sweeps.adopt(Value.named(Scalar.LONG, "iterations"));
    Value remaining = Value.named(Scalar.LONG, "remaining");
    finish(builder.loop(
        new Control.While(false),
        Lists.concat(List.of(sweeps.recall(total)), initial),
        Lists.concat(List.of(remaining), carried),
        builder.region(() ->
            List.of(sweeps.derived(() -> builder.compare(Primitive.GREATER, remaining, zero)))),
        builder.region(() -> Lists.concat(
            List.of(sweeps.derived(() -> builder.subtract(remaining, one))),
            iteration(Map.of())))));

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
  private List<Value> iteration(Map<Value, Value> index) {
    Map<Value, Value> counterparts = new HashMap<>(index);
    List<Value> earlier = counters.stepBack(counterparts);
    List<Value> yields = Lists.at(loop.body().yields(), isTangent);
    Lists.forEachPair(captured, Lists.from(adjoints, yields.size()), sweeps.adjoints::set);
    Runnable seed =
        () -> Lists.forEachPair(yields, adjoints.subList(0, yields.size()), sweeps::contribute);
    forward = sweeps.region(
        loop.body(), loop.node().parameters(), new TapeRecord(counterparts, false), seed);
    List<Value> summed = Lists.concat(Lists.at(loop.carried(), isTangent), captured);
    return Lists.concat(earlier, Lists.map(summed, sweeps::take));
  }

  private void finish(Node backward) {
    List<Value> sums = Lists.from(backward.results(), backward.results().size() - adjoints.size());
    List<Value> starts = Lists.at(loop.initial(), isTangent);
    Lists.forEachPair(captured, Lists.from(sums, starts.size()), sweeps.adjoints::set);
    Lists.forEachPair(starts, sums.subList(0, starts.size()), sweeps::contribute);
  }

  private Loop primal() {
    Loop withoutTangents = new Loop(loop.keeping(isTangent.negate()));
    return new Loop(
        withoutTangents.withBody(new Region(forward, withoutTangents.body().yields())));
  }
}
