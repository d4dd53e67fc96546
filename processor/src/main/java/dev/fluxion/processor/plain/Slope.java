package dev.fluxion.processor.plain;

import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.rule.Elementwise;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A method's derivative in one direction, as a function to be differentiated. Its gradient by the inputs
 * is the Hessian times the direction, and its gradient by the direction is the method's own.
 *
 * <p>It takes the method's parameters, each number or array of numbers that is an input followed by its
 * direction. If there are other inputs, it ends with one array: their table of shadows, and those shadows.
 * Its value is the method's, so that nothing has to run twice.
 */
public record Slope(Signature signature, Procedure.Id function) {
  private static final Type SHADOWS = new ArrayType(ObjectType.OBJECT);

  public static Slope of(
      Signature method, Procedure.Id id, Plain forward, Definitions definitions) {
    List<Signature.Parameter> parameters = new ArrayList<>();
    for (Signature.Parameter parameter : method.parameters()) {
      parameters.add(parameter);
      if (parameter.active() && !parameter.holdsObjects()) {
        parameters.add(new Signature.Parameter(
            Names.derivative(parameter.name()), parameter.type(), parameter.shape()));
      }
    }
    boolean hasObjects = method.parameters().stream().anyMatch(Signature.Parameter::holdsObjects);
    if (hasObjects) {
      parameters.add(new Signature.Parameter("directions", SHADOWS, new Shape.Numbers(SHADOWS)));
    }
    List<Value> values = Lists.map(
        parameters, parameter -> Value.named(parameter.type().erasure(), parameter.name()));
    Builder builder = new Builder(method.origin(), Role.DERIVED);
    Region body = builder.region(() -> {
      Value shadows = values.get(values.size() - 1);
      List<Value> operands = operands(builder, method, values, forward.uses());
      List<Value> results = hasObjects
          ? forward.call(builder, () -> element(builder, shadows, 0, Plain.TABLE), operands)
          : forward.call(builder, operands);
      return List.of(attach(builder, results.get(0), results.get(1)));
    });
    Procedure function = new Procedure(
        new Procedure.Id(id.name(), id.method()),
        values,
        body,
        method.origin(),
        Template.NONE,
        false);
    definitions.add(function);
    return new Slope(
        new Signature(
            method.name(),
            method.visibility(),
            false,
            method.hasReceiver(),
            method.receiverCheck(),
            1,
            parameters,
            method.resultShape(),
            method.thrown(),
            method.origin()),
        function.id());
  }

  /** The method's value, with the derivative of its tangent. A tensor has one element here. */
  private static Value attach(Builder builder, Value value, Value tangent) {
    if (!TensorClass.isTensor(value)) {
      return builder.apply(MathFunction.ATTACH.op(), value, tangent);
    }
    builder.effect(TensorClass.REQUIRE_ITEM, value);
    UnaryOperator<Value> item =
        tensor -> builder.value(TensorOp.READ_FLAT, Scalar.DOUBLE, tensor, Value.integer(0));
    Value slope =
        builder.value(ObjectOp.Cast.down(value.type(), Filter.ANY), value.type(), tangent);
    Value number = attach(builder, item.apply(value), item.apply(slope));
    return TensorClass.copyOf(
        builder, builder.value(Memory.LITERAL, new ArrayType(Scalar.DOUBLE), number), value);
  }

  /** What the method or its slope does with each of the method's arguments. */
  public static List<ArgumentUse> usesOf(
      Signature method, List<ArgumentUse> own, List<ArgumentUse> slopes) {
    List<ArgumentUse> uses = new ArrayList<>();
    int next = 0;
    for (Signature.Parameter parameter : method.parameters()) {
      ArgumentUse first = own.get(uses.size());
      ArgumentUse second = slopes.get(next);
      uses.add(new ArgumentUse(
          first.required(),
          first.written(),
          first.exclusive() || second.exclusive(),
          first.registered() || second.registered()));
      next += parameter.active() && !parameter.holdsObjects() ? 2 : 1;
    }
    return uses;
  }

  private static List<Value> operands(
      Builder builder, Signature method, List<Value> values, List<ArgumentUse> uses) {
    List<Value> operands = new ArrayList<>();
    Iterator<Value> next = values.iterator();
    int objects = 0;
    for (int i = 0; i < uses.size(); i++) {
      Signature.Parameter parameter = method.parameters().get(i);
      operands.add(next.next());
      if (parameter.holdsObjects()) {
        objects++;
        operands.add(element(
            builder,
            values.get(values.size() - 1),
            objects,
            parameter.type().erasure().derivative()));
      } else if (parameter.active()) {
        // Forward mode writes the tangent of what the method writes, but the caller's must stay.
        Value direction = next.next();
        operands.add(uses.get(i).written() ? new Elementwise(builder).copy(direction) : direction);
      }
    }
    return operands;
  }

  private static Value element(Builder builder, Value array, int index, Type type) {
    Value element = builder.load(array, Value.integer(index));
    return type.equals(element.type())
        ? element
        : builder.value(ObjectOp.Cast.down(type, Filter.ANY), type, element);
  }
}
