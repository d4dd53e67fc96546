package dev.fluxion.processor.launch;

import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.Unroll;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Copies a parallel loop for the cases that a short loop deep inside it runs twice or three times, as
 * one over the coordinates of a point does. Written out, that takes lanes a third of the passes over
 * memory, which matters where a slow function has them run anyway.
 */
public final class FewCoordinates extends Rewriter {
  private static final List<Integer> COUNTS = List.of(3, 2);
  private static final int LARGEST_NEST = 120;

  private FewCoordinates(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return Unroll.allShort(
        program.map(procedure -> new FewCoordinates(procedure).rewrite(procedure)));
  }

  @Override
  protected void rewrite(Node node) {
    Set<Value> counts = node.isLoop() && new Loop(node).isParallel() ? countsIn(node) : Set.of();
    if (counts.size() == 1) {
      replace(node.results(), versions(node, counts.iterator().next(), COUNTS));
    } else {
      super.rewrite(node);
    }
  }

  /** The bounds of the cheap innermost loops that stand in other loops of a nest. */
  private static Set<Value> countsIn(Node nest) {
    Set<Value> counts = new HashSet<>();
    Region body = new Loop(nest).body();
    if (body.size() <= LARGEST_NEST) {
      body.forEachNode(middle -> {
        if (middle.isLoop() && middle.anyNode(Node::isSlowFunction)) {
          new Loop(middle)
              .body().nodes().stream()
                  .filter(FewCoordinates::isCheapLoop)
                  .forEach(inner -> counts.add(new Loop(inner).to()));
        }
      });
    }
    counts.retainAll(nest.captured());
    return counts;
  }

  private static boolean isCheapLoop(Node node) {
    return node.is(Control.For.by(1))
        && node.operand(0).is(0)
        && !node.region(0).anyNode(inner -> inner.isLoop() || inner.isSlowFunction());
  }

  private List<Value> versions(Node nest, Value count, List<Integer> cases) {
    Region whole = new Region(List.of(nest), nest.results());
    Cloner copy = new Cloner(builder);
    if (cases.isEmpty()) {
      return copy.splice(whole);
    }
    copy.replace(count, Value.integer(cases.get(0)));
    return builder
        .branch(
            builder.compare(Primitive.EQUAL, count, Value.integer(cases.get(0))),
            copy.rewrite(whole),
            builder.region(() -> versions(nest, count, Lists.from(cases, 1))),
            Lists.map(nest.results(), Value::fresh))
        .results();
  }
}
