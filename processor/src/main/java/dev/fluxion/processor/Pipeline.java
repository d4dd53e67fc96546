package dev.fluxion.processor;

import dev.fluxion.processor.Preparation.Prepared;
import dev.fluxion.processor.Preparation.Purpose;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.emit.Derivation;
import dev.fluxion.processor.explain.Explanation;
import dev.fluxion.processor.frontend.Tracer;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.jacobian.JacobianPasses;
import dev.fluxion.processor.linearise.Linearised;
import dev.fluxion.processor.parallel.Distribute;
import dev.fluxion.processor.plain.Plain;
import dev.fluxion.processor.plain.Slope;
import dev.fluxion.processor.rerun.Solutions;
import dev.fluxion.processor.rule.Markers;
import dev.fluxion.processor.simd.Vectoriser;
import dev.fluxion.processor.simplify.Tidy;
import dev.fluxion.processor.specialise.Scaffolding;
import dev.fluxion.processor.tensor.Release;
import dev.fluxion.processor.transpose.Halves;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Takes one traced method through every phase between the front end and the emitter: its {@link Preparation},
 * its {@link Reversal}, and the last passes of each program that is emitted.
 */
final class Pipeline {
  private final Passes passes;
  private final Signature signature;
  private final Explanation explanation = new Explanation();
  private final Preparation preparation;
  private final Reversal reversal;
  private final Vectoriser vectoriser;

  Pipeline(Passes passes, Signature signature) {
    this.passes = passes;
    this.signature = signature;
    preparation = new Preparation(passes, signature, explanation);
    reversal = new Reversal(passes, explanation);
    vectoriser = new Vectoriser(passes.options.lanes());
  }

  /** What there is to say, once the method has been run through. */
  List<Explanation.Note> notes() {
    return Lists.concat(
        explanation.warnings(),
        passes.options.explain() ? explanation.notes(signature.name()) : List.of());
  }

  /** Throws {@link Refusal} if the method cannot be differentiated. */
  Derivation run(Tracer.Traced traced) {
    Prepared method = preparation.run(traced, Purpose.EMITTED);
    Linearised forward = method.forward();
    Linearised backward = method.backward().map(passes::verified);
    Program tangent = finish("forward", release(onLanes("forward mode", forward.program()), true));
    Program reverse = reverse(backward);
    return new Derivation(
        signature,
        method.uses(),
        method.footprint(),
        tangent,
        reverse,
        Halves.areNeededBy(signature) ? Optional.of(halves(backward, reverse)) : Optional.empty(),
        Optional.of(method.primal())
            .filter(program -> Distribute.hasWorkers(program) || TensorClass.isUsedIn(program))
            .map(program -> finish(
                "value", release(onLanes("the value", Markers.erase(program, false)), false))),
        JacobianPasses.of(
            signature,
            forward,
            backward,
            linear -> reversal.run(linear, UnaryOperator.identity()),
            this::finish),
        signature.order() > 1 ? Optional.of(curvature(traced)) : Optional.empty());
  }

  /** One mode's derivative, in a form that can be differentiated in its turn. */
  Plain plain(Tracer.Traced traced, boolean reverse) {
    Prepared method = preparation.run(traced, Purpose.DIFFERENTIATED_AGAIN);
    Optional<Origin> fixedPoint = Solutions.anyIn(method.linear().program());
    if (reverse && fixedPoint.isPresent()) {
      throw new Refusal(Message.NESTED_FIXED_POINT.at(fixedPoint.get()));
    } else if (reverse && TensorClass.isUsedIn(method.primal())) {
      throw new Refusal(Message.NESTED_TENSORS.at(signature.origin()));
    }
    Program derivative =
        reverse ? reversal.runPlainly(method.backward()) : method.forward().program();
    return Plain.of(passes.simplify(derivative), method.uses(), false, traced.definitions());
  }

  /** Second derivatives are the reverse mode of the forward mode. */
  private Derivation.Curvature curvature(Tracer.Traced traced) {
    Prepared first = preparation.run(traced, Purpose.DIFFERENTIATED_AGAIN);
    Program forward = first.forward().program();
    Definitions definitions = traced.definitions();
    Slope slope = Slope.of(
        signature,
        forward.entry().id(),
        Plain.of(passes.simplify(forward), first.uses(), true, definitions),
        definitions);
    Pipeline second = new Pipeline(passes.prefixed("second-"), slope.signature());
    Prepared method = second.preparation.run(
        new Tracer.Traced(slope.signature(), slope.function(), definitions, List::of),
        Purpose.EMITTED);
    return new Derivation.Curvature(
        second.reverse(method.backward()), Slope.usesOf(signature, first.uses(), method.uses()));
  }

  private Program reverse(Linearised linear) {
    Program transposed = reversal.run(linear, planned -> {
      if (passes.options.explain()) {
        explanation.tape(planned);
      }
      return onLanes("reverse mode", planned);
    });
    return finish("reverse", release(transposed, true));
  }

  /** Transposes again only if the backward sweep reads what the caller of a pullback may change. */
  private Halves halves(Linearised linear, Program reverse) {
    Halves halves = Halves.of(reverse, signature);
    if (!halves.canWait()) {
      Program detached = reversal.runDetached(linear, program -> onLanes("the pullback", program));
      halves = Halves.of(finish("pullback", release(detached, true)), signature);
    }
    if (!halves.canWait()) {
      throw new IllegalStateException("the backward sweep of a pullback reads what may change");
    }
    return halves;
  }

  private Program release(Program program, boolean isDerivative) {
    return TensorClass.isUsedIn(program)
        ? passes.apply(
            program, passes::simplify, simple -> Release.run(simple, signature, isDerivative))
        : program;
  }

  Program onLanes(String mode, Program program) {
    if (!Distribute.hasWorkers(program)) {
      return program;
    }
    return passes.verified(vectoriser.prepare(
        passes.simplify(program), (loop, obstacle) -> explanation.lanes(loop, mode, obstacle)));
  }

  Program finish(String mode, Program program) {
    return passes.phase(
        mode,
        passes.apply(
            program,
            passes::simplify,
            Distribute::run,
            Scaffolding::remove,
            passes::simplify,
            Tidy::run,
            vectoriser::install));
  }
}
