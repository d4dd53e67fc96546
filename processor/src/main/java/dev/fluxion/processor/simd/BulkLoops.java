package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.function.Consumer;

/** Spells out operations on whole vectors, so that an iteration's own arrays can be laid out by lane. */
final class BulkLoops {
  private static final Value ZERO = Value.integer(0);

  private BulkLoops() {}

  static boolean covers(Node node) {
    if (node.is(Memory.LITERAL)) {
      return isVector(node.result());
    }
    boolean bulk = node.is(Memory.CLONE)
        || (node.is(Memory.FILL) && node.operands().size() == 2)
        || node.is(Routine.ADD)
        || node.is(Routine.FILL_ADJOINT);
    return bulk && isVector(node.operand(0));
  }

  private static boolean isVector(Value array) {
    return array.type().rank() == 1 && array.type().element() instanceof Scalar;
  }

  /** Emits what stands for a node, and gives its results. */
  static List<Value> spell(Node node, Builder builder) {
    if (node.is(Memory.LITERAL)) {
      Value array = allocate(node, Value.integer(node.operands().size()), builder);
      for (int i = 0; i < node.operands().size(); i++) {
        builder.effect(Memory.STORE, array, Value.integer(i), node.operand(i));
      }
      return List.of(array);
    }
    Value array = node.operand(0);
    Value last = node.lastOperand();
    if (node.is(Memory.CLONE)) {
      Value copy = allocate(node, builder.length(array), builder);
      eachIndex(copy, builder, i -> builder.effect(Memory.STORE, copy, i, builder.load(array, i)));
      return List.of(copy);
    } else if (node.is(Memory.FILL)) {
      Value element = builder.convert(last, array.type().element());
      eachIndex(array, builder, i -> builder.effect(Memory.STORE, array, i, element));
    } else if (node.is(Routine.ADD)) {
      Value absent = builder.apply(Primitive.OR, builder.isNull(array), builder.isNull(last));
      List<Node> sum = builder.collect(() -> eachIndex(
          array, builder, i -> builder.effect(Memory.ACCUMULATE, array, i, builder.load(last, i))));
      builder.branch(absent, Region.EMPTY, new Region(sum, List.of()), List.of());
    } else {
      return drain(array, node.operand(1), last, builder)
          .subList(0, node.results().size());
    }
    return List.of();
  }

  private static Value allocate(Node node, Value length, Builder builder) {
    return builder
        .value(Memory.NEW, node.result().type(), length)
        .suggestName(node.result().name());
  }

  private static void eachIndex(Value array, Builder builder, Consumer<Value> body) {
    builder.forEach(Control.For.by(1), "i", ZERO, builder.length(array), body);
  }

  /** Adds up a range, and leaves zeros in it. */
  private static List<Value> drain(Value array, Value from, Value to, Builder builder) {
    Value index = Value.named(Scalar.INT, "i");
    Value sum = Value.named(array.type().element(), "sum");
    Value zero = Value.zero(sum.type());
    Region body = builder.region(() -> {
      Value next = builder.add(sum, builder.load(array, index));
      builder.effect(Memory.STORE, array, index, zero);
      return List.of(next);
    });
    return builder
        .loop(Control.For.by(1), List.of(from, to, zero), List.of(index, sum), body)
        .results();
  }
}
