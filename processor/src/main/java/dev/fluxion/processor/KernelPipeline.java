package dev.fluxion.processor;

import dev.fluxion.processor.cuda.CudaKernel;
import dev.fluxion.processor.explain.Explanation;
import dev.fluxion.processor.formula.NormalForm;
import dev.fluxion.processor.formula.Retrace;
import dev.fluxion.processor.formula.Signatures;
import dev.fluxion.processor.formula.Tangent;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.launch.ElementLoops;
import dev.fluxion.processor.launch.ElementProgram;
import dev.fluxion.processor.launch.FewCoordinates;
import dev.fluxion.processor.launch.Forms;
import dev.fluxion.processor.launch.KernelCode;
import dev.fluxion.processor.launch.LaneLoop;
import dev.fluxion.processor.launch.Operand;
import dev.fluxion.processor.launch.ProductPlan;
import dev.fluxion.processor.launch.Shadowed;
import dev.fluxion.processor.launch.StayInFloats;
import dev.fluxion.processor.launch.Unbranch;
import dev.fluxion.processor.parallel.Partition;
import dev.fluxion.processor.rule.Markers;
import dev.fluxion.processor.simplify.FindUpdates;
import dev.fluxion.processor.simplify.FindWinners;
import dev.fluxion.processor.simplify.Hoist;
import dev.fluxion.processor.simplify.JoinBranches;
import dev.fluxion.processor.simplify.Tidy;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes a launch through the passes that the user's parallel loops go through, to its Java functions. */
final class KernelPipeline {
  private final Passes passes;
  private final Launch launch;
  private final Formula formula;

  private KernelPipeline(Passes passes, Launch launch) {
    this.passes = passes;
    this.launch = launch;
    formula = scatters() ? Retrace.of(launch.formula()) : NormalForm.of(launch.formula());
    passes.verified(formula.asProgram());
  }

  static KernelCode run(Options options, Launch launch) {
    return new KernelPipeline(new Passes(options, (phase, program) -> {}), launch).run();
  }

  /** One element of a launch, for a device that has loops of its own. */
  private ElementProgram element() {
    ElementProgram element = ElementProgram.of(formula);
    Program program = reshape(element.program());
    if (!(launch instanceof Launch.Scatter scatter)) {
      return element.with(passes.simplify(Markers.erase(program, false)), element.operands());
    }
    Shadowed shadowed =
        Shadowed.of(findWinners(program, element.operands(), scatter), element.operands(), scatter);
    Program reverse = new Reversal(passes, new Explanation())
        .runInPlace(shadowed.linear())
        .map(entry -> entry.withBody(entry.body().withYields(List.of())));
    return element.with(passes.simplify(reverse), shadowed.operands());
  }

  private boolean scatters() {
    return launch instanceof Launch.Scatter;
  }

  private KernelCode run() {
    Map<KernelCode.Form, KernelCode.Function> functions = new EnumMap<>(KernelCode.Form.class);

    if (passes.options.optimize() && !scatters()) {
      ProductPlan.of(formula, plan -> passes.apply(plan, passes::simplify, Tidy::run))
          .ifPresent(plan -> functions.put(KernelCode.Form.PRODUCTS, plan));
    }
    boolean multiplies = functions.containsKey(KernelCode.Form.PRODUCTS);
    Forms.of(formula, scatters(), multiplies, passes.options.optimize())
        .forEach((form, loops) -> compile(loops).ifPresent(code -> functions.put(form, code)));
    ElementProgram.checks(formula, checks -> passes.apply(checks, passes::simplify, Tidy::run))
        .ifPresent(checks -> functions.put(KernelCode.Form.CHECKS, checks));
    return new KernelCode(functions, CudaKernel.of(element()));
  }

  private Optional<KernelCode.Function> compile(ElementLoops loops) {
    Program nest = loops.program();
    // An inner loop for the lanes is known by its index, which its copies would not have.
    Program program =
        reshape(loops.laneIndex().isPresent() ? nest : passes.optimise(nest, FewCoordinates::run));
    return launch instanceof Launch.Scatter scatter
        ? scatter(loops, program, scatter)
        : inItsType(loops, program).map(typed -> compute(loops, typed));
  }

  private Optional<Program> inItsType(ElementLoops loops, Program program) {
    return loops.isOnFloats() ? StayInFloats.run(passes.simplify(program)) : Optional.of(program);
  }

  private Program reshape(Program program) {
    return passes.optimise(
        passes.simplify(program),
        JoinBranches::run,
        Hoist::run,
        passes::simplify,
        FindUpdates::run);
  }

  private KernelCode.Function compute(ElementLoops loops, Program nest) {
    Pipeline pipeline = new Pipeline(passes, Signatures.of(nest, Set.of()));
    Program shared = partition(Markers.erase(nest, false));
    Program onLanes = !loops.offersLanes()
        ? shared
        : loops
            .laneIndex()
            .map(LaneLoop::new)
            .map(inner -> inner.unwrap(pipeline.onLanes("a kernel", inner.wrap(shared))))
            .orElseGet(() -> pipeline.onLanes("a kernel", shared));
    return function(pipeline.finish("kernel", onLanes), loops.operands());
  }

  private KernelCode.Function function(Program finished, Map<Value, Operand> operands) {
    return KernelCode.Function.of(passes.optimise(finished, Unbranch::run), operands);
  }

  private Optional<KernelCode.Function> scatter(
      ElementLoops loops, Program sum, Launch.Scatter scatter) {
    Map<Value, Operand> operands = loops.operands();
    // Workers' accumulators are as large as the inputs, which a light element cannot make up for.
    boolean inPlace = passes.options.optimize() && loops.isLight();
    Shadowed shadowed = Shadowed.of(
        inPlace ? sum : partition(findWinners(sum, operands, scatter)), operands, scatter);
    Pipeline pipeline = new Pipeline(passes, Shadowed.signature(sum, operands, scatter));
    Reversal reversal = new Reversal(passes, new Explanation());
    Program reverse = inPlace
        ? seededWithOne(reversal.runInPlace(shadowed.linear()))
        : reversal.run(
            shadowed.linear(), planned -> pipeline.onLanes("a scatter", seededWithOne(planned)));
    return inItsType(loops, reverse)
        .map(typed -> function(pipeline.finish("scatter", typed), shadowed.operands()));
  }

  private Program findWinners(
      Program program, Map<Value, Operand> operands, Launch.Scatter scatter) {
    return passes.optimise(
        program,
        searching -> FindWinners.run(searching, Shadowed.signature(program, operands, scatter)));
  }

  private Program partition(Program program) {
    return passes.apply(program, whole -> Partition.run(whole, (loop, whySerial) -> {}));
  }

  private static Program seededWithOne(Program reverse) {
    return reverse.map(entry -> Tangent.withUnitLast(entry, List.of()));
  }
}
