package dev.fluxion.processor;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.analysis.Footprint;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.LateInitialisers;
import dev.fluxion.processor.analysis.Losses;
import dev.fluxion.processor.analysis.StaleCaches;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.Twins;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.emit.Derivation;
import dev.fluxion.processor.explain.Explanation;
import dev.fluxion.processor.frontend.Tracer;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.graph.Verifier;
import dev.fluxion.processor.jacobian.JacobianPasses;
import dev.fluxion.processor.kernel.CopyRanges;
import dev.fluxion.processor.kernel.PrimalAxpy;
import dev.fluxion.processor.kernel.UseKernels;
import dev.fluxion.processor.linearise.Linearise;
import dev.fluxion.processor.linearise.Linearised;
import dev.fluxion.processor.parallel.Distribute;
import dev.fluxion.processor.parallel.Partition;
import dev.fluxion.processor.plain.Plain;
import dev.fluxion.processor.plain.Slope;
import dev.fluxion.processor.rerun.Checkpoint;
import dev.fluxion.processor.rerun.FixedPoint;
import dev.fluxion.processor.rerun.Searches;
import dev.fluxion.processor.rerun.Solutions;
import dev.fluxion.processor.rule.Markers;
import dev.fluxion.processor.simd.Vectoriser;
import dev.fluxion.processor.simplify.CloseInductions;
import dev.fluxion.processor.simplify.CountLoops;
import dev.fluxion.processor.simplify.DeadCode;
import dev.fluxion.processor.simplify.FindUpdates;
import dev.fluxion.processor.simplify.FindWinners;
import dev.fluxion.processor.simplify.FlattenGuards;
import dev.fluxion.processor.simplify.Fold;
import dev.fluxion.processor.simplify.Hoist;
import dev.fluxion.processor.simplify.JoinBranches;
import dev.fluxion.processor.simplify.ReplaceObjects;
import dev.fluxion.processor.simplify.ReuseResults;
import dev.fluxion.processor.simplify.SinkObjects;
import dev.fluxion.processor.simplify.SplitValues;
import dev.fluxion.processor.simplify.Tidy;
import dev.fluxion.processor.simplify.Unroll;
import dev.fluxion.processor.specialise.Devirtualise;
import dev.fluxion.processor.specialise.GuardAliases;
import dev.fluxion.processor.specialise.Inline;
import dev.fluxion.processor.specialise.Link;
import dev.fluxion.processor.specialise.MarkPassive;
import dev.fluxion.processor.specialise.RefuseUnknown;
import dev.fluxion.processor.specialise.Scaffolding;
import dev.fluxion.processor.tape.BypassTape;
import dev.fluxion.processor.tape.PlanTape;
import dev.fluxion.processor.tape.Refill;
import dev.fluxion.processor.tape.SaveEarly;
import dev.fluxion.processor.tape.Segments;
import dev.fluxion.processor.tape.ShareEntries;
import dev.fluxion.processor.tape.SinkSaves;
import dev.fluxion.processor.tape.Snapshots;
import dev.fluxion.processor.tape.StableReads;
import dev.fluxion.processor.tape.Strips;
import dev.fluxion.processor.transpose.Halves;
import dev.fluxion.processor.transpose.Sums;
import dev.fluxion.processor.transpose.Transpose;
import dev.fluxion.processor.transpose.Unwind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Takes one traced method through every phase between the front end and the emitter. */
final class Pipeline {
  private static final int MOST_ROUNDS = 6;

  private final Options options;
  private final Signature signature;
  private final BiConsumer<String, Program> dump;
  private final Vectoriser vectoriser;
  private final Explanation explanation = new Explanation();

  /** Calls {@code dump} with each phase's name and result. */
  Pipeline(Options options, Signature signature, BiConsumer<String, Program> dump) {
    this.options = options;
    this.signature = signature;
    this.dump = dump;
    vectoriser = new Vectoriser(options.lanes());
  }

  /** What there is to say about the loops, once the method has been run through. */
  List<Explanation.Note> notes() {
    return options.explain() ? explanation.notes(signature.name()) : List.of();
  }

  /** Throws {@link Refusal} if the method cannot be differentiated. */
  Derivation run(Tracer.Traced traced) {
    Analysed method = analyse(traced, false);
    Linearised forward = method.forward();
    Linearised backward = method.backward().map(this::verified);
    Program tangent = finish("forward", onLanes("forward mode", forward.program()));
    Program reverse = finish("reverse", reverse(backward));
    return new Derivation(
        signature,
        method.uses(),
        method.footprint(),
        tangent,
        reverse,
        Halves.areNeededBy(signature) ? Optional.of(halves(backward, reverse)) : Optional.empty(),
        Optional.of(method.primal())
            .filter(Distribute::hasWorkers)
            .map(program -> finish("value", onLanes("the value", Markers.erase(program, false)))),
        JacobianPasses.of(
            signature,
            forward,
            backward,
            linear -> reverse(linear, UnaryOperator.identity()),
            this::finish),
        signature.order() > 1 ? Optional.of(curvature(traced)) : Optional.empty());
  }

