package dev.fluxion.processor.plain;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.rule.Elementwise;
import java.util.List;

/** Spells out the runtime's routines as the loops that they are. */
public final class Routines {
  private final Builder builder;
  private final Elementwise each;

  public Routines(Builder builder) {
    this.builder = builder;
    each = new Elementwise(builder);
  }

  /** Gives what takes the place of the node's results. */
  public List<Value> lower(Routine routine, Node node) {
    List<Value> operands = node.operands();
    Value first = operands.get(0);
    switch (routine) {
      case ZEROS_LIKE, BLANK -> {
        return List.of(each.zerosLike(first));
      }
      case COPY_ROWS -> {
        return List.of(copyRows(first));
      }
      case FILL_ADJOINT -> {
        Value taken =
            take(first, operands.get(1), builder.subtract(operands.get(2), operands.get(1)));
        return List.of(
            builder.reduce(taken, Value.zero(node.result().type()), "sum", builder::add));
      }
      case ADD -> each.add(first, operands.get(1));
      case ADD_FINAL -> addWhereFitting(operands.get(1), operands.get(2));
      case ASSIGN -> each.assign(first, operands.get(1));
      case ARRAYCOPY_ADJOINT -> {
        Value taken = take(operands.get(2), operands.get(3), operands.get(4));
        each.forEachIndex(
            taken,
            i -> builder.effect(
                Memory.ACCUMULATE, first, builder.add(operands.get(1), i), builder.load(taken, i)));
      }
      case PERMUTE, UNPERMUTE ->
        permute(routine == Routine.PERMUTE, first, operands.get(1), operands.get(2));
      // The next level guards its own arguments, and only numbers have seeds here.
      case CLAIM, UNCLAIMED, SOW -> {}
      case SIZE, SORT_ORDER, REQUIRE_SHAPE -> builder.append(node);
      default -> throw new IllegalStateException(routine + " belongs to a later phase");
    }
    return node.results();
  }

  private Value copyRows(Value array) {
    return array.type().rank() == 1 ? array : each.mapElements(array, array.type(), this::copyRows);
  }

  /** Gives a copy of a range, and leaves zeros there. */
  private Value take(Value array, Value from, Value count) {
    Value to = builder.add(from, count);
    Value copy = builder.apply(Memory.COPY_OF_RANGE, array, from, to);
    builder.effect(Memory.FILL, array, from, to, Value.zero(array.type().element()));
    return copy.suggestName("taken");
  }

  private void addWhereFitting(Value target, Value buffer) {
    each.ifPresent(
        target,
        () -> each.ifPresent(buffer, () -> {
          Value fits =
              builder.compare(Primitive.EQUAL, builder.length(target), builder.length(buffer));
          Runnable add = target.type().rank() == 1
              ? () -> each.add(target, buffer)
              : () -> each.forEachIndex(
                  target, i -> addWhereFitting(builder.load(target, i), builder.load(buffer, i)));
          builder.when(fits, add);
        }));
  }

  private void permute(boolean forwards, Value array, Value from, Value order) {
    Value old = take(array, from, builder.length(order));
    each.forEachIndex(order, k -> {
      Value place = builder.load(order, k);
      builder.effect(
          Memory.STORE,
          array,
          forwards ? builder.add(from, k) : place,
          builder.load(old, forwards ? builder.subtract(place, from) : k));
    });
  }
}
