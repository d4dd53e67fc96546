package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Transposes the loop that rewinds a checkpointed one. All of it goes to the backward sweep, where each
 * iteration runs one step forwards and at once backwards. It carries only tangents.
 */
final class RewoundLoop {
  private final Sweeps sweeps;
  private final Builder builder;
  private final Loop loop;

  RewoundLoop(Sweeps sweeps, Loop loop) {
    this.sweeps = sweeps;
    this.loop = loop;
    builder = sweeps.builder;
  }

  void transpose() {
    Rewriter recalled = new Rewriter(builder);
    List<Value> captured = new ArrayList<>();
    for (Value value : loop.node().captured()) {
      if (sweeps.linear.isTangent(value)) {
        captured.add(value);
      } else if (!sweeps.recall(value).equals(value)) {
        recalled.replace(value, sweeps.adopt(sweeps.recall(value)));
      }
    }
    List<Value> tangents = Lists.concat(loop.carried(), captured);
    List<Value> adjoints = Lists.map(tangents, Value::fresh);
    List<Value> initial = Lists.map(Lists.concat(loop.node().results(), captured), sweeps::take);
    int carried = loop.carried().size();
    Region step = recalled.rewrite(loop.body());
    Region body = builder.region(() -> {
      Lists.forEachPair(captured, Lists.from(adjoints, carried), sweeps.adjoints::set);
      Runnable seed =
          () -> Lists.forEachPair(step.yields(), adjoints.subList(0, carried), sweeps::contribute);
      sweeps.bothSweeps(step, List.of(), seed);
      return Lists.map(tangents, sweeps::take);
    });
    Op op = loop.node().op();
    List<Value> sums = builder
        .loop((Control) op, initial, adjoints, recalled.rewrite(loop.test()), body)
        .results();
    Lists.forEachPair(captured, Lists.from(sums, carried), sweeps.adjoints::set);
    Lists.forEachPair(loop.initial(), sums.subList(0, carried), sweeps::contribute);
  }
}
