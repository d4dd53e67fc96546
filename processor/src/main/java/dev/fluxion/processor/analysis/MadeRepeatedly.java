package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the references that may lead to what a loop or a recursion makes, of which a tape may keep any amount alive. */
public final class MadeRepeatedly {
  private MadeRepeatedly() {}

  /** Finds those that a program saves. */
  public static Set<Value> savedIn(Program program, CallGraph calls) {
    Set<Value> saved = new HashSet<>();
    List<Region> repeated = new ArrayList<>();
    program.forEachNode(node -> {
      if (node.op() instanceof Op.Save) {
        saved.addAll(Lists.filter(node.operands(), value -> value.type().isReference()));
      } else if (node.isLoop()) {
        repeated.addAll(node.regions());
      }
    });
    if (saved.isEmpty()) {
      return saved;
    }
    program.procedures().stream()
        .filter(p -> calls.isRecursive(p.id()))
        .forEach(p -> repeated.add(p.body()));
    List<Node> makers = Lists.filter(Reach.nodesUnder(repeated, program), MadeRepeatedly::makes);
    if (makers.isEmpty()) {
      return Set.of();
    }
    Heap heap = new Heap(program);
    BitSet made = new BitSet();
    makers.forEach(maker -> made.or(heap.pointsTo(maker.result())));
    program.entry().parameters().forEach(parameter -> made.andNot(heap.pointsTo(parameter)));
    BitSet fresh = Bits.filter(made, location -> !heap.isMadeElsewhere(location));
    saved.removeIf(value -> !heap.pointsTo(value).intersects(fresh));
    return saved;
  }

  private static boolean makes(Node node) {
    Op op = node.op();
    return !node.results().isEmpty()
        && node.result().type().isReference()
        && (op instanceof ObjectOp.New
            || op instanceof Foreign
            || op == Routine.ZEROS_LIKE
            || op == Routine.COPY_ROWS
            || op == Routine.SORT_ORDER
            || op == Routine.BLANK
            || (op instanceof Memory && op != Memory.LOAD));
  }
}