  /** One mode's derivative, in a form that can be differentiated in its turn. */
  Plain plain(Tracer.Traced traced, boolean reverse) {
    Analysed method = analyse(traced, true);
    Solutions.anyIn(method.linear().program()).filter(unused -> reverse).ifPresent(loop -> {
      throw new Refusal(Message.NESTED_FIXED_POINT.at(loop));
    });
    Program derivative = reverse
        ? transpose(method.backward(), false, node -> false)
        : method.forward().program();
    return Plain.of(simplify(derivative), method.uses(), false, traced.definitions());
  }

  /** Second derivatives are the reverse mode of the forward mode. */
  private Derivation.Curvature curvature(Tracer.Traced traced) {
    Analysed first = analyse(traced, true);
    Program forward = first.forward().program();
    List<ArgumentUse> uses = first.uses();
    Definitions definitions = traced.definitions();
    Slope slope = Slope.of(
        signature,
        forward.entry().id(),
        Plain.of(simplify(forward), uses, true, definitions),
        definitions);
    Pipeline second = new Pipeline(
        options, slope.signature(), (name, program) -> dump.accept("second-" + name, program));
    Analysed method = second.analyse(
        new Tracer.Traced(slope.signature(), slope.function(), definitions, List::of), false);
    return new Derivation.Curvature(
        second.finish("reverse", second.reverse(method.backward())),
        Slope.usesOf(signature, uses, method.uses()));
  }

  /** What both modes start from. */
  private record Analysed(
      List<ArgumentUse> uses, Footprint footprint, Program primal, Linearised linear) {
    Linearised forward() {
      return linear.map(program -> Markers.erase(program, false));
    }

    /** What reverse mode transposes. */
    Linearised backward() {
      return Unwind.run(Solutions.run(linear.map(program -> Markers.erase(program, true))));
    }
  }

  /** With {@code again}, the derivative is going to be differentiated in its turn. */
  private Analysed analyse(Tracer.Traced traced, boolean again) {
    Program linked =
        phase("trace", Link.run(traced.method(), traced.definitions(), signature, again));
    Activity activity = new Activity(linked, signature);
    Optional<Program> guarded = RefuseUnknown.step(linked, activity);
    while (guarded.isPresent()) {
      linked = verified(guarded.get());
      activity = new Activity(linked, signature);
      guarded = RefuseUnknown.step(linked, activity);
    }
    List<ArgumentUse> uses = ArgumentUse.of(linked, activity);
    List<Value> parameters = linked.entry().parameters();
    Program specialised = MarkPassive.run(linked, activity)
        .withExclusive(Set.copyOf(Lists.at(parameters, i -> uses.get(i).exclusive())));
    List<Problem> problems =
        Lists.concat(new Losses(activity).problems(), MarkPassive.obstacles(specialised));
    problems.addAll(new StaleCaches(activity).problems());
    problems.addAll(LateInitialisers.problems(activity, traced.definitions()));
    problems.addAll(Twins.problems(activity));
    problems.addAll(Searches.problems(linked, activity));
    problems.addAll(traced.problems().get());
    Program primal = prepare(phase("specialise", specialised), problems);
    // A sparsity pattern has both arguments of a maximum, so only a single number may do without one.
    boolean single = !again && signature.result() instanceof Scalar;
    Program searched = single ? optimise(primal, program -> FindWinners.run(program, signature)) : primal;
    Linearised linear = Linearise.run(verified(FixedPoint.run(searched, signature)), signature)
        .map(program -> phase("linearise", apply(optimise(program, ReuseResults::run), DeadCode::run)));
    return new Analysed(uses, Footprint.of(linked, activity, uses), primal, linear);
  }

  /** Brings the user's code into the shape that gives the best derivative. */
  private Program prepare(Program specialised, List<Problem> problems) {
    Program program = apply(specialised, Hoist::fromTests, CountLoops::run, this::simplify);
    try {
      program = apply(program, whole -> Partition.run(whole, explanation::serial));
    } catch (Refusal dependences) {
      throw new Refusal(Lists.concat(problems, dependences.problems()));
    }
    Refusal.throwIfAny(problems);
    program = optimise(
        program,
        Inline::run,
        this::simplify,
        Unroll::run,
        this::simplify,
        this::dissolveObjects,
        Hoist::fromTests,
        CountLoops::run,
        CloseInductions::run,
        this::simplify);
    program = optimise(program, Hoist::run, this::simplify, FindUpdates::run);
    return phase("prepare", apply(program, this::simplify, GuardAliases::run));
  }

