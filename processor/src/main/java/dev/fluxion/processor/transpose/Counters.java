package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Slice;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Reverses the integers that a loop carries and steps by an amount that can be computed again, such
 * as an index into a packed triangle. The backward loop steps them back, so they need no tape.
 */
final class Counters {
  private static final int LONGEST_STEP = 8;

  private final Sweeps sweeps;
  private final List<Counter> counters = new ArrayList<>();

  /**
   * One such integer.
   *
   * @param after the backward loop's parameter for its value after an iteration
   */
  private record Counter(Value carried, Value result, Slice step, boolean ascending, Value after) {}

  Counters(Sweeps sweeps, Loop loop) {
    this.sweeps = sweeps;
    Map<Value, Node> definitions = loop.body().definitions();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      Value result = loop.node().results().get(i);
      Node next = definitions.get(loop.body().yields().get(i));
      boolean integer = carried.type() == Scalar.INT || carried.type() == Scalar.LONG;
      if (integer
          && next != null
          && (next.is(Primitive.ADD) || next.is(Primitive.SUBTRACT))
          && next.operand(0).equals(carried)) {
        Slice.of(next.operand(1), loop.body(), Node::isRepeatable, LONGEST_STEP)
            .filter(step -> Collections.disjoint(step.inputs(), loop.carried()))
            .ifPresent(step -> counters.add(
                new Counter(carried, result, step, next.is(Primitive.ADD), carried.fresh())));
      }
    }
  }

  /** Their values after the last iteration. */
  List<Value> initial() {
    return Lists.map(counters, counter -> sweeps.recall(counter.result()));
  }

  List<Value> carried() {
    return Lists.map(counters, Counter::after);
  }

  /**
   * Undoes one iteration's steps, and gives the values before it.
   *
   * @param counterparts the backward loop's values for the forward loop's, to which these are added
   */
  List<Value> stepBack(Map<Value, Value> counterparts) {
    Builder builder = sweeps.builder;
    List<Value> earlier = new ArrayList<>();
    for (Counter counter : counters) {
      Value step = counter
          .step()
          .repeat(
              builder,
              v -> counterparts.containsKey(v) ? Maps.get(counterparts, v) : sweeps.recall(v));
      Value before = sweeps.derived(() -> counter.ascending()
          ? builder.subtract(counter.after(), step)
          : builder.add(counter.after(), step));
      counterparts.put(counter.carried(), before.suggestName(counter.carried().name()));
      earlier.add(before);
    }
    return earlier;
  }
}
