package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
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
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Splits a loop whose adjoints are sums and products of consecutive elements into kernel calls. That
 * reorders the loop's work, so no iteration may read what another writes. Where the analyses cannot
 * tell, a test at run time chooses between the kernels and the loop. A loop that does not suit
 * the kernels may still gather its terms in a {@link Window}.
 */
public final class UseKernels extends Rewriter {
  private static final int SHORTEST = 16;
  /** Each call is a pass over memory, and beyond this many one scalar pass is as fast. */
  private static final int MOST_CALLS = 12;

  private static final int MOST_CALLS_WITH_TEMPORARIES = 8;
  private static final int SHORTEST_WITH_TEMPORARIES = 48;

  /** As in the runtime's {@code Kernels.isModerate}. */
  private static final int LARGEST_MODERATE_EXPONENT = 64;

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
    if (node.role() != Role.LINEAR
        || !hasLongUnitRange(node)
        || !(callKernels(new Loop(node)) || gather(new Loop(node)))) {
      builder.append(node);
    }
  }

  /** Whether a node is a loop of the user's that carries nothing, and has a range that suits a kernel. */
  static boolean isUsersElementwiseLoop(Node node) {
    return node.role() == Role.PRIMAL && node.results().isEmpty() && hasLongUnitRange(node);
  }

  /** Whether a node is a loop that steps by one, and is not known to be too short for a kernel. */
  private static boolean hasLongUnitRange(Node node) {
    if (!(node.op() instanceof Control.For op) || op.team() != null) {
      return false;
    }
    Loop loop = new Loop(node);
    return Math.abs(op.step()) == 1
        && loop.span() >= SHORTEST
        && !loop.body().nodes().isEmpty();
  }

  /** Gives whether it did. If not, it may leave some dead code. */
  private boolean callKernels(Loop loop) {
    LoopAlgebra algebra = new LoopAlgebra(loop, builder);
    if (!algebra.describe()) {
      return false;
    }
    Separation separation = separationFor(algebra);
    Value count = loop.length(builder).suggestName("count");
    builder.at(loop.body().nodes().get(loop.body().nodes().size() - 1).origin());
    Region kernels = builder.region(
        () -> builder.as(Role.LINEAR, () -> KernelCalls.emit(loop, count, algebra, builder)));
    List<Node> calls = Lists.filter(kernels.allNodes(), call -> call.op() instanceof Routine);
    boolean direct = algebra.numbers.temporaries.sums.isEmpty();
    if (calls.size() > (direct ? MOST_CALLS : MOST_CALLS_WITH_TEMPORARIES)
        || !separation.isTestable()) {
      return false;
    }
    List<Value> tests = reciprocalTests(algebra.numbers.divisors);
    // Several passes cost more than one loop when they are short.
    if (tests.isEmpty()
        && separation.isCertain()
        && calls.size() <= 1
        && calls.stream().noneMatch(UseKernels::doesTwoJobs)) {
      Lists.forEachPair(loop.node().results(), splice(kernels), this::supersede);
      return true;
    }
    Value applies = isAtLeast(count, direct ? SHORTEST : SHORTEST_WITH_TEMPORARIES);
    for (Value test : tests) {
      applies = builder.apply(Primitive.AND, applies, test);
    }
    choose(
        separation.test(applies, count, builder),
        kernels,
        separation.isCertain() ? upwards(loop) : loop.node());
    return true;
  }

  private boolean gather(Loop loop) {
    Separation separation = new Separation(heap);
    Optional<Window> window = Window.of(loop, separation);
    if (window.isPresent()) {
      Value count = loop.length(builder);
      Region gathering =
          builder.region(() -> builder.as(Role.LINEAR, () -> window.get().emit(builder)));
      choose(separation.test(isAtLeast(count, SHORTEST), count, builder), gathering, loop.node());
    }
    return window.isPresent();
  }

  private Value isAtLeast(Value count, int shortest) {
    return builder.compare(Primitive.GREATER_EQUAL, count, Value.integer(shortest));
  }

  private void choose(Value applies, Region faster, Node loop) {
    List<Value> results = Lists.map(loop.results(), Value::fresh);
    Region plain = new Region(List.of(loop.withResults(results)), results);
    builder.runAs(Role.LINEAR, () -> builder.branch(applies, faster, plain, loop.results()));
  }

  private static boolean doesTwoJobs(Node call) {
    return call.is(Routine.DOT_AXPY) || call.is(Routine.GATHER);
  }

  /** Additions to one array commute. Any other pair of accesses must not meet across iterations. */
  private Separation separationFor(LoopAlgebra algebra) {
    Separation separation = new Separation(heap);
    for (Lane target : algebra.updated) {
      Lists.concat(algebra.read, algebra.cleared).forEach(lane -> separation.require(target, lane));
    }
    algebra.cleared.forEach(
        zeroed -> algebra.read.forEach(lane -> separation.require(zeroed, lane)));
    return separation;
  }

  /** The reciprocal of a very large or very small divisor may be out of range where no quotient is. */
  private List<Value> reciprocalTests(Set<Value> divisors) {
    return divisors.stream()
        .filter(divisor -> !divisor.isConstant()
            || Math.abs(Math.getExponent(divisor.number().doubleValue()))
                > LARGEST_MODERATE_EXPONENT)
        .map(divisor ->
            builder.value(Library.runtime("Kernels", "isModerate"), Scalar.BOOLEAN, divisor))
        .toList();
  }

  /** For a loop whose order does not matter. The JIT does best going up. */
  private Node upwards(Loop loop) {
    return loop.node()
        .withOp(Control.For.by(1))
        .withOperands(
            Lists.concat(List.of(loop.lowest(builder), loop.end(builder)), loop.initial()));
  }
}
