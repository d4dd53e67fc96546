package dev.fluxion.processor.rule;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds code that visits each number of a number, or of an array of any rank. */
public final class Elementwise {
  private final Builder builder;

  public Elementwise(Builder builder) {
    this.builder = builder;
  }

  /** Something new in the shape of two things, with {@code f} of each pair of their numbers. */
  Value zip(Value shape, Value other, BinaryOperator<Value> f) {
    if (!shape.type().isArray()) {
      return f.apply(shape, other);
    }
    return tabulate(
        shape, shape.type(), i -> zip(builder.load(shape, i), builder.load(other, i), f));
  }

  /** The same, for records. What is not a number is taken from the first. */
  Value zip(RecordShape shape, Value record, Value other, BinaryOperator<Value> f) {
    Function<Field, Value> component = field -> {
      Value own = builder.get(field, List.of(record));
      if (shape.nested().containsKey(field)) {
        return zip(Maps.get(shape.nested(), field), own, builder.get(field, List.of(other)), f);
      }
      return field.type().isFloating() ? f.apply(own, builder.get(field, List.of(other))) : own;
    };
    return builder.choose(
        isPresent(record),
        () -> shape.make().apply(Lists.map(shape.components(), component)),
        () -> Value.zero(record.type()));
  }

  /** A new array of some type, with {@code f} of each element of another. Null gives null. */
  public Value mapElements(Value array, Type type, UnaryOperator<Value> f) {
    return tabulate(array, type, i -> f.apply(builder.load(array, i)));
  }

  private Value tabulate(Value shape, Type type, UnaryOperator<Value> elementAt) {
    return builder.choose(
        isPresent(shape),
        () -> {
          Value made = builder.value(Memory.NEW, type, builder.length(shape));
          forEachIndex(shape, i -> builder.effect(Memory.STORE, made, i, elementAt.apply(i)));
          return made;
        },
        () -> Value.zero(type));
  }

  /** A copy of an array and all its rows. Anything else is itself. */
  public Value copy(Value thing) {
    return zip(thing, thing, (element, same) -> element);
  }

  public Value zerosLike(Value shape) {
    if (shape.type().rank() != 1) {
      return shape.type().isArray()
          ? mapElements(shape, shape.type(), this::zerosLike)
          : Value.zero(shape.type());
    }
    return builder.choose(
        isPresent(shape),
        () -> builder.value(Memory.NEW, shape.type(), builder.length(shape)),
        () -> Value.zero(shape.type()));
  }

  /** Copies the numbers of an array into another of its shape, which keeps its rows. */
  public void assign(Value target, Value source) {
    update(Memory.STORE, target, source);
  }

  public void add(Value target, Value source) {
    update(Memory.ACCUMULATE, target, source);
  }

  private void update(Memory op, Value target, Value source) {
    ifPresent(
        target,
        () -> ifPresent(
            source,
            () -> forEachIndex(target, i -> {
              if (target.type().rank() > 1) {
                update(op, builder.load(target, i), builder.load(source, i));
              } else {
                builder.effect(op, target, i, builder.load(source, i));
              }
            })));
  }

  /** Runs through the numbers in order, and gives {@code start} plus how many there are. */
  private Value count(Value numbers, Value start, BiConsumer<Value, Value> visitNumberAtPosition) {
    if (!numbers.type().isArray()) {
      visitNumberAtPosition.accept(numbers, start);
      return builder.add(start, Value.integer(1));
    }
    return builder.choose(
        isPresent(numbers),
        () -> builder.reduce(
            numbers, start, "position", (at, element) -> count(element, at, visitNumberAtPosition)),
        () -> start);
  }

  Value size(List<Value> things) {
    Value total = Value.integer(0);
    for (Value thing : things) {
      total = count(thing, total, (number, position) -> {});
    }
    return total;
  }

  /** The numbers of some things, one after another in a new {@code double[]}. */
  Value flatten(List<Value> things) {
    Value flat = builder.value(Memory.NEW, new ArrayType(Scalar.DOUBLE), size(things));
    Value next = Value.integer(0);
    for (Value thing : things) {
      next = count(
          thing,
          next,
          (number, at) ->
              builder.effect(Memory.STORE, flat, at, builder.convert(number, Scalar.DOUBLE)));
    }
    return flat;
  }

  /** The reverse of {@link #flatten}: new things in these shapes. */
  List<Value> unflatten(Value flat, List<Value> shapes) {
    Value zero = Value.integer(0);
    if (!shapes.get(0).type().isArray()) {
      return List.of(builder.convert(builder.load(flat, zero), shapes.get(0).type()));
    }
    Value next = builder.value(Memory.NEW, new ArrayType(Scalar.INT), Value.integer(1));
    return Lists.map(
        shapes,
        shape -> zip(shape, shape, (number, same) -> {
          Value at = builder.load(next, zero);
          builder.effect(Memory.STORE, next, zero, builder.add(at, Value.integer(1)));
          return builder.convert(builder.load(flat, at), number.type());
        }));
  }

  public void ifPresent(Value array, Runnable action) {
    builder.when(isPresent(array), action);
  }

  private Value isPresent(Value reference) {
    return builder.compare(Primitive.NOT_EQUAL, reference, Value.zero(reference.type()));
  }

  public void forEachIndex(Value array, Consumer<Value> body) {
    builder.forEach(Control.For.by(1), "i", Value.integer(0), builder.length(array), body);
  }
}
