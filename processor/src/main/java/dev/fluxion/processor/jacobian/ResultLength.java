package dev.fluxion.processor.jacobian;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the length of the array that a program returns, where that is a constant. */
final class ResultLength {
  private static final int UNKNOWN = -1;

  private ResultLength() {}

  /** The result may still be null. */
  static OptionalInt of(Program program) {
    Map<Value, List<Value>> sources = new HashMap<>();
    program.forEachCopy((from, to) -> Maps.add(sources, to, from));
    Map<Value, Node> definitions = program.definitions();
    List<Value> result = List.of(program.entry().body().yields().get(0));
    Set<Integer> lengths = new HashSet<>();
    for (Value array : Reach.along(result, sources)) {
      if (!array.isNull() && !sources.containsKey(array)) {
        lengths.add(lengthOf(definitions.get(array)));
      }
    }
    return lengths.size() == 1
        ? lengths.stream().mapToInt(n -> n).filter(n -> n >= 0).findAny()
        : OptionalInt.empty();
  }

  private static int lengthOf(@Nullable Node node) {
    if (node != null && node.is(Memory.LITERAL)) {
      return node.operands().size();
    }
    return node != null && node.is(Memory.NEW) && node.operand(0).isConstant()
        ? node.operand(0).number().intValue()
        : UNKNOWN;
  }
}
