package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values that may be the least or the greatest {@code int}, because the program names that number and
 * passes it on. A loop with such a bound stays uncounted, which is slower but cannot fail.
 */
final class Extremes {
  private final Set<Value> least;
  private final Set<Value> greatest;

  Extremes(Program program) {
    Map<Value, List<Value>> copies = new HashMap<>();
    program.forEachCopy((from, to) -> {
      if (to.type() == Scalar.INT) {
        Maps.add(copies, from, to);
      }
    });
    program.forEachNode(node -> {
      if (choosesAnOperand(node) && node.result().type() == Scalar.INT) {
        node.operands().forEach(operand -> Maps.add(copies, operand, node.result()));
      }
    });
    least = Reach.along(List.of(Value.integer(Integer.MIN_VALUE)), copies);
    greatest = Reach.along(List.of(Value.integer(Integer.MAX_VALUE)), copies);
  }

  private static boolean choosesAnOperand(Node node) {
    return node.is(Primitive.SELECT)
        || (node.op() instanceof Library library
            && (library.name().equals("min") || library.name().equals("max")));
  }

  /** Whether the program names a number that would leave a bound without some room. */
  boolean mayLack(Counting.Room room) {
    Value bound = room.bound();
    if (bound.isConstant()) {
      long sum = bound.number().longValue() + room.distance();
      return sum != (int) sum;
    }
    return (room.distance() < 0 ? least : greatest).contains(bound);
  }
}
