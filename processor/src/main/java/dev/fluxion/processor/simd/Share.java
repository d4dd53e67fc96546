package dev.fluxion.processor.simd;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.tape.TapeUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The loop that runs one worker's share of a parallel loop, in one sweep.
 *
 * @param cost the operations in an iteration, as estimated at run time, or else zero
 */
record Share(Loop loop, Procedure home, Value cost) {
  private static final Library COUNT_WORKERS = Library.runtime("Workers", "count");

  /**
   * Finds a program's shares. One that leaves entries on the tape is in a group with those that take
   * them off, since lanes change their layout.
   */
  static List<List<Share>> groupsIn(Program program) {
    Map<Object, List<Share>> groups = new LinkedHashMap<>();
    for (Procedure procedure : program.emitted()) {
      for (Share share : in(procedure)) {
        TapeUse use = share.tapeUse(program);
        Maps.add(groups, use.isBalanced() ? share : use.unmatched(), share);
      }
    }
    groups.values().forEach(group -> group.sort(Comparator.comparing(s -> s.retraces(program))));
    return List.copyOf(groups.values());
  }

  /** A share keeps the origin of the user's loop, which tells it from what was hoisted out of it. */
  private static List<Share> in(Procedure procedure) {
    List<Share> shares = new ArrayList<>();
    Map<Origin, Value> costs = new HashMap<>();
    procedure.body().forEachNode(node -> {
      if (node.is(COUNT_WORKERS)) {
        costs.put(node.origin(), node.lastOperand());
      } else if (new Loop(node).team() != null) {
        Value none = Value.zero(Scalar.LONG);
        Value cost = new Loop(node).step() > 0 ? costs.getOrDefault(node.origin(), none) : none;
        outermostLoops(node)
            .filter(loop -> loop.op() instanceof Control.For && loop.origin().equals(node.origin()))
            .forEach(loop -> shares.add(new Share(new Loop(loop), procedure, cost)));
      }
    });
    return shares;
  }

  private static Stream<Node> outermostLoops(Node around) {
    return around.regions().stream()
        .flatMap(region -> region.nodes().stream())
        .flatMap(node -> node.isLoop() ? Stream.of(node) : outermostLoops(node));
  }

  Origin origin() {
    return loop.node().origin();
  }

  TapeUse tapeUse(Program program) {
    return TapeUse.of(Reach.nodesUnder(loop.node().regions(), program));
  }

  /** Whether it takes entries off the tape that another share left there. */
  boolean retraces(Program program) {
    return !tapeUse(program).taken().isEmpty();
  }
}
