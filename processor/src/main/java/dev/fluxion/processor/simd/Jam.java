package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/**
 * Unrolls short inner loops, so that the steps of several iterations share one pass over the lanes. A sum
 * then stays in a register between them, and a common factor is loaded once.
 */
final class Jam extends Rewriter {
  static final int FACTOR = 4;

  /** With more steps for each lane, the copies would not fit into one loop. */
  private static final int MOST_STEPS = 4;

  private final Variance variance;
  private final Places places;

  private Jam(Draft draft, Variance variance, Places places) {
    super(draft.builder());
    this.variance = variance;
    this.places = places;
  }

  static Draft run(Draft draft, Variance variance, Places places) {
    return draft.withBody(new Jam(draft, variance, places).rewrite(draft.body()));
  }

  @Override
  protected void rewrite(Node node) {
    if (variance.diverges(node) || node.is(StripRoutine.IN_ORDER)) {
      builder.append(node);
    } else if (node.op() instanceof Control.For && pays(new Loop(node))) {
      unroll(new Loop(node));
    } else {
      super.rewrite(node);
    }
  }

  private boolean pays(Loop loop) {
    List<Node> nodes = loop.body().nodes();
    List<Node> steps =
        Lists.filter(nodes, node -> !variance.isUniform(node) && !node.is(Memory.LOAD));
    return Math.abs(loop.step()) == 1
        && !steps.isEmpty()
        && steps.size() <= MOST_STEPS
        && nodes.stream().noneMatch(node -> node.isTape() || !node.regions().isEmpty())
        && steps.stream()
            .allMatch(node -> Kernels.isVectorisedByJit(node)
                || (node.op() instanceof Memory op && op.isUpdate()))
        && nodes.stream()
            .filter(node -> node.op() instanceof Memory)
            .noneMatch(node -> node.operands().stream()
                .limit(2)
                .anyMatch(value -> variance.varies(value) && !variance.isLane(value)));
  }

  private void unroll(Loop loop) {
    Value whole = builder.apply(Primitive.AND, builder.trips(loop), Value.integer(-FACTOR));
    Value middle = builder
        .apply(loop.step() > 0 ? Primitive.ADD : Primitive.SUBTRACT, loop.from(), whole)
        .suggestName("blocksEnd");
    Value index = loop.index().fresh();
    List<Value> carried = Lists.map(loop.carried(), Value::fresh);
    Region body = builder.region(() -> {
      List<Value> values = carried;
      for (int copy = 0; copy < FACTOR; copy++) {
        Value own = copy == 0 ? index : builder.add(index, Value.integer(copy * loop.step()));
        values = iteration(loop, own, values);
      }
      return values;
    });
    Node blocks = builder.loop(
        Control.For.by(FACTOR * loop.step()),
        Lists.concat(List.of(loop.from(), middle), loop.initial()),
        Lists.concat(List.of(index), carried),
        body);
    builder.append(
        loop.node().withOperands(Lists.concat(List.of(middle, loop.to()), blocks.results())));
  }

  private List<Value> iteration(Loop loop, Value index, List<Value> carried) {
    Cloner cloner = new Cloner(builder);
    cloner.replace(loop.index(), index);
    cloner.replace(loop.carried(), carried);
    List<Value> yields = cloner.splice(loop.body());
    loop.body().definitions().keySet().stream()
        .filter(value -> value.type().isArray())
        .forEach(array -> places.addPart(cloner.resolve(array), array));
    return yields;
  }
}
