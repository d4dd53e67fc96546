package dev.fluxion.processor.rerun;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The iterators that an iteration makes and only steps through, as a for-each loop does. To the heap, an
 * iterator is a part of its collection, so these are told apart by their values.
 */
final class Iterators {
  /** For the node that makes one and each that steps it, all of these. */
  private final Map<Node, List<Node>> groups = new HashMap<>();

  Iterators(LoopBody body) {
    Map<Node, List<Node>> users = new HashMap<>();
    Set<Node> escaped = new HashSet<>();
    for (Node node : Lists.concat(body.parts(), body.structures)) {
      body.program.forEachCopyAt(node, (from, to) -> makerOf(from, body).ifPresent(escaped::add));
      for (Value operand :
          node.op() instanceof ObjectOp.Cast ? List.<Value>of() : node.operands()) {
        makerOf(operand, body).ifPresent(maker -> {
          if (node.is(Conduct.Trait.ITERATES)) {
            Maps.add(users, maker, node);
          } else if (!node.is(ObjectOp.REQUIRE_NON_NULL)) {
            escaped.add(maker);
          }
        });
      }
    }
    body.loop.body().yields().forEach(value -> makerOf(value, body).ifPresent(escaped::add));
    users.keySet().removeAll(escaped);
    users.forEach((maker, steps) -> {
      List<Node> group = Lists.concat(List.of(maker), steps);
      group.forEach(member -> groups.put(member, group));
    });
  }

  private static Optional<Node> makerOf(Value value, LoopBody body) {
    return body.definitionOf(value)
        .flatMap(node -> node.op() instanceof ObjectOp.Cast
            ? makerOf(node.operand(0), body)
            : Optional.of(node).filter(Iterators::makesIterator));
  }

  private static boolean makesIterator(Node node) {
    return node.is(Conduct.Trait.PREDICTABLE)
        && ((Foreign) node.op()).description().endsWith("iterator");
  }

  /** The nodes that run again if a node does, and only then. */
  List<Node> companionsOf(Node node) {
    return groups.getOrDefault(node, List.of());
  }

  /** Whether a node steps an iterator that is none of these. */
  boolean stepsAnother(Node node) {
    return node.is(Conduct.Trait.ITERATES) && !groups.containsKey(node);
  }
}
