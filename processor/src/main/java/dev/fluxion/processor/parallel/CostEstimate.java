package dev.fluxion.processor.parallel;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Computes, in front of a parallel loop, roughly how many operations one iteration takes. The
 * runtime needs it to keep small loops on one thread without timing anything.
 */
final class CostEstimate {
  private static final int UNKNOWN_TRIPS = 32;
  private static final int LIBRARY_CALL = 16;
  private static final int DEEPEST_CALL = 4;
  private static final int MOST_LOOPS = 12;

  private final Iteration iteration;
  private final Program program;
  private final Builder builder;
  private final Set<Value> inScope;
  private int loops;

  CostEstimate(Iteration iteration, Program program, Builder builder) {
    this.iteration = iteration;
    this.program = program;
    this.builder = builder;
    inScope = iteration.loop.node().inputs();
  }

  Value perIteration() {
    return builder.convert(of(iteration.loop.body(), 0), Scalar.LONG).suggestName("cost");
  }

  private Value of(Region region, int depth) {
    double fixed = 0;
    Value varying = Value.zero(Scalar.DOUBLE);
    for (Node node : region.nodes()) {
      fixed += node.op() instanceof Library || node.op() instanceof Foreign ? LIBRARY_CALL : 1;
      for (Value part : inside(node, depth)) {
        if (part.isConstant()) {
          fixed += part.number().doubleValue();
        } else {
          varying = builder.add(varying, part);
        }
      }
    }
    return varying.isConstant() ? number(fixed) : builder.add(varying, number(fixed));
  }

  private List<Value> inside(Node node, int depth) {
    if (node.op() instanceof Control.Call) {
      Region body = program.callee(node).body();
      return List.of(
          depth < DEEPEST_CALL && loops < MOST_LOOPS ? of(body, depth + 1) : number(body.size()));
    }
    if (!node.isLoop()) {
      return Lists.map(node.regions(), region -> of(region, depth));
    }
    Loop loop = new Loop(node);
    Value body = of(loop.body(), depth);
    Value trips = (loop.isCounted() && loops++ < MOST_LOOPS ? trips(loop) : Optional.<Value>empty())
        .orElse(number(UNKNOWN_TRIPS));
    return List.of(
        body.isConstant() && trips.isConstant()
            ? number(body.number().doubleValue() * trips.number().doubleValue())
            : builder.multiply(trips, body));
  }

  /** Takes a loop to run between zero and its upper end, if that is known before the iteration. */
  private Optional<Value> trips(Loop loop) {
    Value end = iteration.resolve(loop.step() > 0 ? loop.to() : loop.from());
    if (end.isConstant() || inScope.contains(end)) {
      return Optional.of(builder.convert(end, Scalar.DOUBLE));
    }
    return iteration
        .definitionOf(end)
        .filter(node -> node.is(Memory.LENGTH))
        .map(node -> iteration.resolve(node.operand(0)))
        .filter(inScope::contains)
        .map(array -> builder.choose(
            builder.isNull(array),
            () -> number(0),
            () -> builder.convert(builder.length(array), Scalar.DOUBLE)));
  }

  private static Value number(double number) {
    return Value.number(Scalar.DOUBLE, number);
  }
}
