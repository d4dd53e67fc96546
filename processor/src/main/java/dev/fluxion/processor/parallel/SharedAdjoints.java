package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.List;

/**
 * Finds out what the workers of a backward sweep would race on.
 *
 * <p>An element that an iteration wrote belongs to it, and so does its adjoint. But any number of
 * iterations may have read one element, and all of them add to its adjoint. A shadow that the workers
 * only add to is given to each as a private copy.
 */
final class SharedAdjoints {
  private final Heap heap;
  private final BitSet added = new BitSet();
  private final BitSet otherwiseUsed = new BitSet();
  private final BitSet restored = new BitSet();
  private final Node loop;
  private boolean writesObjects;

  SharedAdjoints(Node loop, Program program, Heap heap) {
    this.loop = loop;
    this.heap = heap;
    Reach.nodesUnder(loop.regions(), program).forEach(this::note);
    added.andNot(otherwiseUsed);
  }

  private void note(Node node) {
    writesObjects |= (node.op() instanceof ObjectOp && node.op().writes())
        || node.op() instanceof ObjectOp.Resolve;
    if (node.op() instanceof Op.Restore || node.op() instanceof Steering.Take) {
      node.results().forEach(result -> restored.or(heap.reachable(result)));
    } else {
      for (int i = 0; i < node.operands().size(); i++) {
        Value operand = node.operand(i);
        if (onlyAddsTo(node, i)) {
          added.or(heap.reachable(operand));
        } else if (touchesNumbers(node, i)) {
          otherwiseUsed.or(heap.reachable(operand));
        }
      }
    }
  }

  /** To pass an array on, compare it or put it in a table leaves its elements alone. */
  private static boolean touchesNumbers(Node node, int position) {
    if (node.op() instanceof Control || node.op() instanceof Primitive) {
      return false;
    }
    boolean vector = node.operand(position).type().rank() == 1;
    if (node.op() instanceof Memory op) {
      return vector
          && op != Memory.LENGTH
          && op != Memory.LITERAL
          && (position == 0 || op == Memory.ARRAYCOPY);
    }
    return vector || node.op() instanceof Routine;
  }

  private static boolean onlyAddsTo(Node node, int position) {
    if (node.op() instanceof Routine routine) {
      return switch (routine) {
        case ADD,
            ADD_SCALED,
            AXPY,
            DOT_AXPY,
            GATHER,
            MULTIPLY_ADD,
            ADD_CONSTANT,
            ARRAYCOPY_ADJOINT -> routine.written().get(0) == position;
        default -> false;
      };
    }
    return node.op() instanceof Memory op && op.isUpdate() && position == 0;
  }

  /** The captured shadows that each worker needs a copy of. */
  List<Value> toCopy() {
    return Lists.filter(loop.captured(), value -> heap.reachable(value).intersects(added));
  }

  /** Whether those copies keep the workers apart. A shadow that comes off the tape is no copy. */
  boolean copiesSuffice() {
    return !writesObjects
        && toCopy().stream().allMatch(value -> value.type().isDifferentiable())
        && !restored.intersects(added)
        && toCopy().stream().noneMatch(value -> heap.reachable(value).intersects(otherwiseUsed));
  }
}
