package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Differentiates a sum of independent terms one term at a time, so that no tape outlives an
 * iteration.
 *
 * <p>The adjoint of the total is not known yet, so each term is seeded with one and its gradient is
 * added to accumulators of the loop's own. The backward sweep then only scales these.
 */
final class FusedSum {
  private final Sweeps sweeps;
  private final Builder builder;
  private final Loop loop;
  private final int position;
  private final List<Value> shadows;
  private final List<Value> tangents;

  FusedSum(Sweeps sweeps, Loop loop) {
    this.sweeps = sweeps;
    this.loop = loop;
    builder = sweeps.builder;
    position = loop.carried()
        .indexOf(Lists.filter(loop.carried(), sweeps.linear::isTangent).get(0));
    shadows = Maps.get(sweeps.pass.sums().shadowsRead(), loop.carried().get(position));
    tangents = Lists.filter(loop.node().captured(), sweeps.linear::isTangent);
  }

  List<Node> transpose() {
    List<Value> arraySums = Lists.map(shadows, this::accumulator);
    List<Value> scalarSums = Lists.map(tangents, this::accumulator);
    List<Node> forward = builder.collect(() -> {
      Lists.forEachPair(
          shadows,
          arraySums,
          (shadow, sum) -> sweeps.derived(
              () -> builder.node(Routine.ZEROS_LIKE, List.of(shadow), List.of(sum))));
      builder.append(fusedLoop(arraySums, scalarSums));
    });

    Value adjoint = sweeps.take(loop.node().results().get(position));
    Value scale = builder.convert(adjoint, Scalar.DOUBLE);
    Lists.forEachPair(
        shadows,
        arraySums,
        (shadow, sum) ->
            builder.effect(Routine.ADD_SCALED, sweeps.recall(shadow), sweeps.recall(sum), scale));
    Lists.forEachPair(
        tangents,
        scalarSums,
        (tangent, sum) -> sweeps.contribute(
            tangent,
            builder.apply(
                Primitive.TIMES, sweeps.recall(sum), builder.convert(adjoint, sum.type()))));
    sweeps.contribute(loop.initial().get(position), adjoint);
    return forward;
  }

  private Value accumulator(Value derivative) {
    boolean needsOwnName = derivative.type().isArray() && !derivative.name().isEmpty();
    return sweeps.adopt(derivative.fresh(derivative.name() + (needsOwnName ? "Sum" : "")));
  }

  private Node fusedLoop(List<Value> arraySums, List<Value> scalarSums) {
    Rewriter substitution = new Rewriter(builder);
    substitution.replace(shadows, arraySums);
    Region term = substitution.rewrite(loop.body());
    Value total = loop.carried().get(position);
    Runnable seed =
        () -> sweeps.contribute(term.yields().get(position), Value.number(total.type(), 1));

    List<Value> running = Lists.map(scalarSums, Value::fresh);
    List<Value> next = new ArrayList<>();
    List<Node> nodes = new ArrayList<>();
    Runnable iteration = () -> {
      Lists.forEachPair(tangents, running, sweeps.adjoints::set);
      nodes.addAll(
          sweeps.region(term, loop.node().parameters(), new TapeRecord(Map.of(), true), seed));
      next.addAll(Lists.map(tangents, sweeps::take));
    };
    nodes.addAll(builder.collect(() -> sweeps.adjoints.tentatively(iteration)));

    Loop primal = new Loop(new Loop(loop.withBody(term)).keeping(i -> i != position));
    return primal.with(
        Lists.concat(primal.initial(), Lists.map(running, sum -> Value.zero(sum.type()))),
        Lists.concat(primal.carried(), running),
        new Region(nodes, Lists.concat(primal.body().yields(), next)),
        Lists.concat(primal.node().results(), scalarSums));
  }
}
