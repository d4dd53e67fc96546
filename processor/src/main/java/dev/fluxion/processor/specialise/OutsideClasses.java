package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The classes of the objects from elsewhere that a value may refer to, where each has passed a test
 * of its class on the way. So a method's calls on {@code this} go to one class, and not to all that
 * such an object might have. The heap does not know this, as it has one location for them all.
 */
final class OutsideClasses {
  private final Heap heap;
  private final Map<Value, List<Value>> sources = new HashMap<>();
  private final Map<Value, ClassInfo> tested = new HashMap<>();

  OutsideClasses(Program program, Heap heap) {
    this.heap = heap;
    program.forEachCopy((from, to) -> {
      if (isFromElsewhere(from)) {
        Maps.add(sources, to, from);
      }
    });
    program.forEachNode(node -> {
      if (node.op() instanceof ObjectOp.Cast cast && isFromElsewhere(node.result())) {
        if (cast.admits() instanceof Filter.Exactly exactly) {
          tested.put(node.result(), exactly.of());
        } else {
          Maps.add(sources, node.result(), node.operand(0));
        }
      }
    });
  }

  private boolean isFromElsewhere(Value value) {
    BitSet locations = heap.pointsTo(value);
    return !locations.isEmpty() && locations.stream().anyMatch(heap::isMadeElsewhere);
  }

  /** Gives nothing if such an object may have any class. */
  Optional<List<ClassInfo>> of(Value value) {
    List<Value> origins =
        Lists.filter(Reach.along(List.of(value), sources), each -> !sources.containsKey(each));
    return tested.keySet().containsAll(origins)
        ? Optional.of(origins.stream()
            .map(origin -> Maps.get(tested, origin))
            .distinct()
            .sorted(Comparator.comparing(ClassInfo::name))
            .toList())
        : Optional.empty();
  }
}
