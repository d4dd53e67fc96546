package dev.fluxion.processor.frontend;

import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.plain.Plain;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** What a generated method does around its derivative, in the graph: its checks, its shadows and its holder. */
final class NestedCall {
  private final Tracer tracer;
  private final Builder builder;
  private final NestedCalls.Form form;
  private final Signature signature;
  private final Plain derivative;
  private final RecordShadows records;

  /** The arrays of numbers among the arguments, the tangents and the buffers. */
  private final List<Numbers> arrays = new ArrayList<>();

  private record Numbers(Value array, String name, boolean written, boolean exclusive) {}

  NestedCall(
      Tracer tracer,
      Builder builder,
      NestedCalls.Form form,
      Signature signature,
      Plain derivative) {
    this.tracer = tracer;
    this.builder = builder;
    this.form = form;
    this.signature = signature;
    this.derivative = derivative;
    records = new RecordShadows(tracer, builder);
  }

  List<Value> emit(ExecutableElement generated, List<Value> given) {
    if (signature.returnsObjects()) {
      throw new Untraceable("a result that holds objects,");
    }
    signature
        .receiverCheck()
        .ifPresent(code -> builder.effect(
            new Foreign(code, Conduct.PURE.holding(Set.of(0)), "a check"), given.get(0)));
    Iterator<Value> next = given.iterator();
    List<Value> operands = new ArrayList<>();
    Lists.forEachPair(
        signature.parameters(),
        derivative.uses(),
        (parameter, use) -> operands.addAll(receive(parameter, use, next)));
    if (form != NestedCalls.Form.JVP) {
      Type result = signature.result();
      if (result != null) {
        operands.add(
            next.hasNext() ? note(next.next(), "seed", false, false) : Value.number(result, 1));
      }
      signature.parameters().stream()
          .filter(p -> p.holdsObjects() && p.type().isArray())
          .forEach(p -> operands.add(Value.zero(ObjectType.runtime("Seed"))));
    }
    requireDistinct();
    List<Value> results = new ArrayList<>(derivative.call(builder, operands));
    if (form != NestedCalls.Form.JVP) {
      List<Shape> inputs = signature.parameters().stream()
          .map(Signature.Parameter::shape)
          .filter(Objects::nonNull)
          .toList();
      List<Value> adjoints = Lists.from(results, results.size() - inputs.size());
      IntStream.range(0, inputs.size())
          .forEach(i -> adjoints.set(i, records.read(inputs.get(i), adjoints.get(i))));
    }
    return generated.getReturnType().getKind() == TypeKind.VOID
        ? List.of()
        : List.of(holder(generated, results));
  }

  /** Takes an argument and any derivative after it, and gives what the entry takes for them. */
  private List<Value> receive(
      Signature.Parameter parameter, ArgumentUse use, Iterator<Value> next) {
    Value argument = note(next.next(), parameter.name(), use.written(), use.exclusive());
    Shape shape = parameter.shape();
    if (shape == null) {
      return List.of(argument);
    }
    boolean paired = form.pairs(parameter);
    if (parameter.holdsObjects()
        && (!shape.isPlainTree()
            || use.written()
            || use.registered()
            || (paired && form == NestedCalls.Form.VJP))) {
      throw new Untraceable(
          "the input " + parameter.name() + ", which is more than records that are only read,");
    }
    if (!paired) {
      return argument.type().isReference()
          ? List.of(argument, records.zeros(shape, argument))
          : List.of(argument);
    }
    String name = Names.derivative(parameter.name());
    Value derivativeGiven =
        note(next.next(), name, use.written() || form == NestedCalls.Form.VJP, true);
    if (argument.type().isArray() && !parameter.holdsObjects()) {
      builder.effect(
          Routine.REQUIRE_SHAPE,
          derivativeGiven,
          Value.text(name),
          argument,
          Value.text(parameter.name()));
    }
    return List.of(argument, records.holding(shape, derivativeGiven));
  }

  private Value note(Value value, String name, boolean written, boolean exclusive) {
    if (value.type().isArray() && value.type().isDifferentiable()) {
      arrays.add(new Numbers(value, name, written, exclusive));
    }
    return value;
  }

  private void requireDistinct() {
    for (int i = 0; i < arrays.size(); i++) {
      Numbers a = arrays.get(i);
      if (a.written() && a.exclusive() && a.array().type().rank() > 1) {
        check("requireDistinctRows", a.array(), Value.text(a.name()));
      }
      for (Numbers b : Lists.from(arrays, i + 1)) {
        if ((a.written() || b.written()) && (a.exclusive() || b.exclusive())) {
          check(
              "requireDistinct", a.array(), Value.text(a.name()), b.array(), Value.text(b.name()));
        }
      }
    }
  }

  private void check(String method, Value... operands) {
    Template code = Template.call(ObjectType.runtime("Arguments"), method, 0, operands.length);
    builder.effect(new Foreign(code, Conduct.PURE, "a check"), operands);
  }

  private Value holder(ExecutableElement generated, List<Value> components) {
    TypeElement type = (TypeElement) tracer.javac.types.asElement(generated.getReturnType());
    ObjectOp.New creation = tracer.classes.plainCreation(type);
    List<Type> types = Lists.map(creation.fields(), Field::type);
    return builder.value(
        creation, creation.of().type(), new Conversions(tracer, builder).coerce(components, types));
  }
}
