package dev.fluxion.processor.kernel;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Offers the user's own loops {@code y[i] += a * x[i]} to a kernel. It gives the same bits, and
 * leaves to the loop whatever might throw or overlap.
 */
public final class PrimalAxpy extends Rewriter {

  private PrimalAxpy(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new PrimalAxpy(procedure).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    Optional<Value> done =
        UseKernels.isUsersElementwiseLoop(node) ? offer(new Loop(node)) : Optional.empty();
    if (done.isEmpty()) {
      builder.append(node);
    } else {
      builder.branch(done.get(), Region.EMPTY, new Region(List.of(node), List.of()), List.of());
    }
  }

  /** Calls the kernel if the loop is of that form, and gives whether the kernel did the work. */
  private Optional<Value> offer(Loop loop) {
    List<Node> work = Lists.filter(
        loop.body().nodes(), node -> !(node.isPure() && node.result().type() == Scalar.INT));
    if (work.size() != 3
        || !work.get(0).is(Memory.LOAD)
        || !work.get(1).is(Primitive.MULTIPLY)
        || !(work.get(2).op() instanceof Memory update && update.isUpdate())
        || !work.get(2).lastOperand().equals(work.get(1).result())) {
      return Optional.empty();
    }
    List<Value> factors = work.get(1).operands();
    int position = factors.indexOf(work.get(0).result());
    Map<Value, Node> definitions = loop.body().definitions();
    Optional<Lane> source = Lane.of(work.get(0), loop, definitions);
    Optional<Lane> target = Lane.of(work.get(2), loop, definitions);
    if (position < 0
        || definitions.containsKey(factors.get(1 - position))
        || source.isEmpty()
        || target.isEmpty()) {
      return Optional.empty();
    }
    Value factor = factors.get(1 - position);
    Value lowest = loop.lowest(builder);
    List<Value> operands =
        new ArrayList<>(List.of(update == Memory.DEDUCT ? builder.negate(factor) : factor));
    operands.addAll(source.get().from(lowest, builder));
    operands.addAll(target.get().from(lowest, builder));
    operands.add(loop.length(builder));
    return Optional.of(builder.value(Routine.TRY_AXPY, Scalar.BOOLEAN, operands));
  }
}
