package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.graph.Variant;
import dev.fluxion.processor.rule.Elementwise;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Takes {@linkplain Shape#isPlainTree plain trees} of records to their shadows and back, in the graph. */
final class RecordShadows {
  private final Tracer tracer;
  private final Builder builder;
  private final Conversions conversions;
  private final Elementwise each;

  RecordShadows(Tracer tracer, Builder builder) {
    this.tracer = tracer;
    this.builder = builder;
    conversions = new Conversions(tracer, builder);
    each = new Elementwise(builder);
  }

  Value zeros(Shape shape, Value primal) {
    return shadow(shape, primal, each::zerosLike);
  }

  /** The shadow that holds a tangent, and shares its arrays. */
  Value holding(Shape shape, Value tangent) {
    return shadow(shape, tangent, numbers -> numbers);
  }

  private Value shadow(Shape shape, Value source, UnaryOperator<Value> numbers) {
    Value typed = conversions.coerce(source, shape.type().erasure());
    if (shape instanceof Shape.Container array) {
      return each.mapElements(
          typed, typed.type().derivative(), element -> shadow(array.element(), element, numbers));
    }
    if (!(shape instanceof Shape.Instances record)) {
      return numbers.apply(typed);
    }
    Variant variant = record.variants().get(0);
    return unlessNull(typed, ObjectType.OBJECT, () -> {
      Value shadow =
          builder.value(variant.shadowClass().creation(), variant.shadowClass().type());
      for (Variant.Member member : variant.members()) {
        Field slot = member.field().shadow();
        Value part = shadow(member.shape(), builder.get(member.field(), List.of(typed)), numbers);
        builder.effect(new ObjectOp.Put(slot), shadow, conversions.coerce(part, slot.type()));
      }
      return builder.widen(shadow, ObjectType.OBJECT);
    });
  }

  /** The derivative that a shadow holds, as users see it. */
  Value read(Shape shape, Value shadow) {
    Type type = shape.type().erasure();
    Value typed = conversions.coerce(shadow, type.derivative());
    if (shape instanceof Shape.Container array) {
      return each.mapElements(typed, type, element -> read(array.element(), element));
    }
    if (!(shape instanceof Shape.Instances record)) {
      return typed;
    }
    Variant variant = record.variants().get(0);
    return unlessNull(typed, type, () -> {
      List<Value> holder =
          List.of(conversions.coerce(typed, variant.shadowClass().type()));
      List<Value> parts = Lists.map(
          variant.members(),
          member -> conversions.coerce(
              read(member.shape(), builder.get(member.field().shadow(), holder)),
              member.field().type()));
      ClassInfo info =
          tracer.classes.infoOf(tracer.types.classOf((ObjectType) type).orElseThrow());
      return builder.value(
          new ObjectOp.New(
              info,
              Lists.map(variant.members(), Variant.Member::field),
              Objects.requireNonNull(variant.constructor())),
          type,
          parts);
    });
  }

  private Value unlessNull(Value reference, Type type, Supplier<Value> action) {
    return builder.choose(builder.isNull(reference), () -> Value.zero(type), action);
  }
}
