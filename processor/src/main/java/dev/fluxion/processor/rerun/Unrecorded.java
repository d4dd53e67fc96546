package dev.fluxion.processor.rerun;

import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Steering;

/** A copy that computes values and moves shadows, and has no tangents and so no tape. */
class Unrecorded extends Replica {
  private final String suffix;
  private final String relation;
  private final boolean settles;

  /**
   * Takes what to call the copies of functions.
   *
   * @param settles whether fixed points still run their iterations at the solution
   */
  Unrecorded(Draft draft, String suffix, String relation, boolean settles) {
    super(draft, false);
    this.suffix = suffix;
    this.relation = relation;
    this.settles = settles;
  }

  @Override
  void visit(Node node, Copy copy) {
    if (settles || !servesFixedPoint(node)) {
      copy.repeat(node);
    } else if (node.isLoop()) {
      copy.replace(node.results(), copy.resolve(new Loop(node).initial()));
    } else {
      copy.omit(node);
    }
  }

  static boolean servesFixedPoint(Node node) {
    return (node.op() instanceof Steering.Cue cue && !cue.inner())
        || (node.op() instanceof Steering.Open && !node.is(Steering.Open.INNER))
        || new Loop(node).is(Rerun.Stage.SETTLE);
  }

  @Override
  final Procedure.Id rename(Procedure.Id id) {
    return id.unrecorded(suffix, relation);
  }

  @Override
  final Rerun markOf(Loop loop) {
    return Rerun.NONE;
  }
}
