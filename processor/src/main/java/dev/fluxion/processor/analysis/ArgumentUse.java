package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a method does with each of its arguments, which decides what generated code must check.
 *
 * @param required whether null is refused: the method goes into it and never asks if it is null
 * @param written whether the method may write it or one of its rows
 * @param exclusive see {@link Program#exclusive}
 */
public record ArgumentUse(boolean required, boolean written, boolean exclusive) {

  /** Takes a program in which every array of numbers that is passed in counts as exclusive. */
  public static List<ArgumentUse> of(Program program, Activity activity) {
    Heap heap = activity.heap();
    BitSet written = new Writes(program, heap).of(program.entry());
    Map<Value, List<Value>> copies = new HashMap<>();
    program.forEachCopy((from, to) -> Maps.add(copies, from, to));
    Set<Value> entered = new HashSet<>();
    Set<Value> passedOn = new HashSet<>();
    program.forEachNode(node -> classifyOperands(node, entered, passedOn));
    return Lists.map(program.entry().parameters(), parameter -> {
      Set<Value> aliases = Reach.from(List.of(parameter), v -> copies.getOrDefault(v, List.of()));
      return new ArgumentUse(
          !Collections.disjoint(entered, aliases) && Collections.disjoint(passedOn, aliases),
          heap.reachable(parameter).intersects(written),
          program.exclusive().contains(parameter) && (activity.mayHoldVaried(parameter) || activity.variesOutsideArrays()));
    });
  }

  private static void classifyOperands(Node node, Set<Value> entered, Set<Value> passedOn) {
    if (node.op() instanceof Control) {
      return;
    }
    for (int i = 0; i < node.operands().size(); i++) {
      boolean enters = node.op() instanceof Foreign foreign
          ? i == 0 && foreign.code().dereferencesFirstOperand()
          : node.op() instanceof ObjectOp.Access access
              ? i == 0 && !access.field().isStatic()
              : node.op() instanceof Memory op
              && op != Memory.LITERAL
              && (i == 0 || op == Memory.ARRAYCOPY);
      if (!(node.operand(i).type() instanceof Scalar)) {
        (enters ? entered : passedOn).add(node.operand(i));
      }
    }
  }

  
}
