package dev.fluxion.processor;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.analysis.Footprint;
import dev.fluxion.processor.analysis.LateInitialisers;
import dev.fluxion.processor.analysis.Losses;
import dev.fluxion.processor.analysis.StaleCaches;
import dev.fluxion.processor.analysis.Twins;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.explain.DiscordantKinks;
import dev.fluxion.processor.explain.Explanation;
import dev.fluxion.processor.formula.Split;
import dev.fluxion.processor.frontend.Tracer;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearise;
import dev.fluxion.processor.linearise.Linearised;
import dev.fluxion.processor.parallel.Partition;
import dev.fluxion.processor.rerun.FixedPoint;
import dev.fluxion.processor.rerun.Searches;
import dev.fluxion.processor.rerun.Solutions;
import dev.fluxion.processor.rule.Markers;
import dev.fluxion.processor.simplify.CloseInductions;
import dev.fluxion.processor.simplify.CountLoops;
import dev.fluxion.processor.simplify.DeadCode;
import dev.fluxion.processor.simplify.FindUpdates;
import dev.fluxion.processor.simplify.FindWinners;
import dev.fluxion.processor.simplify.FlattenGuards;
import dev.fluxion.processor.simplify.Hoist;
import dev.fluxion.processor.simplify.JoinBranches;
import dev.fluxion.processor.simplify.Peel;
import dev.fluxion.processor.simplify.ReplaceObjects;
import dev.fluxion.processor.simplify.ReuseResults;
import dev.fluxion.processor.simplify.SinkObjects;
import dev.fluxion.processor.simplify.SplitValues;
import dev.fluxion.processor.simplify.Unroll;
import dev.fluxion.processor.specialise.Devirtualise;
import dev.fluxion.processor.specialise.GuardAliases;
import dev.fluxion.processor.specialise.Inline;
import dev.fluxion.processor.specialise.Link;
import dev.fluxion.processor.specialise.MarkPassive;
import dev.fluxion.processor.specialise.Obstacles;
import dev.fluxion.processor.specialise.RefuseUnknown;
import dev.fluxion.processor.tensor.CloseFormulas;
import dev.fluxion.processor.tensor.Fuse;
import dev.fluxion.processor.tensor.LiftScalars;
import dev.fluxion.processor.tensor.Tangents;
import dev.fluxion.processor.tensor.UseOutlines;
import dev.fluxion.processor.transpose.Unwind;
import java.util.List;
import java.util.Set;

/** The phases that both modes share: from a traced method to its linearisation. */
final class Preparation {
  private static final int MOST_ROUNDS = 6;

  private final Passes passes;
  private final Signature signature;
  private final Explanation explanation;

  /** What becomes of a derivative. */
  enum Purpose {
    EMITTED,
    DIFFERENTIATED_AGAIN
  }

  /** What both modes start from. */
  record Prepared(List<ArgumentUse> uses, Footprint footprint, Program primal, Linearised linear) {
    Linearised forward() {
      return linear.map(program -> Tangents.run(Markers.erase(program, false)));
    }

    /** What reverse mode transposes. */
    Linearised backward() {
      return Unwind.run(Solutions.run(linear.map(program -> Markers.erase(program, true))));
    }
  }

  Preparation(Passes passes, Signature signature, Explanation explanation) {
    this.passes = passes;
    this.signature = signature;
    this.explanation = explanation;
  }

  /** Throws {@link Refusal} if the method cannot be differentiated. */
  Prepared run(Tracer.Traced traced, Purpose purpose) {
    boolean again = purpose == Purpose.DIFFERENTIATED_AGAIN;
    Program whole = passes.phase(
        "trace",
        CloseFormulas.run(
            Link.run(traced.method(), traced.definitions(), signature, again),
            explanation::hostOnly));
    Activity activity = RefuseUnknown.run(whole, signature);
    Program linked = passes.verified(activity.program());
    List<ArgumentUse> uses = ArgumentUse.of(linked, activity);
    List<Value> parameters = linked.entry().parameters();
    Program specialised = MarkPassive.run(linked, activity)
        .withExclusive(Set.copyOf(Lists.at(parameters, i -> uses.get(i).exclusive())));
    List<Problem> problems =
        Lists.concat(new Losses(activity).problems(), Obstacles.problems(specialised));
    problems.addAll(new StaleCaches(activity).problems());
    problems.addAll(LateInitialisers.problems(activity, traced.definitions()));
    problems.addAll(Twins.problems(activity));
    problems.addAll(Searches.problems(linked, activity));
    problems.addAll(traced.problems().get());
    Program primal = reshape(partition(passes.phase("specialise", specialised), problems));
    DiscordantKinks.in(primal, signature).forEach(explanation::discordantKink);
    return new Prepared(
        uses, Footprint.of(linked, activity, uses), primal, linearise(primal, purpose));
  }

  /** The last check, which reports its problems together with all earlier ones. */
  private Program partition(Program specialised, List<Problem> problems) {
    Program program =
        passes.apply(specialised, Hoist::fromTests, CountLoops::run, passes::simplify);
    try {
      program = passes.apply(program, whole -> Partition.run(whole, explanation::serial));
    } catch (Refusal dependences) {
      throw new Refusal(Lists.concat(problems, dependences.problems()));
    }
    Refusal.throwIfAny(problems);
    return program;
  }

  /** Brings the user's code into the shape that gives the best derivative. */
  private Program reshape(Program checked) {
    Program program = passes.optimise(
        checked,
        Inline::run,
        passes::simplify,
        Unroll::run,
        passes::simplify,
        this::dissolveObjects,
        Hoist::fromTests,
        CountLoops::run,
        CloseInductions::run,
        passes::simplify,
        Peel::run,
        passes::simplify,
        Hoist::run,
        passes::simplify,
        FindUpdates::run);
    if (TensorClass.isUsedIn(program)) {
      program = passes.optimise(program, UseOutlines::run, passes::simplify, Fuse::run, Split::run);
      program = passes.apply(program, whole -> LiftScalars.run(whole, signature));
    }
    return passes.phase("prepare", passes.apply(program, passes::simplify, GuardAliases::run));
  }

  /** Taking one object apart may expose those that it held, or decide a branch, so this goes in rounds. */
  private Program dissolveObjects(Program inlined) {
    Program program = inlined;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Program before = program;
      program = passes.apply(
          program, Devirtualise::run, FlattenGuards::run, ReplaceObjects::run, SplitValues::run);
      if (List.copyOf(program.procedures()).equals(List.copyOf(before.procedures()))) {
        break;
      }
      program = passes.apply(program, passes::simplify, passes::simplify);
    }
    return passes.apply(program, JoinBranches::run, SinkObjects::run);
  }

  private Linearised linearise(Program primal, Purpose purpose) {
    // A sparsity pattern has both arguments of a maximum, so only a single number may do without
    // one.
    boolean single = purpose == Purpose.EMITTED && signature.result() instanceof Scalar;
    Program searched =
        single ? passes.optimise(primal, program -> FindWinners.run(program, signature)) : primal;
    return Linearise.run(passes.verified(FixedPoint.run(searched, signature)), signature)
        .map(program ->
            passes.phase("linearise", DeadCode.run(passes.optimise(program, ReuseResults::run))));
  }
}
