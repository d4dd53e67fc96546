package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;

/** Traces an {@code OptionalDouble} as a record of a number and a flag, so that an empty one can vanish too. */
final class OptionalDoubles {
  static final ObjectType TYPE = ObjectType.of("java.util", "OptionalDouble");
  private static final ObjectType ABSENCE = ObjectType.of("java.util", "NoSuchElementException");

  private final Tracer tracer;
  private final Builder builder;

  OptionalDoubles(Tracer tracer, Builder builder) {
    this.tracer = tracer;
    this.builder = builder;
  }

  /** The result of a call, if it is of one of the methods that the others are modelled on. */
  Optional<Value> call(ExecutableElement method, List<Value> operands) {
    if (!Syntax.owner(method).getQualifiedName().contentEquals(TYPE.binaryName())) {
      return Optional.empty();
    }
    return switch (Syntax.name(method)) {
      case "of" -> Optional.of(make(method, operands.get(0), Value.TRUE));
      case "empty" -> Optional.of(make(method, Value.zero(Scalar.DOUBLE), Value.FALSE));
      case "isPresent" -> Optional.of(builder.get(tracer.fields.presence(), operands));
      case "isEmpty" -> Optional.of(builder.not(builder.get(tracer.fields.presence(), operands)));
      case "getAsDouble" -> Optional.of(open(operands));
      default -> Optional.empty();
    };
  }

  private Value make(ExecutableElement factory, Value number, Value present) {
    Template code = Template.call(ObjectType.runtime("Optionals"), "of", 0, 2);
    List<Field> fields = List.of(tracer.fields.optional(), tracer.fields.presence());
    return builder.value(
        new ObjectOp.New(tracer.classes.infoOf(Syntax.owner(factory)), fields, code),
        TYPE,
        number,
        present);
  }

  private Value open(List<Value> optional) {
    Template code = Template.of(Template.Form.STATEMENT, "new ", ABSENCE, "(\"No value present\")");
    Foreign absence = new Foreign(code, Conduct.PURE, "OptionalDouble.getAsDouble");
    builder.throwIf(builder.not(builder.get(tracer.fields.presence(), optional)), absence, ABSENCE);
    return builder.get(tracer.fields.optional(), optional);
  }
}
