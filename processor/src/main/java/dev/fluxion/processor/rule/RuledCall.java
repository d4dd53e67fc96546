package dev.fluxion.processor.rule;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Builds a call that takes its value from a method and its derivative from a rule.
 *
 * <p>The method gets its numbers without their derivatives, in copies of their arrays. A JVP rule
 * then runs on tangents whose value is zero, so that linearising it gives the rule's own tangent,
 * and reverse mode follows as for any code.
 */
public final class RuledCall {
  private static final ObjectType RULE_CALL = ObjectType.runtime("RuleCall");

  private final Builder builder;
  private final Elementwise each;
  private final Ruled ruled;
  private final List<Value> operands;
  private final List<Boolean> varies;

  private RuledCall(Builder builder, Ruled ruled, List<Value> operands) {
    this.builder = builder;
    this.ruled = ruled;
    this.operands = operands;
    each = new Elementwise(builder);
    varies = ruled
        .jvp()
        .map(Ruled.Jvp::varies)
        .orElseGet(() -> ruled.vjp().orElseThrow().varies());
  }

  /** Gives the result, unless the method is void. Two rules must agree on what varies. */
  public static Optional<Value> build(Builder builder, Ruled ruled, List<Value> operands) {
    return new RuledCall(builder, ruled, operands).build();
  }

  private Optional<Value> build() {
    List<Value> given = detached();
    Optional<Value> result = ruled.call().apply(given);
    List<Value> arrays = varyingArrays(operands);
    if (result.isEmpty()) {
      requireDistinct(arrays);
      List<Value> written = varyingArrays(given);
      List<Value> finals = withDerivatives(written, tangents(detached(), written, true));
      Lists.forEachPair(arrays, finals, each::assign);
      return result;
    }
    Lists.forEachPair(
        arrays,
        varyingArrays(given),
        (array, copy) -> check("requireUnchanged", array, copy, describe(array)));
    Value value = result.get();
    for (int i = 0; i < given.size() && value.type().isArray(); i++) {
      if (given.get(i).type().isArray()) {
        check(
            "requireDistinct",
            value,
            Value.text("the result"),
            given.get(i),
            describe(operands.get(i)));
      }
    }
    return Optional.of(
        withDerivatives(List.of(value), tangents(given, List.of(value), false)).get(0));
  }

  private List<Value> detached() {
    return mapVarying(number -> Markers.detach(builder, number));
  }

  private List<Value> mapVarying(UnaryOperator<Value> f) {
    return IntStream.range(0, operands.size())
        .mapToObj(i -> varies.get(i)
            ? zip(i, operands.get(i), operands.get(i), (x, same) -> f.apply(x))
            : operands.get(i))
        .toList();
  }

  private Value zip(int position, Value first, Value second, BinaryOperator<Value> f) {
    RecordShape record = ruled.records().get(position);
    return record == null ? each.zip(first, second, f) : each.zip(record, first, second, f);
  }

  private List<Value> varyingArrays(List<Value> values) {
    return Lists.at(values, i -> varies.get(i) && values.get(i).type().isArray());
  }

  /** The copies that the method gets would hide that two arguments are one array. */
  private void requireDistinct(List<Value> written) {
    for (Value array : written) {
      if (array.type().rank() > 1) {
        check("requireDistinctRows", array, describe(array));
      }
      for (Value other : Lists.filter(operands, v -> v.type().isArray() && !v.equals(array))) {
        check("requireDistinct", array, describe(array), other, describe(other));
      }
    }
  }

  private List<Value> tangents(List<Value> values, List<Value> outputs, boolean isVoid) {
    Supplier<List<Value>> byJvp = () -> byJvp(values, outputs);
    Supplier<List<Value>> byVjp = () -> byVjp(values, outputs, isVoid);
    if (ruled.jvp().isEmpty() || ruled.vjp().isEmpty()) {
      return (ruled.jvp().isEmpty() ? byVjp : byJvp).get();
    }
    Value reverse = builder.value(Markers.IS_REVERSE, Scalar.BOOLEAN);
    return builder
        .branch(
            reverse, builder.region(byVjp), builder.region(byJvp), Lists.map(outputs, Value::fresh))
        .results();
  }

