package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Decides whether an array is mere scratch space for a loop: each iteration overwrites it before
 * reading it, so that no derivative passes through it from one iteration to the next.
 */
final class Scratch {
  private final Program program;
  private final Heap heap;
  private final BitSet location;
  private final Value length;
  private final Map<Value, Node> definitions;
  private final Map<Value, Value> arguments = new HashMap<>();
  private final Set<Procedure.Id> entered = new HashSet<>();

  /** What is certain to have been overwritten so far. */
  private static final class Overwritten {
    final Set<Value> indices = new HashSet<>();
    boolean all;

    Overwritten copy() {
      Overwritten copy = new Overwritten();
      copy.indices.addAll(indices);
      copy.all = all;
      return copy;
    }
  }

  /** Takes the allocation of the array's shadow. */
  Scratch(Node allocation, Program program, Heap heap, Map<Value, Node> definitions) {
    this.program = program;
    this.heap = heap;
    this.definitions = definitions;
    location = heap.pointsTo(allocation.result());
    length = allocation.operand(0);
  }

  /** Whether an iteration reads nothing but what it has written itself. */
  boolean isWrittenFirstIn(Loop loop) {
    return follow(loop.body(), new Overwritten());
  }

  boolean isTouchedBy(Node node) {
    return node.role() == Role.LINEAR
        && node.operands().stream().anyMatch(v -> heap.pointsTo(v).intersects(location));
  }

  private boolean follow(Region region, Overwritten known) {
    return region.nodes().stream().allMatch(node -> known.all || follow(node, known));
  }

  private boolean follow(Node node, Overwritten known) {
    if (node.op() instanceof Control.Call) {
      return followCall(node, known);
    } else if (!node.regions().isEmpty()) {
      boolean safe = node.regions().stream().allMatch(region -> follow(region, known.copy()));
      known.all |= fillsAll(node);
      return safe;
    } else if (!isTouchedBy(node)) {
      return true;
    } else if (node.is(Memory.STORE) || node.is(Memory.FILL)) {
      if (writesOnlyHere(node) && node.is(Memory.STORE)) {
        known.indices.add(node.operand(1));
      }
      known.all |=
          writesOnlyHere(node) && node.is(Memory.FILL) && node.operands().size() == 2;
      return true;
    }
    return node.op() instanceof Memory op
        && op.isElementAccess()
        && known.indices.contains(node.operand(1));
  }

  private boolean followCall(Node call, Overwritten known) {
    Procedure callee = program.callee(call);
    if (callee.passive()
        || call.operands().stream().noneMatch(v -> heap.reachable(v).intersects(location))) {
      return true;
    }
    Lists.forEachPair(
        callee.parameters(), call.operands(), (p, argument) -> arguments.put(p, resolve(argument)));
    return entered.add(callee.id()) && follow(callee.body(), known);
  }

  /** Whether a node is a loop that stores to every index, perhaps under a test that there is one. */
  private boolean fillsAll(Node node) {
    if (node.is(Control.IF)) {
      Node test = definitions.get(node.operand(0));
      return test != null
          && test.is(Primitive.GREATER)
          && isLength(test.operand(0))
          && test.operand(1).is(0)
          && node.region(0).nodes().stream().anyMatch(this::fillsAll);
    }
    Loop loop = new Loop(node);
    return loop.isCounted()
        && loop.step() == 1
        && loop.from().is(0)
        && isLength(loop.to())
        && loop.body().nodes().stream()
            .anyMatch(
                n -> n.is(Memory.STORE) && writesOnlyHere(n) && n.operand(1).equals(loop.index()));
  }

  private boolean writesOnlyHere(Node write) {
    return write.role() == Role.LINEAR && heap.pointsTo(write.operand(0)).equals(location);
  }

  private boolean isLength(Value value) {
    Node node = definitions.get(resolve(value));
    Node array =
        node != null && node.is(Memory.LENGTH) ? definitions.get(resolve(node.operand(0))) : null;
    return resolve(value).equals(length)
        || (array != null && array.is(Memory.NEW) && array.operand(0).equals(length));
  }

  private Value resolve(Value value) {
    return arguments.getOrDefault(value, value);
  }
}
