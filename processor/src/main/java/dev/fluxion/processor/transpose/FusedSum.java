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
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Differentiates a sum of independent terms one term at a time, so that no tape outlives an
 * iteration.
 *
 * <p>If the adjoint of the total has a {@link Forecast}, each term is seeded with that. Otherwise
 * each is seeded with one and its gradient is added to accumulators of the loop's own, which the
 * backward sweep then only scales.
 */
final class FusedSum {
  private final Sweeps sweeps;
  private final Builder builder;
  private final Loop loop;
  private final IntPredicate isTotal;
  private final List<Value> totals;
  private final List<Value> shadows;
  private final List<Value> tangents;

  FusedSum(Sweeps sweeps, Loop loop) {
    this.sweeps = sweeps;
    this.loop = loop;
    builder = sweeps.builder;
    isTotal = i -> sweeps.linear.isTangent(loop.carried().get(i));
    totals = Lists.at(loop.carried(), isTotal);
    shadows = sweeps.pass.sums().shadowsCopied(totals.get(0));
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
      for (Value total : totals) {
        sweeps.given.put(
            total, sweeps.forecast(total).orElseGet(() -> Value.number(total.type(), 1)));
      }
      builder.append(fusedLoop(arraySums, scalarSums));
    });
    List<Value> adjoints = Lists.map(Lists.at(loop.node().results(), isTotal), sweeps::take);
    if (sweeps.pass.sums().forecast(totals.get(0)).isPresent()) {
      Lists.forEachPair(tangents, Lists.map(scalarSums, sweeps::recall), sweeps::contribute);
    } else {
      scale(arraySums, scalarSums, adjoints.get(0));
    }
    Lists.forEachPair(Lists.at(loop.initial(), isTotal), adjoints, sweeps::contribute);
    return forward;
  }

  private void scale(List<Value> arraySums, List<Value> scalarSums, Value adjoint) {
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
  }

  private Value accumulator(Value derivative) {
    boolean needsOwnName = derivative.type().isArray() && !derivative.name().isEmpty();
    return sweeps.adopt(derivative.fresh(derivative.name() + (needsOwnName ? "Sum" : "")));
  }

  private Node fusedLoop(List<Value> arraySums, List<Value> scalarSums) {
    Rewriter substitution = new Rewriter(builder);
    substitution.replace(shadows, arraySums);
    Region term = substitution.rewrite(loop.body());
    Runnable seed = () -> Lists.forEachPair(
        Lists.at(term.yields(), isTotal),
        Lists.map(totals, total -> Maps.get(sweeps.given, total)),
        sweeps::contribute);
    List<Value> running = Lists.map(scalarSums, Value::fresh);
    List<Value> next = new ArrayList<>();
    Runnable iteration = () -> {
      Lists.forEachPair(tangents, running, sweeps.adjoints::set);
      sweeps.bothSweeps(term, loop.node().parameters(), seed);
      next.addAll(Lists.map(tangents, sweeps::take));
    };
    List<Node> nodes = builder.collect(() -> sweeps.adjoints.tentatively(iteration));
    Loop primal = new Loop(new Loop(loop.withBody(term)).keeping(isTotal.negate()));
    return primal.with(
        Lists.concat(primal.initial(), Lists.map(running, sum -> Value.zero(sum.type()))),
        Lists.concat(primal.carried(), running),
        new Region(nodes, Lists.concat(primal.body().yields(), next)),
        Lists.concat(primal.node().results(), scalarSums));
  }
}