  /** Taking one object apart may expose those that it held, or decide a branch, so this goes in rounds. */
  private Program dissolveObjects(Program inlined) {
    Program program = inlined;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Program before = program;
      program = apply(
          program, Devirtualise::run, FlattenGuards::run, ReplaceObjects::run, SplitValues::run);
      if (List.copyOf(program.procedures()).equals(List.copyOf(before.procedures()))) {
        break;
      }
      program = apply(program, this::simplify, this::simplify);
    }
    return apply(program, JoinBranches::run, SinkObjects::run);
  }

  /** Transposes again only if the backward sweep reads what the caller of a pullback may change. */
  private Halves halves(Linearised linear, Program reverse) {
    Halves halves = Halves.of(reverse, signature);
    if (!halves.canWait()) {
      halves = Halves.of(finish("pullback", reverse(linear, Halves::isExposed, program -> onLanes("the pullback", program))), signature);
    }
    if (!halves.canWait()) {
      throw new IllegalStateException("the backward sweep of a pullback reads what may change");
    }
    return halves;
  }

  private Program reverse(Linearised linear) {
    return reverse(linear, planned -> {
      if (options.explain()) {
        explanation.tape(planned);
      }
      return onLanes("reverse mode", planned);
    });
  }

  private Program reverse(Linearised linear, UnaryOperator<Program> lanes) {
    return reverse(Checkpoint.run(linear, explanation::checkpointed).map(this::verified), node -> false, lanes);
  }

  /** The backward sweep does not repeat the nodes that are {@code runOnce}. */
  private Program reverse(
      Linearised linear, Predicate<Node> runOnce, UnaryOperator<Program> lanes) {
    Program program = transpose(linear, true, runOnce);
    if (!options.optimize()) {
      return lanes.apply(program);
    }
    program = apply(program, JoinBranches::run, ShareEntries::run, this::simplify, BypassTape::run);
    program =
        phase("plan", apply(program, Hoist::run, SaveEarly::run, lanes, Segments::run, Strips::run, SinkSaves::run, this::simplify));
    return phase("kernels", apply(program, UseKernels::run, CopyRanges::run, DeadCode::run, PrimalAxpy::run));
  }

  /** Reverse mode, before its tape is laid out and its loops become kernels. */
  private Program transpose(Linearised linear, boolean termByTerm, Predicate<Node> runOnce) {
    if (!options.optimize()) {
      return phase("transpose", Transpose.run(linear, Sums.NONE));
    }
    Heap heap = new Heap(linear.program());
    Timeline timeline = new Timeline(linear.program(), heap);
    Sums sums = termByTerm ? Sums.in(linear, heap, timeline) : Sums.NONE;
    Set<Value> stable = StableReads.of(linear.program(), heap, timeline, loop -> sums.contains(loop) || loop.is(Rerun.Stage.REWIND));
    Linearised refilled = linear.map(p -> verified(Refill.run(p, heap, stable)));
    if (termByTerm) {
      refilled = refilled.map(p -> verified(Snapshots.run(p, stable)));
    }
    Program program = phase("transpose", Transpose.run(refilled, sums));
    return apply(program, p -> PlanTape.run(p, stable, runOnce), DeadCode::run, this::simplify);
  }

  private Program finish(String mode, Program program) {
    return phase(
        mode,
        apply(
            program,
            this::simplify,
            Distribute::run,
            Scaffolding::remove,
            this::simplify,
            Tidy::run,
            vectoriser::install));
  }

  private Program onLanes(String mode, Program program) {
    if (!Distribute.hasWorkers(program)) {
      return program;
    }
    return verified(vectoriser.prepare(
        simplify(program), (loop, obstacle) -> explanation.lanes(loop, mode, obstacle)));
  }

  private Program simplify(Program program) {
    return apply(program, Fold::run, DeadCode::run);
  }

  @SafeVarargs
  private Program optimise(Program program, UnaryOperator<Program>... passes) {
    Program current = program;
    for (UnaryOperator<Program> pass : passes) {
      current = options.optimize() ? apply(current, pass) : current;
    }
    return current;
  }

  @SafeVarargs
  private Program apply(Program program, UnaryOperator<Program>... passes) {
    Program current = program;
    for (UnaryOperator<Program> pass : passes) {
      current = verified(pass.apply(current));
    }
    return current;
  }

  private Program phase(String name, Program program) {
    dump.accept(name, program);
    return verified(program);
  }

  private Program verified(Program program) {
    if (options.verify()) {
      Verifier.verify(program);
    }
    return program;
  }
}
