package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Checks each {@code @Parallel} loop, and splits it into a loop over workers that each run a share
 * of it. Each worker reduces into a total of its own, and these are combined in order.
 */
public final class Partition extends Rewriter {
  private final Program program;
  private final Map<Value, Shared> shared;
  private final BiConsumer<Origin, String> whySerial;
  private boolean insideWorker;

  private record Shared(Iteration iteration, Control.Team team, List<Reduction> reductions) {}

  private Partition(
      Procedure procedure,
      Program program,
      Map<Value, Shared> shared,
      BiConsumer<Origin, String> whySerial) {
    super(procedure);
    this.whySerial = whySerial;
    this.program = program;
    this.shared = shared;
  }

  /** Throws {@link Refusal} for the dependences that can be seen, and tells why a loop is not split. */
  public static Program run(Program program, BiConsumer<Origin, String> whySerial) {
    List<Loop> loops = new ArrayList<>();
    program.forEachEmittedNode(node -> {
      if (node.isLoop() && new Loop(node).isParallel()) {
        loops.add(new Loop(node));
      }
    });
    if (loops.isEmpty()) {
      return program;
    }
    CallGraph calls = new CallGraph(program);
    Heap heap = new Heap(program);
    Writes writes = new Writes(program, heap);
    List<Problem> problems = new ArrayList<>();
    Map<Value, Shared> shared = new HashMap<>();
    for (Loop loop : loops) {
      Iteration iteration = new Iteration(loop, program, calls, heap, writes);
      Dependences dependences = new Dependences(iteration, program, heap);
      dependences.problems.forEach((node, problem) -> problems.add(calls.withChain(problem, node)));
      dependences.whySerial().ifPresent(reason -> whySerial.accept(loop.node().origin(), reason));
      if (problems.isEmpty()) {
        dependences
            .team()
            .ifPresent(team ->
                shared.put(loop.index(), new Shared(iteration, team, reductions(loop, program))));
      }
    }
    Refusal.throwIfAny(problems);
    return program.map(
        procedure -> new Partition(procedure, program, shared, whySerial).rewrite(procedure));
  }

  private static List<Reduction> reductions(Loop loop, Program program) {
    return IntStream.range(0, loop.carried().size())
        .mapToObj(i -> Reduction.allOf(loop, i, program).get(0))
        .toList();
  }

  @Override
  protected void rewrite(Node node) {
    Shared loop = node.op() instanceof Control.For ? shared.get(new Loop(node).index()) : null;
    if (loop != null && insideWorker) {
      whySerial.accept(node.origin(), "the parallel loop around it has those");
    }
    if (loop == null || insideWorker) {
      super.rewrite(node);
      return;
    }
    insideWorker = true;
    partition(new Loop(withRewrittenRegions(node)), loop);
    insideWorker = false;
  }

  private void partition(Loop loop, Shared plan) {
    Value cost =
        resolved(() -> new CostEstimate(plan.iteration(), program, builder).perIteration());
    Value step = Value.integer(loop.step());
    Value workers = workers(loop, cost);
    List<Value> partials = perWorker(loop.carried(), workers, builder);
    builder.forEach(
        new Control.For(1, false, plan.team()), "worker", Value.integer(0), workers, worker -> {
          UnaryOperator<Value> start = which -> builder.value(
              Library.runtime("Workers", "start"),
              Scalar.INT,
              loop.from(),
              loop.to(),
              step,
              which,
              workers);
          List<Value> operands = new ArrayList<>();
          operands.add(start.apply(worker).suggestName("start"));
          operands.add(start.apply(builder.add(worker, Value.integer(1))).suggestName("end"));
          Lists.forEachPair(
              plan.reductions(),
              loop.carried(),
              (r, total) -> operands.add(r.identity(total.type())));
          List<Value> totals = Lists.map(loop.carried(), Value::fresh);
          builder.append(loop.node()
              .withOp(new Control.For(loop.step(), false, null, loop.rerun()))
              .withOperands(operands)
              .withResults(totals));
          Lists.forEachPair(
              partials,
              totals,
              (array, total) -> builder.effect(Memory.STORE, array, worker, total));
        });
    for (int i = 0; i < partials.size(); i++) {
      Reduction reduction = plan.reductions().get(i);
      Value result = loop.node().results().get(i);
      replace(
          result,
          builder.reduce(
              partials.get(i),
              loop.initial().get(i),
              result.name(),
              (a, b) -> reduction.combine(builder, a, b)));
    }
  }

  /** Makes an array for each of some values, with room for each worker's own. */
  static List<Value> perWorker(List<Value> values, Value workers, Builder builder) {
    return Lists.map(
        values,
        value -> builder
            .value(Memory.NEW, new ArrayType(value.type()), workers)
            .suggestName(value.name() + "Shares"));
  }

  private Value workers(Loop loop, Value cost) {
    Value step = Value.integer(loop.step());
    Value threads = builder
        .value(Library.runtime("Workers", "count"), Scalar.INT, loop.from(), loop.to(), step, cost)
        .suggestName("threads");
    Supplier<Value> spread = () -> {
      Value elements = loop.node().captured().stream()
          .filter(value -> value.type().isArray() && value.type().isDifferentiable())
          .map(array -> builder.value(Routine.SIZE, Scalar.LONG, array))
          .reduce(Value.zero(Scalar.LONG), builder::add);
      return builder.value(
          Library.runtime("Workers", "spread"),
          Scalar.INT,
          threads,
          builder.trips(loop),
          cost,
          elements.suggestName("elements"));
    };
    Value one = Value.integer(1);
    return builder
        .choose(builder.compare(Primitive.GREATER, threads, one), spread, () -> one)
        .suggestName("workers");
  }

  /** Builds from the original graph's values, and then brings what was built up to date. */
  private Value resolved(Supplier<Value> action) {
    return splice(builder.region(() -> List.of(action.get()))).get(0);
  }
}
