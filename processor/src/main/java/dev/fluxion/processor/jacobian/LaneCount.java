package dev.fluxion.processor.jacobian;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Decides how many directions one pass of a program can carry. */
final class LaneCount {
  private static final int MOST_LANES = 4;

  /** Bounds the code that lanes add, and so the time that it takes to build. */
  private static final int MOST_ADDED_NODES = 3000;

  /** Leaves room for what transposition adds, below the 255 slots of a method's parameters. */
  private static final int MOST_PARAMETERS = 110;

  private LaneCount() {}

  static int of(Linearised linear) {
    List<Node> repeated = new ArrayList<>();
    List<Collection<Value>> signatures = new ArrayList<>();
    Program program = linear.program();
    signatures.add(program.entry().parameters());
    program.forEachEmittedNode(node -> {
      if (node.op() instanceof Control.Call) {
        signatures.add(Lists.concat(program.callee(node).parameters(), node.results()));
      } else if (new Loop(node).team() != null) {
        signatures.add(node.captured());
      } else if (Lanes.touchesDerivatives(node, linear)) {
        repeated.add(node);
      }
    });
    if (!repeated.stream().allMatch(LaneCount::mayRepeat)) {
      return 1;
    }
    int width = Math.min(MOST_LANES, 1 + MOST_ADDED_NODES / Math.max(1, repeated.size()));
    for (Collection<Value> signature : signatures) {
      int derivatives = Lists.filter(signature, linear.derivatives()::contains).size();
      if (derivatives > 0) {
        width = Math.min(width, 1 + Math.max(0, MOST_PARAMETERS - signature.size()) / derivatives);
      }
    }
    return width;
  }

  /** The tape keeps one shadow for an identity, so lanes would share it. */
  private static boolean mayRepeat(Node node) {
    return !(node.op() instanceof ObjectOp.Resolve
        || (node.op() instanceof Routine routine && routine.needsTape())
        || node.op() instanceof Foreign
        || node.op() instanceof Control.Fork
        || node.isTape());
  }
}
