package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rerun;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A loop that has a mark, and the function that it stands in. */
record Marked(Loop loop, Procedure home) {
  /** Those of one stage that are inside no other. Where recursion leaves none, the first. */
  static List<Marked> outermost(Program program, Rerun.Stage stage) {
    List<Marked> all = new ArrayList<>();
    for (Procedure procedure : program.emitted()) {
      procedure.body().forEachNode(node -> {
        if (new Loop(node).is(stage)) {
          all.add(new Marked(new Loop(node), procedure));
        }
      });
    }
    Set<Node> inner = Reach.nodesUnder(Lists.map(all, marked -> marked.loop().body()), program);
    List<Marked> outer =
        Lists.filter(all, marked -> !inner.contains(marked.loop().node()));
    return outer.isEmpty() && !all.isEmpty() ? all.subList(0, 1) : outer;
  }

  /** Whether an iteration may run a node that passes the test. */
  boolean runs(Program program, Predicate<Node> test) {
    return Reach.nodesUnder(List.of(loop.body()), program).stream().anyMatch(test);
  }

  boolean isRecursive(Program program) {
    return runs(program, loop.node()::equals);
  }

  /** Whether another loop comes from the same source. */
  boolean recursAs(Loop other) {
    return other.rerun().equals(loop.rerun())
        && other.node().origin().equals(loop.node().origin());
  }
}
