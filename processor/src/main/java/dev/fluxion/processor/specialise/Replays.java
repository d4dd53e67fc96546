package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Checks the records' constructors that generated code runs twice. Only the real one can make a
 * record, so a copy runs first for the derivatives, and that copy must leave no trace.
 */
final class Replays {
  private static final List<Conduct.Trait> EFFECTS =
      List.of(Conduct.Trait.LOGS, Conduct.Trait.DRAWS, Conduct.Trait.CLOBBERS);

  private Replays() {}

  static List<Problem> problems(Program program, CallGraph calls) {
    List<Procedure> replays = Lists.filter(
        program.procedures(), p -> !p.passive() && p.id().kind() == Procedure.Kind.REPLAY);
    if (replays.isEmpty()) {
      return List.of();
    }
    Heap heap = new Heap(program);
    List<Problem> problems = new ArrayList<>();
    for (Procedure replay : replays) {
      BitSet older = (BitSet) heap.shared().clone();
      replay.parameters().forEach(parameter -> older.or(heap.reachable(parameter)));
      Set<Node> nodes = Reach.nodesUnder(List.of(replay.body()), program);
      nodes.stream()
          .filter(Replays::isFresh)
          .forEach(node -> older.andNot(heap.pointsTo(node.result())));
      nodes.stream()
          .filter(node -> !heap.isDoomed(node))
          .filter(node -> EFFECTS.stream().anyMatch(node::is)
              || heap.writtenBy(node).intersects(older)
              || fillsCollection(node, heap))
          .findFirst()
          .ifPresent(
              node -> problems.add(calls.withChain(Message.RECORD_EFFECT.at(node.origin()), node)));
    }
    return problems;
  }

  private static boolean isFresh(Node node) {
    return node.op() instanceof Memory op
        && (op == Memory.NEW || op == Memory.LITERAL || op.isCopy());
  }

  /** The real record's collection would hold other objects than the copy's, which have no shadows. */
  private static boolean fillsCollection(Node node, Heap heap) {
    return node.op() instanceof Foreign foreign
        && node.is(Conduct.Trait.MUTATES)
        && foreign.conduct().held().stream()
            .anyMatch(i -> !heap.pointsTo(node.operand(i)).isEmpty());
  }
}
