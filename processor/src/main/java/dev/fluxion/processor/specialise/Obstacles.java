package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Template;
import java.util.ArrayList;
import java.util.List;

/** Finds the code that must be emitted and cannot be. It assumes that {@link MarkPassive} has run. */
public final class Obstacles {
  private Obstacles() {}

  public static List<Problem> problems(Program program) {
    CallGraph calls = new CallGraph(program);
    List<Problem> problems = new ArrayList<>();
    program.forEachEmittedNode(node -> {
      if (node.op() instanceof Foreign foreign) {
        for (Template.Part part : foreign.code().parts()) {
          if (part instanceof Template.Obstacle obstacle) {
            problems.add(
                calls.withChain(Message.NOT_COPYABLE.at(node.origin(), obstacle.what()), node));
          }
        }
      }
    });
    problems.addAll(Replays.problems(program, calls));
    return problems;
  }
}
