package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A number that a loop carries, and in each iteration either keeps or replaces by a term.
 *
 * @param position its position among the carried values
 * @param step the maximum, minimum, selection or branch that does so
 * @param termFirst whether the term is the first of the step's two alternatives
 */
record Contest(int position, Node step, Value term, boolean termFirst) {
  /** Those of a node, if it is a counted loop. */
  static List<Contest> in(Node node) {
    Loop loop = new Loop(node);
    if (!loop.isPlainlyCounted()) {
      return List.of();
    }
    return IntStream.range(0, loop.carried().size())
        .filter(position -> loop.carried().get(position).type().isFloating())
        .mapToObj(position -> at(position, loop))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Contest> at(int position, Loop loop) {
    Value best = loop.carried().get(position);
    Value next = loop.body().yields().get(position);
    for (Node step : Lists.filter(loop.body().nodes(), node -> node.results().contains(next))) {
      List<Value> alternatives = alternatives(step, next);
      if (Collections.frequency(alternatives, best) == 1) {
        Value term = alternatives.get(1 - alternatives.indexOf(best));
        boolean local =
            step.regions().stream().anyMatch(arm -> arm.definitions().containsKey(term));
        return local
            ? Optional.empty()
            : Optional.of(new Contest(position, step, term, alternatives.get(0).equals(term)));
      }
    }
    return Optional.empty();
  }

  private static List<Value> alternatives(Node step, Value result) {
    if (step.is(Control.IF)) {
      return Lists.map(step.regions(), arm -> arm.yields().get(step.results().indexOf(result)));
    } else if (step.is(Primitive.SELECT)) {
      return Lists.from(step.operands(), 1);
    }
    return is(step, MathFunction.MAX) || is(step, MathFunction.MIN) ? step.operands() : List.of();
  }

  private static boolean is(Node step, MathFunction function) {
    return step.op() instanceof Library library && library.function().equals(Optional.of(function));
  }

  /**
   * The loop's body, which also yields who leads: {@code index} if the term wins, else {@code leader}.
   * Most terms lose, and a branch for those is faster than the care that a maximum takes of NaN.
   */
  Region noting(Region body, Value index, Value leader, Builder builder) {
    return builder.region(() -> {
      List<Value> yields = new ArrayList<>(body.yields());
      boolean branches =
          step.op() instanceof Library && Maps.get(body.useCounts(), step.result()) == 1;
      Lists.filter(body.nodes(), node -> !(branches && node.equals(step))).forEach(builder::append);
      if (!branches) {
        return Lists.concat(yields, List.of(choose(builder, index, leader)));
      }
      Value best = step.operand(termFirst ? 1 : 0);
      Value loses = builder.compare(
          is(step, MathFunction.MAX) ? Primitive.LESS : Primitive.GREATER, term, best);
      Region close = builder.region(
          () -> List.of(builder.append(step).result(), choose(builder, index, leader)));
      List<Value> results = List.of(best.fresh(), leader.fresh());
      builder.branch(loses, new Region(List.of(), List.of(best, leader)), close, results);
      yields.set(position, results.get(0));
      return Lists.concat(yields, List.of(results.get(1)));
    });
  }

  /** Emits a choice that goes as the step's derivative does, ties included. */
  private Value choose(Builder builder, Value ifTermWins, Value otherwise) {
    Value first = termFirst ? ifTermWins : otherwise;
    Value second = termFirst ? otherwise : ifTermWins;
    if (!(step.op() instanceof Library)) {
      return builder.select(step.operand(0), first, second);
    }
    int smaller = is(step, MathFunction.MAX) ? 0 : 1;
    return builder.select(
        builder.compare(Primitive.LESS, step.operand(smaller), step.operand(1 - smaller)),
        second,
        first);
  }
}
