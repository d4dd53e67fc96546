package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.rule.RecordShape;
import dev.fluxion.processor.rule.Ruled;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Describes one call of a method that has one of the {@link ShippedRules}. */
final class ShippedCall {
  private final Tracer tracer;
  private final Builder builder;
  private final ExecutableElement target;
  private final ShippedRules.Shipped rule;

  ShippedCall(Tracer tracer, Builder builder, ExecutableElement target, ShippedRules.Shipped rule) {
    this.tracer = tracer;
    this.builder = builder;
    this.target = target;
    this.rule = rule;
  }

  /** Takes the way to emit the plain call. */
  Ruled describe(Function<List<Value>, Optional<Value>> plainCall) {
    List<Boolean> varies =
        Lists.map(Bridges.operandTypes(target), type -> type.getKind() == TypeKind.DOUBLE);
    Optional<RecordShape> pair = Optional.ofNullable(
            (TypeElement) tracer.javac.types.asElement(target.getReturnType()))
        .map(this::shapeOf);
    Ruled.Jvp jvp = new Ruled.Jvp(
        varies,
        (arguments, outputs) ->
            Optional.of(pair.map(shape -> tangent(shape, arguments, outputs.get(0)))
                .orElseGet(() -> tangent(rule.tangent(), arguments, outputs))));
    return new Ruled(
        Syntax.describe(target),
        plainCall,
        pair.map(shape -> Map.of(Ruled.RESULT, shape)).orElse(Map.of()),
        Optional.of(jvp),
        Optional.empty());
  }

  private RecordShape shapeOf(TypeElement pair) {
    ObjectOp.New creation = tracer.classes.plainCreation(pair);
    return new RecordShape(
        creation.fields(),
        Map.of(),
        values -> builder.value(creation, creation.of().type(), values));
  }

  private Value tangent(RecordShape shape, List<Value> arguments, Value pair) {
    List<Value> values = Lists.map(shape.components(), field -> builder.get(field, List.of(pair)));
    return shape
        .make()
        .apply(Lists.map(shape.components(), field -> tangent(field.name(), arguments, values)));
  }

  private Value tangent(String name, List<Value> arguments, List<Value> values) {
    List<Value> operands = Lists.map(rule.getters(), getter -> ask(arguments.get(0), getter));
    operands.addAll(Lists.from(arguments, Syntax.isStatic(target) ? 0 : 1));
    operands.addAll(values);
    Procedure.Id model =
        tracer.callees.of(tracer.models.helper("Tangents", name).orElseThrow());
    return tracer.callees.call(builder, model, operands, List.of(Scalar.DOUBLE)).get(0);
  }

  private Value ask(Value receiver, String getter) {
    Template code = Template.of(Template.Form.STATEMENT, Template.TIGHT, "." + getter + "()");
    return builder.value(new Foreign(code, Conduct.PURE, getter), Scalar.DOUBLE, receiver);
  }
}
