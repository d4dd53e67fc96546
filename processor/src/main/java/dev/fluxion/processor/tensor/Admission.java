package dev.fluxion.processor.tensor;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks that what is left of a lambda, once its {@link Invariants} are gone, may be a {@link Formula}. */
final class Admission {
  private Admission() {}

  /** Throws {@link StaysOpen} with the most telling reason. */
  static void check(Region body, Set<Value> invariant) {
    List<Node> nodes = body.allNodes();
    Lists.filter(nodes, node -> node.op() instanceof Foreign && !isDoomed(node, body))
        .forEach(Admission::checkOperation);
    if (body.anyNode(node -> node.is(Control.THROW))) {
      throw new StaysOpen("it may throw an exception of its own");
    }
    nodes.forEach(Admission::checkOperation);
    nodes.forEach(node -> checkReferences(node, invariant));
  }

  /** Whether a node only leads to a throw, as the making of an exception does. */
  private static boolean isDoomed(Node node, Region body) {
    return body.anyNode(outer ->
        outer.regions().stream().anyMatch(arm -> arm.alwaysThrows() && arm.anyNode(node::equals)));
  }

  private static void checkOperation(Node node) {
    Op op = node.op();
    if (op instanceof Foreign foreign) {
      throw at(node, "it uses " + foreign.description() + ", which only a JVM can run");
    } else if (op instanceof ObjectOp.Put) {
      throw at(node, "it writes a field");
    } else if (op instanceof ObjectOp) {
      throw at(node, "it uses an object that differs between elements");
    } else if (TensorClass.isOperation(node)
        && !(op instanceof TensorOp query && query.isQuery())) {
      throw at(node, "it makes a tensor");
    } else if (!(op instanceof Primitive
        || op instanceof Library
        || op instanceof Memory
        || op instanceof TensorOp
        || node.is(Control.IF)
        || node.isLoop())) {
      throw at(node, "it has a try or a lock");
    }
  }

  /** The host's tensors and arrays are only read, and all other references are arrays of its own. */
  private static void checkReferences(Node node, Set<Value> invariant) {
    boolean reads = node.op() instanceof TensorOp
        || (node.is(Memory.LOAD) && !node.result().type().isReference());
    List<Value> others = new ArrayList<>(
        Lists.from(node.operands(), reads && invariant.contains(node.operand(0)) ? 1 : 0));
    node.regions().forEach(region -> others.addAll(region.yields()));
    for (Value value : Lists.filter(others, value -> value.type().isReference())) {
      if (invariant.contains(value) && node.op().writes()) {
        throw at(node, "it writes or copies an array that all elements share");
      } else if (invariant.contains(value) || !(value.type().leaf() instanceof Scalar)) {
        throw at(node, "it chooses a row, an array or a tensor by its indices");
      }
    }
  }

  private static StaysOpen at(Node node, String reason) {
    return new StaysOpen(reason + ", at " + node.origin().line());
  }
}
