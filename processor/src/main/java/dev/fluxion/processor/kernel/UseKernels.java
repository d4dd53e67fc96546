package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits a loop whose adjoints are dot products, axpys and elementwise products into one kernel
 * call for each. That reorders the loop's work, so whatever it writes must not be read in it.
 */
public final class UseKernels extends Rewriter {
  private static final int SHORTEST = 16;
  private static final int MOST_CALLS = 12;

  private final Heap heap;

  private UseKernels(Procedure procedure, Heap heap) {
    super(procedure);
    this.heap = heap;
  }

  public static Program run(Program program) {
    Heap heap = new Heap(program);
    return program.map(procedure -> new UseKernels(procedure, heap).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    if (node.role() != Role.LINEAR || !hasLongUnitRange(node)) {
      builder.append(node);
      return;
    }
    Loop loop = new Loop(node);
    LoopAlgebra algebra = new LoopAlgebra(loop, builder);
    if (algebra.describe() && algebra.updates.size() <= MOST_CALLS && isIndependent(algebra)) {
      replace(loop, algebra);
    } else {
      builder.append(node);
    }
  }

  /** Several calls cost more than one loop when they are short, so the loop stays for that case. */
  private void replace(Loop loop, LoopAlgebra algebra) {
    Node node = loop.node();
    Value count = loop.length(builder).suggestName("count");
    Calls calls = new Calls(loop.lowest(builder), count);
    builder.at(loop.body().nodes().get(loop.body().nodes().size() - 1).origin());
    Region kernels = builder.region(() -> builder.as(Role.LINEAR, () -> calls.emit(loop, algebra)));
    if (kernels.nodes().stream().filter(call -> call.op() instanceof Routine).count() <= 1) {
      Lists.forEachPair(node.results(), splice(kernels), this::supersede);
      return;
    }
    List<Value> results = Lists.map(node.results(), Value::fresh);
    // The order of the iterations does not matter, and the JIT does best going up.
    List<Value> upwards =
        Lists.concat(List.of(loop.lowest(builder), loop.end(builder)), loop.initial());
    Node ascending = node.withOp(Control.For.by(1)).withOperands(upwards).withResults(results);
    Region plain = new Region(List.of(ascending), results);
    Value isLong = builder.compare(Primitive.GREATER_EQUAL, count, Value.integer(SHORTEST));
    builder.runAs(Role.LINEAR, () -> builder.branch(isLong, kernels, plain, node.results()));
  }

  /** Whether a node is a loop that steps by one, and is not known to be too short for a kernel. */
  static boolean hasLongUnitRange(Node node) {
    if (!(node.op() instanceof Control.For op) || op.team() != null) {
      return false;
    }
    Loop loop = new Loop(node);
    boolean brief = loop.from().isConstant()
        && loop.to().isConstant()
        && Math.abs(loop.to().number().longValue() - loop.from().number().longValue()) < SHORTEST;
    return Math.abs(op.step()) == 1 && !brief && !loop.body().nodes().isEmpty();
  }

  /** Additions to one array commute. Any other pair of accesses must not meet across iterations. */
  private boolean isIndependent(LoopAlgebra algebra) {
    List<Term.Lane> others = Lists.concat(algebra.read, algebra.cleared);
    return algebra.updates.stream()
            .allMatch(u -> others.stream().noneMatch(lane -> mayAlias(u.target(), lane)))
        && algebra.cleared.stream()
            .allMatch(zeroed -> algebra.read.stream()
                .allMatch(lane -> lane.equals(zeroed) || !mayAlias(zeroed, lane)));
  }

  private boolean mayAlias(Term.Lane a, Term.Lane b) {
    return a.array().equals(b.array())
        || heap.pointsTo(a.array()).intersects(heap.pointsTo(b.array()));
  }

  /** The kernel calls for one loop. */
  private final class Calls {
    private final Value lowest;
    private final Value count;

    Calls(Value lowest, Value count) {
      this.lowest = lowest;
      this.count = count;
    }

    /** Gives the loop's results. */
    List<Value> emit(Loop loop, LoopAlgebra algebra) {
      List<Value> totals = new ArrayList<>();
      for (int i = 0; i < loop.carried().size(); i++) {
        Value total = loop.initial().get(i);
        for (Term term : algebra.termsAddedTo(i).orElseThrow()) {
          total = builder.add(
              total, builder.apply(Primitive.TIMES, term.coefficient(), sumOf(term.lanes())));
        }
        totals.add(total);
      }
      for (LoopAlgebra.Update update : algebra.updates) {
        List<Term.Lane> lanes = update.term().lanes();
        Routine kernel =
            List.of(Routine.ADD_CONSTANT, Routine.AXPY, Routine.MULTIPLY_ADD).get(lanes.size());
        List<Value> operands = operands(Lists.concat(lanes, List.of(update.target())));
        builder.node(
            kernel, Lists.concat(List.of(update.term().coefficient()), operands), List.of());
      }
      algebra.cleared.forEach(
          lane -> builder.node(Routine.CLEAR, operands(List.of(lane)), List.of()));
      return totals;
    }

    private Value sumOf(List<Term.Lane> lanes) {
      return lanes.isEmpty()
          ? builder.convert(count, Scalar.DOUBLE)
          : builder.value(
              lanes.size() == 1 ? Routine.SUM : Routine.DOT, Scalar.DOUBLE, operands(lanes));
    }

    private List<Value> operands(List<Term.Lane> lanes) {
      List<Value> operands = new ArrayList<>();
      lanes.forEach(lane -> operands.addAll(lane.from(lowest, builder)));
      operands.add(count);
      return operands;
    }
  }
}
