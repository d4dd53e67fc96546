package dev.fluxion.processor.launch;

import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How a kernel's function sees the elements of its tensors.
 *
 * @param type that of the arrays. The arithmetic is in doubles either way.
 * @param lastAxes for some inputs, the axis that is laid out last
 */
record Layout(Scalar type, Map<Value, Integer> lastAxes) {
  static final Layout DOUBLES = new Layout(Scalar.DOUBLE, Map.of());
  static final Layout FLOATS = new Layout(Scalar.FLOAT, Map.of());

  Type arrayType() {
    return new ArrayType(type);
  }

  /** The axes of an input, outermost first. */
  List<Integer> axesOf(Value input, int rank) {
    int last = lastAxes.getOrDefault(input, -1);
    return IntStream.range(0, rank)
        .boxed()
        .sorted(Comparator.comparing(axis -> axis == last))
        .toList();
  }

  Operand elementsOf(Value input, int position) {
    return lastAxes.containsKey(input)
        ? Operand.of(Operand.Kind.ELEMENTS, position, Maps.get(lastAxes, input))
        : Operand.of(Operand.Kind.ELEMENTS, position);
  }

  /**
   * Turns the inputs that lanes would otherwise read with a stride. That pays where the lanes will take the
   * loop, for its slow functions, and each element is read many times.
   *
   * @param lanes the variables that differ between lanes
   * @param looped the formula's indices that the kernel loops over
   */
  static Layout forLanes(Formula formula, List<Value> lanes, List<Value> looped) {
    if (!formula.body().anyNode(Node::isSlowFunction)) {
      return DOUBLES;
    }
    Map<Value, Integer> axes = new HashMap<>();
    Indexing indexing = new Indexing(formula);
    List<Indexing.Site> reads = Lists.filter(indexing.sites(), Indexing.Site::isRead);
    for (Indexing.Site read : reads) {
      Set<Value> used = new HashSet<>();
      read.indices().forEach(index -> used.addAll(indexing.formOf(index).atoms()));
      List<Loop> counted = Lists.filter(read.loops(), Loop::isCounted);
      boolean repeated = !used.containsAll(Lists.concat(looped, Lists.map(counted, Loop::index)));
      boolean oneRank = reads.stream()
          .filter(other -> other.tensor().equals(read.tensor()))
          .allMatch(other -> other.indices().size() == read.indices().size());
      for (int axis = 0; axis < read.indices().size() - 1; axis++) {
        if (repeated && oneRank && lanes.contains(read.indices().get(axis))) {
          axes.putIfAbsent(read.tensor(), axis);
        }
      }
    }
    return new Layout(Scalar.DOUBLE, axes);
  }
}
