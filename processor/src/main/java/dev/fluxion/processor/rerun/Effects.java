package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Bits;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** What nodes do to memory, leaving out what the linear ones do to derivatives. */
final class Effects {
  private static final BitSet NONE = new BitSet(0);

  private Effects() {}

  static BitSet readBy(Node node, Heap heap) {
    if (node.role() == Role.LINEAR) {
      return NONE;
    } else if (Heap.isLoad(node)) {
      return heap.accessedBy(node);
    } else if (node.op() instanceof Foreign) {
      return heap.reachOf(node).read();
    } else if (node.op() instanceof Steering.Cue cue && cue.inner()) {
      return heap.reachable(node.lastOperand());
    } else if (readsFirstOperand(node)) {
      return heap.pointsTo(node.operand(0));
    } else if (node.op() instanceof Routine
        && !node.operands().isEmpty()
        && node.operand(0).type().rank() > 1) {
      // The other routines look only at the rows of an array.
      return Bits.filter(
          heap.reachable(node.operand(0)), location -> heap.typeOf(location).rank() > 1);
    }
    return NONE;
  }

  private static boolean readsFirstOperand(Node node) {
    return node.is(Routine.SORT_ORDER)
        || (node.op() instanceof Memory op
            && (op.isCopy() || op.isUpdate() || op == Memory.ARRAYCOPY || op == Memory.SORT));
  }

  /** An iterator's place does not count: see {@link Iterators}. */
  static BitSet writtenBy(Node node, Heap heap) {
    return node.role() == Role.LINEAR || node.is(Conduct.Trait.ITERATES)
        ? NONE
        : heap.writtenBy(node);
  }

  /** The references through which a node writes. */
  static List<Value> targetsOf(Node node) {
    if (node.op() instanceof ObjectOp.Access access) {
      return access.field().isStatic() ? List.of() : List.of(node.operand(0));
    }
    return node.op() instanceof Foreign
        ? Lists.filter(node.operands(), operand -> operand.type().isReference())
        : Lists.map(node.op().written(), node::operand);
  }

  /** The static field that a node reads or writes. */
  static Optional<Field> staticOf(Node node) {
    return node.op() instanceof ObjectOp.Access access && access.field().isStatic()
        ? Optional.of(access.field())
        : Optional.empty();
  }
}
