package dev.fluxion.processor.cuda;

import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Recognises the loop that {@code FindWinners} makes of a maximum or a minimum, which carries the best term and its index. */
final class Search {
  private Search() {}

  /** How a loop combines its terms, if it is such a search and the first of equal terms wins. */
  static Optional<Reduction> of(Loop loop) {
    if (!loop.isCounted()
        || loop.step() < 0
        || loop.carried().size() != 2
        || !loop.initial().get(1).equals(loop.to())) {
      return Optional.empty();
    }
    Value best = loop.carried().get(0);
    Value winner = loop.carried().get(1);
    Map<Value, Node> definitions = loop.body().definitions();
    Node branch = definitions.get(loop.body().yields().get(0));
    if (branch == null
        || !branch.is(Control.IF)
        || !branch.results().equals(loop.body().yields())
        || !branch.region(0).equals(new Region(List.of(), loop.carried()))
        || branch.region(1).nodes().size() != 3
        || branch.region(1).anyNode(node -> !node.isPure())
        || !definitions.containsKey(branch.operand(0))) {
      return Optional.empty();
    }
    Node step = branch.region(1).nodes().get(0);
    Node wins = branch.region(1).nodes().get(1);
    Node choice = branch.region(1).nodes().get(2);
    Node loses = Maps.get(definitions, branch.operand(0));
    Value term = step.lastOperand();
    boolean isMax = step.is(MathFunction.MAX.op());
    Map<Value, Integer> uses = loop.body().useCounts();
    boolean matches = step.applies((isMax ? MathFunction.MAX : MathFunction.MIN).op(), best, term)
        && loses.applies(isMax ? Primitive.LESS : Primitive.GREATER, term, best)
        && wins.applies(Primitive.LESS, isMax ? best : term, isMax ? term : best)
        && choice.applies(Primitive.SELECT, wins.result(), loop.index(), winner)
        && branch.region(1).yields().equals(List.of(step.result(), choice.result()))
        && Maps.get(uses, loses.result()) == 1
        && Maps.get(uses, best) == 4
        && Maps.get(uses, winner) == 2;
    return matches ? Optional.of(new Reduction(step.op(), true)) : Optional.empty();
  }
}
