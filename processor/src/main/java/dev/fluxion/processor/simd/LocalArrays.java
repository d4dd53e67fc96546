package dev.fluxion.processor.simd;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the arrays that an iteration makes, of the same size in all lanes, and uses only by element. Each
 * can be one array with the lanes as its last dimension. Any other is made once for each lane.
 */
final class LocalArrays {
  private final List<Value> made = new ArrayList<>();

  /** From an array to its rows and to the copies of its reference. */
  private final Map<Value, List<Value>> onward = new HashMap<>();

  private final Map<Value, List<Value>> back = new HashMap<>();
  private final Set<Value> escaping = new HashSet<>();
  private final Copies copies = new Copies();

  private LocalArrays() {}

  /** Gives every reference to them, and to their rows. */
  static Set<Value> find(List<Draft> drafts, Places places) {
    LocalArrays arrays = new LocalArrays();
    drafts.forEach(draft -> draft.body().forEachNode(arrays::note));
    Set<Value> local = Reach.along(arrays.made, arrays.onward);
    while (true) {
      Variance variance = new Variance(drafts, places, local);
      List<Value> misfits = Lists.filter(
          local,
          array -> variance.varies(array)
              || arrays.escaping.contains(array)
              || !local.containsAll(next(arrays.back, array)));
      if (misfits.isEmpty()) {
        return local;
      }
      local.removeAll(Reach.from(
          misfits, array -> Lists.concat(next(arrays.onward, array), next(arrays.back, array))));
    }
  }

  private static List<Value> next(Map<Value, List<Value>> edges, Value array) {
    return edges.getOrDefault(array, List.of());
  }

  private void note(Node node) {
    if (node.is(Memory.NEW)) {
      Type type = node.result().type();
      if (type.leaf() instanceof Scalar && type.rank() == node.operands().size()) {
        made.add(node.result());
      }
    } else if (node.is(Memory.LOAD)) {
      link(node.operand(0), node.result());
    } else if (Copies.areMadeBy(node)) {
      copies.forEachAt(node, this::link);
    } else if (!isByElement(node)) {
      escaping.addAll(node.operands());
    }
  }

  private static boolean isByElement(Node node) {
    if (node.op() instanceof Memory op) {
      return op == Memory.LENGTH
          || (op.isElementAccess() && node.lastOperand().type() instanceof Scalar);
    }
    return (node.is(Primitive.EQUAL) || node.is(Primitive.NOT_EQUAL))
        && node.operand(1).isNull();
  }

  private void link(Value source, Value copy) {
    if (copy.type().isArray()) {
      Maps.add(onward, source, copy);
      Maps.add(back, copy, source);
    }
  }
}
