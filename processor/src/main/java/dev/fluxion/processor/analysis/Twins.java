package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What a record's constructor makes exists twice: in the copy that gives the derivatives, and in the
 * real record. Only the copy's is registered as it is made, so the tape must be told of its twin.
 */
public final class Twins {
  private Twins() {}

  /** Whether a field of a new object holds a twin of the operand that stands for it. */
  public static boolean isTwin(ObjectOp.New made, Field field) {
    return made.of().supertypes().contains("java.lang.Record")
        && field.mutability() == Field.Mutability.FINAL
        && field.type().isReference();
  }

  /** Registering a component reaches its rows and elements, but not what objects and collections in it hold. */
  public static List<Problem> problems(Activity activity) {
    List<Problem> problems = new ArrayList<>();
    for (Procedure replay :
        Lists.filter(activity.program.procedures(), p -> p.id().kind() == Procedure.Kind.REPLAY)) {
      BitSet buried = buriedBy(replay, activity.heap());
      Reach.nodesUnder(List.of(replay.body()), activity.program).stream()
          .filter(node -> activity.registers(node)
              && !activity.isUntraced(node)
              && activity.allocatedBy(node).intersects(buried))
          .findFirst()
          .ifPresent(node -> problems.add(new CallGraph(activity.program)
              .withChain(Message.RECORD_CONTENTS.at(node.origin()), node)));
    }
    return problems;
  }

  private static BitSet buriedBy(Procedure replay, Heap heap) {
    BitSet record = heap.pointsTo(replay.body().yields().get(0));
    BitSet held = new BitSet(0);
    heap.reachable(record).stream()
        .filter(location -> heap.isObject(location) && !record.get(location))
        .forEach(object -> held.or(heap.children(object)));
    return heap.reachable(held);
  }
}
