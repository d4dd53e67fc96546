package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rerun;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the fixed-point loops whose solution depends on an input only through comparisons, as that of a
 * bisection does. No iteration has a derivative then, although the solution has one.
 */
public final class Searches {
  private Searches() {}

  /** Takes a linked program, as such a loop is passive afterwards. */
  public static List<Problem> problems(Program program, Activity activity) {
    List<Problem> problems = new ArrayList<>();
    program.forEachNode(node -> {
      Loop loop = new Loop(node);
      if (loop.is(Rerun.Stage.FIXED_POINT) && hasConstantState(loop, program, activity)) {
        Reach.nodesUnder(List.of(loop.body()), program).stream()
            .filter(inner -> inner.op() instanceof Primitive op && op.isOrdering())
            .filter(comparison -> comparison.operands().stream().anyMatch(activity::mayHoldVaried))
            .findFirst()
            .ifPresent(comparison -> problems.add(new CallGraph(program)
                .withChain(Message.FIXED_POINT_SEARCH.at(comparison.origin()), comparison)));
      }
    });
    return problems;
  }

  private static boolean hasConstantState(Loop loop, Program program, Activity activity) {
    return loop.carried().stream()
            .anyMatch(value -> value.type().isFloating() && activity.isUseful(value))
        && loop.carried().stream().noneMatch(activity::isActive)
        && Reach.nodesUnder(List.of(loop.body()), program).stream()
            .noneMatch(activity::writesDerivatives);
  }
}
