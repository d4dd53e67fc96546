package dev.fluxion.processor.frontend;

import com.sun.source.tree.MethodInvocationTree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One obstacle makes all the stages of a pipeline the JDK's. This keeps the blame from those that have models. */
final class StreamErrors {
  private static final String ADVICE =
      "Fluxion knows this stage, but not in a stream that is passed on, captured or assigned again, or that has an unknown stage.";

  private StreamErrors() {}

  static List<Problem> sift(Tracer tracer, List<Problem> problems) {
    Set<Problem> innocent =
        Set.copyOf(Lists.filter(problems, problem -> blamesKnownStage(tracer, problem)));
    Set<Origin.Line> explained = new HashSet<>();
    problems.stream()
        .filter(problem -> problem.message() == Message.OPAQUE_CODE && !innocent.contains(problem))
        .forEach(problem -> explained.add(problem.origin().line()));
    return problems.stream()
        .filter(problem ->
            !innocent.contains(problem) || !explained.contains(problem.origin().line()))
        .map(problem -> innocent.contains(problem) ? problem.withAdvice(ADVICE) : problem)
        .toList();
  }

  private static boolean blamesKnownStage(Tracer tracer, Problem problem) {
    return problem.message() == Message.OPAQUE_CODE
        && ((TreeSite) problem.origin().site()).tree() instanceof MethodInvocationTree call
        && problem.arguments().contains(Syntax.describe(tracer.javac.calleeOf(call)))
        && Stage.of(tracer, call).isPresent();
  }
}
