package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Turns each loop that steps an {@code int} towards a fixed bound into a {@link Control.For}. */
public final class CountLoops extends Rewriter {

  private final Extremes extremes;

  private CountLoops(Procedure procedure, Extremes extremes) {
    super(procedure);
    this.extremes = extremes;
  }

  public static Program run(Program program) {
    Extremes extremes = new Extremes(program);
    return program.map(procedure -> new CountLoops(procedure, extremes).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    if (!(node.op() instanceof Control.While) || !count(new Loop(node))) {
      builder.append(node);
    }
  }

  private boolean count(Loop loop) {
    List<Node> test = loop.test().nodes();
    Map<Value, Node> definitions = loop.test().definitions();
    Node last = definitions.get(loop.test().yields().get(0));
    if (loop.is(Rerun.Stage.FIXED_POINT)
        || last == null
        || !(last.op() instanceof Primitive comparison && comparison.isOrdering())
        || last.operand(0).type() != Scalar.INT
        || !test.stream().allMatch(Node::isPure)) {
      return false;
    }
    Predicate<Value> varies =
        value -> definitions.containsKey(value) || loop.carried().contains(value);
    boolean counterFirst = varies.test(last.operand(0));
    Value limit = last.operand(counterFirst ? 1 : 0);
    LinearForm tested = LinearForm.within(last.operand(counterFirst ? 0 : 1), definitions);
    Value counter = tested.onlyAtom().orElse(null);
    Induction induction = Induction.of(loop).get(counter);
    if (counter == null
        || induction == null
        || !induction.step().isConstant()
        || varies.test(limit)) {
      return false;
    }
    Primitive relation = counterFirst ? comparison : comparison.mirrored();
    int step = induction.step().number().intValue() * (induction.ascending() ? 1 : -1);
    boolean upwards = relation == Primitive.LESS || relation == Primitive.LESS_EQUAL;
    if (Integer.signum(step) != (upwards ? 1 : -1)
        || extremes.bound(upwards, induction.initial(), limit)) {
      return false;
    }
    boolean inclusive = relation == Primitive.LESS_EQUAL || relation == Primitive.GREATER_EQUAL;
    Value to = builder.add(
        limit, Value.integer((inclusive ? Integer.signum(step) : 0) - tested.constant()));

    int position = loop.carried().indexOf(counter);
    Loop rest = new Loop(loop.keeping(i -> i != position));
    Node counted = new Node(
        new Control.For(step, loop.isParallel(), null, loop.rerun()),
        Lists.concat(List.of(induction.initial(), to), rest.initial()),
        rest.node().results(),
        Lists.concat(List.of(counter), rest.carried()),
        List.of(rest.body()),
        loop.node().role(),
        loop.node().origin());
    builder.append(counted);
    replace(
        loop.node().results().get(position),
        induction.after(builder, builder.trips(new Loop(counted))));
    return true;
  }
}
