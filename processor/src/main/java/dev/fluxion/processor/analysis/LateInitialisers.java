package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the static fields whose values may be computed during the call, by an initialiser or a callback that the
 * graph does not show, from a field to which the call has by then given a derivative.
 */
public final class LateInitialisers {
  private final Activity activity;
  private final Heap heap;
  private final Definitions definitions;

  /** The locations at which the call writes derivatives, by the name of the field that leads there. */
  private final Map<String, BitSet> written = new TreeMap<>();

  private LateInitialisers(Activity activity, Definitions definitions) {
    this.activity = activity;
    this.definitions = definitions;
    heap = activity.heap();
  }

  public static List<Problem> problems(Activity activity, Definitions definitions) {
    return new LateInitialisers(activity, definitions).find();
  }

  private List<Problem> find() {
    findWritten();
    if (written.isEmpty()) {
      return List.of();
    }
    Set<Object> influential = activity.influential();
    List<Problem> problems = new ArrayList<>();
    activity.program.forEachNode(node -> definitions
        .staticFieldOf(node.op())
        .filter(field -> influential.contains(node.result()))
        .flatMap(field -> written.keySet().stream()
            .filter(name -> isVariedAt(name, node) && field.lateInputs().get().contains(name))
            .findFirst())
        .ifPresent(name -> problems.add(new CallGraph(activity.program)
            .withChain(Message.LATE_INITIALISER.at(node.origin(), withoutPackage(name)), node))));
    return problems;
  }

  private static String withoutPackage(String name) {
    return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1).replace('$', '.');
  }

  private boolean isVariedAt(String name, Node node) {
    return Flows.elements(Maps.get(written, name)).stream()
        .anyMatch(place -> activity.varied.isMarkedAt(place, node));
  }

  private void findWritten() {
    Map<Value, List<Value>> sources = new HashMap<>();
    Map<Value, String> names = new HashMap<>();
    List<Node> writes = new ArrayList<>();
    activity.program.forEachNode(node -> {
      if (node.is(Memory.LOAD) || node.op() instanceof ObjectOp.Cast) {
        Maps.add(sources, node.result(), node.operand(0));
      } else if (node.op() instanceof ObjectOp.Get get) {
        names.put(node.result(), nameOf(get.field()));
      } else if (node.op() instanceof Foreign) {
        definitions
            .staticFieldOf(node.op())
            .ifPresent(field -> names.put(node.result(), field.name()));
      } else if (node.op().writes() && heap.writtenBy(node).stream().anyMatch(heap::isOutside)) {
        writes.add(node);
      }
    });
    activity.program.forEachCopy((from, to) -> Maps.add(sources, to, from));
    for (Node write : writes) {
      BitSet targets = heap.writtenBy(write);
      if (write.op() instanceof ObjectOp.Put put) {
        note(nameOf(put.field()), Bits.union(targets, heap.reachable(write.lastOperand())));
      }
      Reach.along(Lists.map(write.op().written(), write::operand), sources).stream()
          .filter(names::containsKey)
          .forEach(array -> note(Maps.get(names, array), targets));
    }
  }

  private void note(String name, BitSet locations) {
    BitSet varied =
        Bits.filter(locations, location -> activity.varied.isMarked(new Flows.Elements(location)));
    if (!varied.isEmpty()) {
      written.merge(name, varied, Bits::union);
    }
  }

  private static String nameOf(Field field) {
    return field.owner() + "." + field.name();
  }
}
