package dev.fluxion.processor.tensor;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Which of a finished program's values may be tensors that the call has made, and where those may end up. */
final class Ownership {
  private final Heap heap;
  private final Map<Value, Value> roots = new HashMap<>();
  private final Set<Value> resolved = new HashSet<>();
  private final Set<Value> counted;
  private final BitSet stored = new BitSet();
  private final BitSet outliving;

  /** Takes the entry's parameters and results through which the caller may find tensors, which no shadow is. */
  Ownership(Program program, List<Value> visible) {
    heap = new Heap(program);
    List<Value> made = new ArrayList<>();
    Map<Value, List<Value>> copies = new HashMap<>();
    BitSet starts = (BitSet) heap.shared().clone();
    visible.forEach(value -> starts.or(heap.pointsTo(value)));
    program.forEachCopy((from, to) -> Maps.add(copies, from, to));
    program.forEachEmittedNode(node -> {
      if (makes(node)) {
        made.add(node.result());
      } else if (node.op() instanceof ObjectOp.Cast || node.op() instanceof ObjectOp.Resolve) {
        Value source = node.operand(node.op() instanceof ObjectOp.Cast ? 0 : 1);
        roots.put(node.result(), source);
        Maps.add(copies, source, node.result());
        if (node.op() instanceof ObjectOp.Resolve) {
          resolved.add(node.result());
        }
      } else if (node.is(Primitive.SELECT)) {
        node.operands().forEach(operand -> Maps.add(copies, operand, node.result()));
      } else if (node.is(Control.THROW)) {
        starts.or(heap.pointsTo(node.operand(0)));
      }
    });
    counted = Reach.from(made, value -> copies.getOrDefault(value, List.of()));
    outliving = heap.reachable(starts);
    IntStream.range(0, heap.size()).filter(heap::isMadeElsewhere).forEach(outliving::clear);
    IntStream.range(0, heap.size()).forEach(location -> stored.or(heap.contents(location)));
    stored.or(heap.shared());
  }

  static boolean makes(Node node) {
    return TensorClass.computes(node) || node.is(TensorOp.BLANK) || node.is(TensorOp.KEEP);
  }

  /** Whether a value may be such a tensor, reached through variables alone. */
  boolean isCounted(Value value) {
    return counted.contains(value);
  }

  /** The value that another is only a cast of, or else itself. */
  Value rootOf(Value value) {
    return roots.containsKey(value) ? rootOf(Maps.get(roots, value)) : value;
  }

  /** Whether a value may use its root's count. A shadow that is found by identity has a root that is null. */
  boolean isItsRoot(Value value) {
    return !resolved.contains(value)
        && (!roots.containsKey(value) || isItsRoot(Maps.get(roots, value)));
  }

  /** Whether code that is handed a tensor may leave it in memory, or give it back. */
  boolean mayBeKept(Value tensor, Node call) {
    BitSet sites = heap.pointsTo(tensor);
    return sites.intersects(stored)
        || call.results().stream().anyMatch(result -> heap.reachable(result).intersects(sites));
  }

  /** Whether a tensor of the call's may be in memory that the caller can reach afterwards. */
  boolean outlivesCall(Value tensor) {
    return heap.pointsTo(tensor).intersects(outliving);
  }
}
