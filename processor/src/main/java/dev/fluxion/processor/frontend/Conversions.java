package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Java's conversions between types: numeric, boxing and reference. */
final class Conversions {
  private final Tracer tracer;
  private final Builder builder;

  Conversions(Tracer tracer, Builder builder) {
    this.tracer = tracer;
    this.builder = builder;
  }

  /** Converts a value to an erased type, as a cast would. */
  Value coerce(Value value, Type target) {
    if (value.type().equals(target)) {
      return value;
    }
    if (target instanceof Scalar scalar) {
      return builder.convert(unbox(value, scalar), target);
    }
    if (value.type() instanceof Scalar scalar) {
      return coerce(box(coerce(value, Scalar.unboxed(target).orElse(scalar))), target);
    }
    if (value.isNull() || tracer.types.isSubtype(value.type(), target)) {
      return builder.widen(value, target);
    }
    Filter admitted = target instanceof ObjectType type
        ? new Filter.Subtypes(
            type.binaryName(),
            tracer.types.classOf(type).map(tracer.javac::isInSight).orElse(true))
        : Filter.ANY;
    return builder.value(ObjectOp.Cast.down(target, admitted), target, value);
  }

  List<Value> coerce(List<Value> values, List<Type> targets) {
    List<Value> converted = new ArrayList<>();
    Lists.forEachPair(values, targets, (value, target) -> converted.add(coerce(value, target)));
    return converted;
  }

  /** A cast that the user wrote, which also checks a class that generated code cannot name. */
  Value cast(Value value, TypeMirror target) {
    Value checked = value;
    if (!tracer.types.hasNameableClass(target)) {
      Template check = Template.of(
          Template.Form.STATEMENT,
          tracer.bridges.classObject(target),
          ".cast(",
          Template.LOOSE,
          ")");
      checked = builder.value(
          new ObjectOp.Cast(check, true, tracer.types.instancesOf(target)),
          ObjectType.OBJECT,
          value);
    }
    return coerce(checked, tracer.types.erasure(target));
  }

  /** The primitive in a value, taken to be of type {@code assumed} if its own type does not say. */
  private Value unbox(Value value, Scalar assumed) {
    if (value.type() instanceof Scalar) {
      return value;
    }
    Scalar scalar = Scalar.unboxed(value.type()).orElse(assumed);
    List<Value> box = List.of(coerce(value, scalar.boxed()));
    if (scalar.isFloating()) {
      return builder.get(tracer.fields.boxed(scalar), box);
    }
    Template code = Template.of(Template.Form.STATEMENT, Template.TIGHT, "." + scalar + "Value()");
    return builder.value(new Foreign(code, Conduct.PURE, "unboxing"), scalar, box);
  }

  private Value box(Value value) {
    Scalar scalar = (Scalar) value.type();
    Template code =
        Template.of(Template.Form.STATEMENT, scalar.boxed(), ".valueOf(", Template.LOOSE, ")");
    Op op = scalar.isFloating()
        ? new ObjectOp.New(
            tracer.classes.boxInfo(scalar), List.of(tracer.fields.boxed(scalar)), code)
        : new Foreign(code, Conduct.PURE, "boxing as " + scalar.boxed());
    return builder.value(op, scalar.boxed(), value);
  }
}
