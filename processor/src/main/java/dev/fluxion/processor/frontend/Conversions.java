package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Java's conversions between types: numeric, boxing and reference. */
final class Conversions {
  static final Template.Operand TIGHT = new Template.Operand(0, true);
  static final Template.Operand LOOSE = new Template.Operand(0, false);

  private final MethodTrace trace;

  Conversions(MethodTrace trace) {
    this.trace = trace;
  }

  /** Converts a value as a cast would. */
  Value coerce(Value value, Type target) {
    if (value.type().equals(target)) {
      return value;
    }
    if (target instanceof Scalar scalar) {
      return trace.builder.convert(unbox(value, scalar), target);
    }
    if (value.type() instanceof Scalar scalar) {
      return coerce(box(coerce(value, Scalar.unboxed(target).orElse(scalar))), target);
    }
    if (value.isNull()) {
      return Value.zero(target);
    }
    Template cast = Template.of(Template.Form.LOOSE, "(", target.erasure(), ") ", TIGHT);
    return trace.foreign(
        cast,
        Conduct.of(Conduct.Trait.KEEPS_ARRAYS),
        "a cast to " + target,
        target,
        List.of(value));
  }

  /** A cast that the user wrote, which also checks a class that generated code cannot name. */
  Value cast(Value value, TypeMirror target) {
    Value checked = value;
    if (!trace.types.hasNameableClass(target)) {
      Template check = Template.of(
          Template.Form.STATEMENT, trace.tracer.bridges.classObject(target), ".cast(", LOOSE, ")");
      Conduct conduct = Conduct.of(Conduct.Trait.KEEPS_ARRAYS);
      checked = trace.foreign(check, conduct, "a cast", ObjectType.OBJECT, List.of(value));
    }
    return coerce(checked, trace.types.map(target));
  }

  /** The primitive in a value, taken to be of type {@code assumed} if its own type does not say. */
  Value unbox(Value value, Scalar assumed) {
    if (value.type() instanceof Scalar) {
      return value;
    }
    Scalar scalar = Scalar.unboxed(value.type()).orElse(assumed);
    Template code = Template.of(Template.Form.STATEMENT, TIGHT, "." + scalar + "Value()");
    return trace.foreign(
        code, Conduct.PURE, "unboxing", scalar, List.of(coerce(value, scalar.boxed())));
  }

  private Value box(Value value) {
    ObjectType box = ((Scalar) value.type()).boxed();
    Template code = Template.of(Template.Form.STATEMENT, box, ".valueOf(", LOOSE, ")");
    return trace.foreign(code, Conduct.PURE, "boxing as " + box, box, List.of(value));
  }
}
