package dev.fluxion.processor;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Linearity;
import dev.fluxion.processor.analysis.Losses;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.frontend.Tracer;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.specialise.Link;
import dev.fluxion.processor.specialise.RefuseUnknown;
import dev.fluxion.processor.tensor.CloseFormulas;
import java.util.List;

/** Checks a JVP rule's body on its own, so that a library's faults are found in its own build. */
final class RuleCheck {
  private RuleCheck() {}

  /** Throws {@link Refusal} if a tangent is lost in the rule, or used in a way that is not linear. */
  static void run(Tracer.Traced rule) {
    Signature signature = rule.signature();
    Program program = CloseFormulas.run(
        Link.run(rule.method(), rule.definitions(), signature, false), (formula, whyOpen) -> {});
    Activity activity = RefuseUnknown.run(program, signature);
    List<Problem> problems = new Losses(activity).problems();
    if (problems.isEmpty()) {
      problems = Linearity.problems(activity.program(), signature);
    }
    Refusal.throwIfAny(
        Lists.map(problems, problem -> inRule(problem, rule.method().method())));
  }

  /** The last two steps of a chain are the entry that was made for the check, and its call. */
  private static Problem inRule(Problem problem, String name) {
    List<String> chain = problem.callChain();
    List<String> inner = chain.subList(0, Math.max(0, chain.size() - 2));
    return problem.reachedBy(
        Lists.concat(inner, List.of("in @JvpRule " + name)), problem.callers());
  }
}
