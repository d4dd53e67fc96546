package dev.fluxion.processor.formula;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.Hoist;
import dev.fluxion.processor.simplify.Simplify;
import java.util.List;
import java.util.Map;

/**
 * Brings a formula into the form that its analyses expect. Each
 * loop of invariant length counts from zero by one, so that a window's start is part of its indices.
 */
public final class NormalForm extends Rewriter {
  private final Indexing indexing;
  private final Map<Value, Node> definitions;

  private NormalForm(Formula formula) {
    super(new Builder(formula.origin(), Role.DERIVED));
    indexing = new Indexing(formula);
    definitions = formula.body().definitions();
  }

  public static Formula of(Formula formula) {
    Formula direct = simplified(formula);
    return simplified(direct.with(direct.inputs(), new NormalForm(direct).rewrite(direct.body())));
  }

  static Formula simplified(Formula formula) {
    return formula.map(Simplify::run);
  }

  @Override
  protected void rewrite(Node node) {
    Loop loop = new Loop(node);
    if (onlyGuardsLoop(node)) {
      replace(node.results(), splice(node.region(0)));
    } else if (node.is(Control.IF) && node.results().size() == 1) {
      connect(withRewrittenRegions(node));
    } else if (node.op() instanceof Control.For) {
      count(loop);
    } else {
      super.rewrite(node);
    }
  }

  /** Whether a branch skips nothing but an empty loop, and arithmetic that was hoisted out of it. */
  private boolean onlyGuardsLoop(Node node) {
    return Hoist.loopGuardedBy(node, definitions)
        .filter(loop -> loop.step() > 0
            && node.region(0).nodes().stream().allMatch(n -> n.isPure() || n.equals(loop.node()))
            && node.region(0).yields().equals(loop.node().results())
            && node.region(1).equals(new Region(List.of(), loop.initial())))
        .isPresent();
  }

  /** Makes a {@code &&} or {@code ||} an operator if its right side can do no harm. */
  private void connect(Node branch) {
    for (int arm = 0; arm < 2; arm++) {
      Region right = branch.region(arm);
      Region shortCut = new Region(List.of(), List.of(arm == 0 ? Value.FALSE : Value.TRUE));
      if (branch.region(1 - arm).equals(shortCut)
          && right.nodes().stream().allMatch(n -> n.isPure() && !n.isSlowFunction())) {
        right.nodes().forEach(builder::append);
        builder.node(
            arm == 0 ? Primitive.AND : Primitive.OR,
            List.of(branch.operand(0), right.yields().get(0)),
            branch.results());
        return;
      }
    }
    builder.append(branch);
  }

  private void count(Loop loop) {
    Polynomial distance = indexing.formOf(loop.to()).minus(indexing.formOf(loop.from()));
    if ((loop.from().is(0) && loop.step() == 1)
        || !distance.atoms().stream().allMatch(indexing::isInvariant)) {
      super.rewrite(loop.node());
      return;
    }
    Value step = Value.integer(loop.step());
    Value trips = indexing.isInvariant(loop.from()) && indexing.isInvariant(loop.to())
        ? builder.trips(loop)
        : builder.value(
            Library.TRIPS,
            Scalar.INT,
            Value.integer(0),
            distance.emit(builder, Scalar.INT, atom -> indexing.repeat(builder, atom)),
            step);
    Value done = loop.index().fresh(loop.index().name() + "Step");
    Region body = builder.region(() -> {
      builder.node(
          Primitive.ADD, List.of(loop.from(), builder.multiply(done, step)), List.of(loop.index()));
      return splice(loop.body());
    });
    builder.append(loop.withBody(body)
        .withOp(Control.For.by(1))
        .withOperands(Lists.concat(List.of(Value.integer(0), trips), loop.initial()))
        .withParameters(Lists.concat(List.of(done), loop.carried())));
  }
}
