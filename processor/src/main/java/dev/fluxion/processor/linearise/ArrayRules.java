package dev.fluxion.processor.linearise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The derivative rule for each operation on arrays.
 *
 * <p>What moves numbers is linear, and is done to the tangents in the shadows. What moves rows or
 * makes arrays is not: it is simply done again to the shadows, in the forward sweep of either mode.
 */
final class ArrayRules {
  private static final Value ZERO = Value.integer(0);

  private final Builder builder;
  private final Derivatives derivatives;
  private final Activity activity;

  ArrayRules(Builder builder, Derivatives derivatives, Activity activity) {
    this.builder = builder;
    this.derivatives = derivatives;
    this.activity = activity;
  }

  /** Emits a node and its derivative. */
  void linearise(Memory op, Node node) {
    boolean needed = node.results().isEmpty()
        ? activity.writesDerivatives(node)
        : activity.isActive(node.result());
    if (needed && op == Memory.SORT) {
      sort(node);
      return;
    }
    builder.append(node);
    if (!needed) {
      return;
    }
    Value array = op == Memory.NEW || op == Memory.LITERAL ? node.result() : node.operand(0);
    if (op == Memory.LOAD
        && node.result().type().isReference()
        && !activity.findsShadowInHolder(node)) {
      derivatives.findByIdentity(node.result());
    } else if (op == Memory.NEW || array.type().element().isReference()) {
      repeatOnShadows(node);
    } else if (op == Memory.LOAD) {
      Value shadow = derivatives.of(array);
      derivatives.define(
          node.result(), derivatives.linear(op, node.result().type(), shadow, node.operand(1)));
    } else if (op == Memory.LITERAL) {
      literal(node);
    } else if (op.isCopy()) {
      copy(op, node);
    } else if (op == Memory.ARRAYCOPY) {
      move(
          node,
          array,
          node.operand(1),
          derivatives.of(node.operand(2)),
          node.operand(3),
          node.operand(4));
    } else if (!op.isUpdate() || derivatives.has(node.lastOperand())) {
      List<Value> operands = new ArrayList<>(node.operands());
      operands.set(0, derivatives.of(array));
      operands.set(operands.size() - 1, derivatives.of(node.lastOperand()));
      derivatives.linearEffect(op, operands);
    }
  }

  void applyRule(Node node) {
    if (activity.writesDerivatives(node)) {
      derivatives.linearEffect(
          Routine.PUSH_FORWARD,
          List.of(
              node.operand(0), derivatives.of(node.operand(1)), derivatives.of(node.operand(2))));
    }
  }

  private void repeatOnShadows(Node node) {
    List<Value> operands = Lists.map(
        node.operands(), value -> value.type().isReference() ? derivatives.of(value) : value);
    if ((node.is(Memory.STORE) || node.is(Memory.FILL)) && mayBeRow(node)) {
      operands.set(
          operands.size() - 1,
          derivatives.find(node.lastOperand(), operands.get(operands.size() - 1)));
    }
    builder.node(node.op(), operands, Lists.map(node.results(), derivatives::declare));
  }

  /** Whether generic code may be storing a row of a matrix, whose shadow has to be there when it is read. */
  private boolean mayBeRow(Node store) {
    Heap heap = activity.heap();
    return !store.lastOperand().type().isArray()
        && !store.lastOperand().isNull()
        && heap.pointsTo(store.operand(0)).stream()
            .mapToObj(heap::typeOf)
            .anyMatch(type -> type.rank() > 1);
  }

  private void literal(Node node) {
    Value shadow = newShadow(node.result(), Value.integer(node.operands().size()));
    for (int i = 0; i < node.operands().size(); i++) {
      if (derivatives.has(node.operand(i))) {
        derivatives.linearEffect(
            Memory.ACCUMULATE, List.of(shadow, Value.integer(i), derivatives.of(node.operand(i))));
      }
    }
  }

  private void copy(Memory op, Node node) {
    Value source = node.operand(0);
    Value length = builder.length(node.result());
    Value shadow = newShadow(node.result(), length);
    if (activity.hasDerivativesAt(source, node)) {
      Value from = op == Memory.COPY_OF_RANGE ? node.operand(1) : ZERO;
      Value count = op == Memory.CLONE
          ? length
          : builder.apply(
              MathFunction.MIN.op(), length, builder.subtract(builder.length(source), from));
      move(node, source, from, shadow, ZERO, count);
    }
  }

  private void move(
      Node node, Value source, Value from, Value targetShadow, Value to, Value count) {
    if (activity.hasDerivativesAt(source, node)) {
      derivatives.linearEffect(
          Memory.ARRAYCOPY, List.of(derivatives.of(source), from, targetShadow, to, count));
    } else {
      Value zero = Value.zero(source.type().element());
      derivatives.linearEffect(
          Memory.FILL, List.of(targetShadow, to, builder.add(to, count), zero));
    }
  }

  private Value newShadow(Value array, Value length) {
    return builder
        .node(Memory.NEW, List.of(length), List.of(derivatives.declare(array)))
        .result();
  }

  private void sort(Node node) {
    Value array = node.operand(0);
    boolean whole = node.operands().size() == 1;
    Value from = whole ? ZERO : node.operand(1);
    Value to = whole ? builder.length(array) : node.operand(2);
    Value order = builder.value(Routine.SORT_ORDER, new ArrayType(Scalar.INT), array, from, to);
    builder.append(node);
    derivatives.linearEffect(
        Routine.PERMUTE, List.of(derivatives.of(array), from, order.suggestName("order")));
  }
}