  private List<Value> byJvp(List<Value> values, List<Value> outputs) {
    List<Value> tangents = mapVarying(number -> Markers.tangent(builder, number));
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      arguments.add(values.get(i));
      if (varies.get(i)) {
        arguments.add(tangents.get(i));
      }
    }
    List<Value> found = ruled
        .jvp()
        .orElseThrow()
        .call()
        .apply(arguments, outputs)
        .map(List::of)
        .orElseGet(() -> varyingArrays(tangents));
    Value tangent = Value.text("the tangent from the rule for " + ruled.name());
    Lists.forEachPair(outputs, found, (output, derivative) -> {
      if (output.type().isArray()) {
        each.ifPresent(
            output,
            () -> check("requireShape", derivative, tangent, output, Value.text("the value")));
      }
    });
    return found;
  }

  private List<Value> byVjp(List<Value> values, List<Value> outputs, boolean isVoid) {
    Ruled.Vjp vjp = ruled.vjp().orElseThrow();
    Value inputs = each.flatten(Lists.at(operands, varies::get));
    Value size = each.size(outputs);
    List<Value> parts = new ArrayList<>(List.of(
        Value.text(vjp.name()),
        Value.text(String.join("", Lists.map(varies, v -> v ? "v" : "c"))),
        isVoid ? Value.TRUE : Value.FALSE,
        isVoid ? Value.zero(ObjectType.OBJECT) : outputs.get(0)));
    parts.addAll(values);
    List<Template.Part> code = Template.parts(
        "new ",
        RULE_CALL,
        "(",
        vjp.adapter(),
        ", ",
        Template.arguments(0, 4),
        ", new ",
        new ArrayType(ObjectType.OBJECT),
        " {",
        Template.arguments(4, parts.size()),
        "})");
    if (!vjp.mayWait()) {
      code = Template.parts(
          code, ".evaluated(", Template.arguments(parts.size(), parts.size() + 2), ")");
      parts.addAll(List.of(builder.length(inputs), size));
    }
    Foreign jacobian =
        new Foreign(Template.of(Template.Form.STATEMENT, code), Conduct.PURE, vjp.name());
    Value call = builder.value(jacobian, RULE_CALL, parts).suggestName("jacobian");
    Value flat = builder.value(Memory.NEW, inputs.type(), size);
    builder.effect(Routine.APPLY_RULE, call, inputs, flat);
    return each.unflatten(flat, outputs);
  }

  /** Each output also depends on what must be constant, so that a derivative there is an error. */
  private List<Value> withDerivatives(List<Value> outputs, List<Value> tangents) {
    List<Value> guards = new ArrayList<>();
    Lists.at(operands, i -> !varies.get(i))
        .forEach(operand -> guards.add(guard("parameter " + operand.name() + " of ", operand)));
    outputs.forEach(output -> guards.add(guard("a field that is read by ", output)));
    Value zero = guards.stream().reduce(builder::add).orElseThrow();
    List<Value> joined = new ArrayList<>();
    Lists.forEachPair(
        outputs,
        tangents,
        (output, tangent) -> joined.add(zip(
            Ruled.RESULT,
            output,
            tangent,
            (y, t) ->
                Markers.attach(builder, y, builder.add(t, builder.convert(zero, t.type()))))));
    return joined;
  }

  private Value guard(String what, Value value) {
    Conduct conduct =
        Conduct.of(Conduct.Trait.REPEATABLE, Conduct.Trait.INSPECTS, Conduct.Trait.TAKES_CONSTANTS);
    Foreign guard =
        new Foreign(Template.of(Template.Form.PRIMARY, "0.0"), conduct, what + ruled.name());
    return builder.value(guard, Scalar.DOUBLE, value);
  }

  private Value describe(Value operand) {
    return Value.text("argument " + operand.name() + " of " + ruled.name());
  }

  /** Calls one of the runtime's checks on arguments. */
  private void check(String method, Value... arguments) {
    Template code = Template.call(ObjectType.runtime("RuleChecks"), method, 0, arguments.length);
    builder.effect(new Foreign(code, Conduct.PURE, ruled.name()), arguments);
  }
}
