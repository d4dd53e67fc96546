package dev.fluxion.processor.tensor;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.CountLoops;
import dev.fluxion.processor.simplify.Fold;
import dev.fluxion.processor.simplify.Hoist;
import dev.fluxion.processor.simplify.Simplify;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Turns each call of {@code Tensor.compute} in a linked program into a launch of a {@link Formula}. A lambda
 * that cannot be one, as it has an effect, becomes an ordinary loop over an array.
 */
public final class CloseFormulas extends Rewriter {
  private final Program program;
  private final String name;
  private final BiConsumer<Origin, String> whyOpen;
  private final Node tabulation;
  private final Node element;

  private CloseFormulas(
      Procedure procedure, Program program, String name, BiConsumer<Origin, String> whyOpen) {
    super(new Builder(procedure.origin(), Role.PRIMAL));
    this.program = program;
    this.name = name;
    this.whyOpen = whyOpen;
    tabulation =
        Lists.filter(procedure.body().nodes(), CloseFormulas::tabulates).get(0);
    element = Maps.get(procedure.body().definitions(), tabulation.lastOperand());
  }

  /** Tells {@code whyOpen} of each lambda that stays a loop. */
  public static Program run(Program program, BiConsumer<Origin, String> whyOpen) {
    if (!TensorClass.isUsedIn(program)) {
      return program;
    }
    CallGraph calls = new CallGraph(program);
    return program.map(procedure -> procedure.body().anyNode(CloseFormulas::tabulates)
        ? new CloseFormulas(procedure, program, nameOf(procedure.id(), calls), whyOpen)
            .rewrite(procedure)
        : procedure);
  }

  private static boolean tabulates(Node node) {
    return node.is(TensorOp.TABULATE) || node.is(TensorOp.TABULATE_FLAT);
  }

  /** The shipped operation that the user has called, or else the user's own method. */
  private static String nameOf(Procedure.Id compute, CallGraph calls) {
    Procedure.Id outermost = compute;
    Procedure.Id caller = compute;
    Set<Procedure.Id> seen = new HashSet<>();
    while (caller.kind().isSynthetic()
        && seen.add(caller)
        && !calls.sitesOf(caller).isEmpty()) {
      outermost = caller.kind() == Procedure.Kind.TENSOR ? caller : outermost;
      caller = calls.sitesOf(caller).get(0).caller();
    }
    return (outermost.equals(compute) ? caller : outermost).name();
  }

  @Override
  protected void rewrite(Node node) {
    if (tabulates(node)) {
      supersede(node.result(), tabulate(node.operand(0)));
    } else if (!node.equals(element)) {
      super.rewrite(node);
    }
  }

  private Value tabulate(Value outline) {
    Builder attempt = new Builder(tabulation.origin(), Role.PRIMAL);
    try {
      Region launch = attempt.region(() -> List.of(launch(attempt, outline)));
      launch.nodes().forEach(builder::append);
      return launch.yields().get(0);
    } catch (StaysOpen open) {
      String reason = Objects.requireNonNull(open.getMessage());
      whyOpen.accept(tabulation.origin(), reason);
      return loop(outline, reason);
    }
  }

  private Value launch(Builder host, Value outline) {
    Procedure function = Flatten.of(program.callee(element), program);
    List<Value> indices = Lists.from(function.parameters(), 1);
    Invariants invariants = new Invariants(host, function, element.operand(0));
    Formula formula = new Formula(
            name, tabulation.origin(), indices, isFlat(), invariants.inputs(), invariants.rest)
        .map(closed -> Simplify.run(CountLoops.run(Hoist.fromTests(Fold.run(closed)))));
    List<Value> operands = invariants.operands();
    return host.value(
        new Launch.Compute(LiftBoundChecks.run(host, formula, operands)),
        TensorOp.TENSOR,
        Lists.concat(List.of(outline), operands));
  }

  private boolean isFlat() {
    return tabulation.is(TensorOp.TABULATE_FLAT);
  }

  /** The result's type and device follow from what the lambda reads, as they do in plain Java. */
  private Value loop(Value outline, String reason) {
    builder.at(tabulation.origin());
    Value mark = builder.value(TensorClass.measuring("mark", 0), Scalar.LONG).suggestName("mark");
    Value count = builder.value(TensorOp.COUNT, Scalar.INT, outline);
    Value elements =
        builder.value(Memory.NEW, new ArrayType(Scalar.DOUBLE), count).suggestName("elements");
    List<Value> extents = isFlat()
        ? List.of(count)
        : IntStream.range(0, element.operands().size() - 1)
            .mapToObj(
                axis -> builder.value(TensorOp.SIZE, Scalar.INT, outline, Value.integer(axis)))
            .toList();
    nest(elements, extents, List.of(), Value.integer(0));
    Value placed = builder.value(
        TensorClass.measuring("outlineSince", 3),
        TensorOp.TENSOR,
        mark,
        outline,
        Value.text(reason));
    return TensorClass.copyOf(builder, elements, placed.suggestName("shape"));
  }

  private void nest(Value elements, List<Value> extents, List<Value> indices, Value position) {
    if (indices.size() == extents.size()) {
      Value number = builder.value(
          element.op(), Scalar.DOUBLE, Lists.concat(List.of(element.operand(0)), indices));
      builder.effect(Memory.STORE, elements, position, number);
      return;
    }
    Value extent = extents.get(indices.size());
    builder.forEach(
        Control.For.by(1),
        program.callee(element).parameters().get(indices.size() + 1).label(),
        Value.integer(0),
        extent,
        index -> nest(
            elements,
            extents,
            Lists.concat(indices, List.of(index)),
            builder.add(builder.multiply(position, extent), index)));
  }
}
