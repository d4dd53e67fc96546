package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes out the loops of a few iterations over tiny arrays that the program makes, such as the
 * components of a vector in space. The indices become constants, so the arrays can become variables.
 * It assumes that {@link CountLoops} has run, and leaves the new indices for {@link Fold}.
 */
public final class Unroll extends Rewriter {
  private static final int MOST_ITERATIONS = 4;
  private static final int MOST_NODES = 256;

  private final Set<Value> tiny = new HashSet<>();

  private final boolean all;

  private Unroll(Procedure procedure, boolean all) {
    super(procedure);
    this.all = all;
  }

  public static Program run(Program program) {
    return program.map(procedure -> new Unroll(procedure, false).rewrite(procedure));
  }

  /** Writes out such loops whatever they work on. */
  public static Program allShort(Program program) {
    return program.map(procedure -> new Unroll(procedure, true).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    if (LocalObjects.makesTinyArray(node) && node.result().type().element().isFloating()) {
      tiny.add(node.result());
    }
    Loop loop = new Loop(node);
    if (!isWorthUnrolling(loop)) {
      builder.append(node);
      return;
    }
    List<Value> carried = loop.initial();
    for (int i = 0; i < iterations(loop); i++) {
      Cloner cloner = new Cloner(builder);
      cloner.replace(loop.index(), Value.integer(loop.from().number().intValue() + i));
      cloner.replace(loop.carried(), carried);
      carried = cloner.splice(loop.body());
    }
    replace(node.results(), carried);
  }

  private boolean isWorthUnrolling(Loop loop) {
    return loop.node().is(Control.For.by(1))
        && loop.from().isConstant()
        && loop.to().isConstant()
        && iterations(loop) <= MOST_ITERATIONS
        && iterations(loop) * loop.body().size() <= MOST_NODES
        && !loop.body().anyNode(inner -> inner.isLoop() || inner.op() instanceof Control.Invocation)
        && (all || loop.body().anyNode(this::hasVariableIndex));
  }

  private boolean hasVariableIndex(Node node) {
    return node.op() instanceof Memory op
        && op.isElementAccess()
        && tiny.contains(node.operand(0))
        && !node.operand(1).isConstant();
  }

  private static long iterations(Loop loop) {
    return loop.to().number().longValue() - loop.from().number().longValue();
  }
}
