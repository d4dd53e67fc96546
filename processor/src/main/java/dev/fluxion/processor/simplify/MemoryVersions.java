package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Counts a function's writes in order, so that two reads of one version are known to agree. */
final class MemoryVersions {
  /** When each field and each type of array, and when anything at all, may last have been written. */
  private final Map<Object, Integer> lastWrites = new HashMap<>();

  private int lastUnknownWrite;
  private int writes;

  /** Takes in what a node itself may write, not counting its regions. */
  void noteWrites(Node node) {
    if (mayWriteAnything(node)) {
      lastUnknownWrite = ++writes;
    }
    node.op().written().forEach(i -> lastWrites.put(memoryOf(node.operand(i)), ++writes));
    if (node.op() instanceof ObjectOp.Access access && node.op().writes()) {
      lastWrites.put(access.field(), ++writes);
    } else if (node.is(Conduct.Trait.MUTATES)) {
      lastWrites.put(ObjectType.OBJECT, ++writes);
    }
  }

  private static boolean mayWriteAnything(Node node) {
    return node.op() instanceof Control.Invocation
        || node.op() instanceof Control.Dispatch
        || node.is(Control.LOCK)
        || node.op() instanceof Steering.Cue
        || Stream.of(Conduct.Trait.CLOBBERS, Conduct.Trait.WRITES_ARRAYS, Conduct.Trait.SEES_FIELDS)
            .anyMatch(node::is)
        || (node.op() instanceof Routine && node.hasEffect());
  }

  /** The version of the memory that a node accesses. */
  int of(Node node) {
    if (node.op() instanceof ObjectOp.Access access) {
      return Math.max(
          access.field().isFinal() ? 0 : lastUnknownWrite,
          lastWrites.getOrDefault(access.field(), 0));
    }
    return Math.max(lastUnknownWrite, lastWrites.getOrDefault(memoryOf(node.operand(0)), 0));
  }

  /** Arrays of references are covariant, so only a primitive element type keeps arrays apart. */
  private static Type memoryOf(Value array) {
    return array.type().isArray() && array.type().element() instanceof Scalar scalar
        ? scalar
        : ObjectType.OBJECT;
  }
}
