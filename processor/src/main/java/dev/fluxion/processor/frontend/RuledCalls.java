package dev.fluxion.processor.frontend;

import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.rule.RecordShape;
import dev.fluxion.processor.rule.Ruled;
import dev.fluxion.processor.rule.RuledCall;
import dev.fluxion.processor.rule.TracedVjp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** The functions that stand for calls of methods with rules. */
final class RuledCalls {
  private final Tracer tracer;
  private final Map<Procedure.Id, Procedure.Id> plainCalls = new HashMap<>();

  private final Map<Procedure.Id, Procedure.Id> tracedCalls = new HashMap<>();

  RuledCalls(Tracer tracer) {
    this.tracer = tracer;
  }

  boolean covers(ExecutableElement method) {
    return !tracer.javac.rules.find(method).isEmpty()
        || tracer.shipped.of(method).isPresent();
  }

  /** The function for a call that runs exactly this method. */
  Procedure.Id exact(CallSite site) {
    return define(
        site,
        (builder, operands) -> new Invoker(tracer, builder).withoutRule(site, operands),
        false);
  }

  /** The function for a virtual call on a class out of sight, which might override the method. */
  Procedure.Id inherited(CallSite site, Callees.Code foreignCall) {
    return define(site, foreignCall, !site.method().getModifiers().contains(Modifier.ABSTRACT));
  }

  Procedure.Id plain(Procedure.Id ruled) {
    return Maps.get(plainCalls, ruled);
  }

  Procedure.Id traced(Procedure.Id ruled) {
    return tracedCalls.getOrDefault(ruled, ruled);
  }

  private Procedure.Id define(CallSite site, Callees.Code plainCall, boolean mayBeOverridden) {
    Procedure.Id plain = tracer.callees.glue(site, Procedure.Kind.TARGET, plainCall);
    Function<Boolean, Procedure.Id> call =
        traced -> tracer.callees.glue(site, Procedure.Kind.RULED, (builder, operands) -> {
          if (mayBeOverridden) {
            requireNotOverridden(builder, site.method(), operands.get(0));
          }
          return emit(builder, site, plain, operands, traced);
        });
    Procedure.Id ruled = call.apply(false);
    plainCalls.put(ruled, plain.standingFor(new Control.Call(ruled)));
    tracedCalls.put(ruled, call.apply(true).standingFor(new Control.Call(ruled)));
    return ruled;
  }

  private List<Value> emit(
      Builder builder, CallSite site, Procedure.Id plain, List<Value> operands, boolean traced) {
    ExecutableElement target = site.method();
    List<Type> results = tracer.invocations.resultsOf(target);
    Rules.Found found = tracer.javac.rules.find(target);
    if (found.isEmpty()) {
      Lists.forEachPair(
          Lists.from(operands, Syntax.isStatic(target) ? 0 : 1),
          List.of("x", "y", "z").subList(0, target.getParameters().size()),
          Value::suggestName);
      ShippedCall call =
          new ShippedCall(tracer, builder, target, tracer.shipped.of(target).orElseThrow());
      return RuledCall.build(builder, call.describe(calling(builder, plain, results)), operands)
          .stream()
          .toList();
    }
    Refusal.throwIfAny(tracer.javac.rules.ownConflict(target).stream().toList());
    if (tracer.javac.rules.obstacle(target, builder.origin()).isPresent()) {
      // This is an error only if a derivative reaches it, and is then explained.
      Conduct conduct =
          tracer.conducts.jdk.declares(target) ? tracer.conducts.of(site) : Conducts.ANYTHING;
      return new Invoker(tracer, builder).asForeign(site, conduct, operands);
    }
    Lists.forEachPair(
        operands,
        found.rules().get(0).operands(),
        (value, operand) -> value.suggestName(Syntax.name(operand.parameter())));
    Optional<Ruled.Jvp> jvp = found
        .of(Rule.Kind.JVP)
        .filter(tracer.javac.rules::hasBody)
        .map(rule -> new Ruled.Jvp(
            rule.varies(), (arguments, outputs) -> calling(builder, rule).apply(arguments)));
    if (traced && jvp.isEmpty()) {
      jvp = found
          .of(Rule.Kind.VJP)
          .map(rule ->
              TracedVjp.asJvp(builder, rule.varies(), results.isEmpty(), calling(builder, rule)));
    }
    Optional<Ruled.Vjp> vjp = found.of(Rule.Kind.VJP).filter(rule -> !traced).map(rule -> {
      CallSite call = CallSite.of(rule.method());
      return VjpAdapter.of(
          rule, tracer.invocations.of(call), tracer.invocations.parametersOf(call));
    });
    Map<Integer, RecordShape> records = new HashMap<>();
    found
        .rules()
        .get(0)
        .records()
        .forEach((position, type) -> records.put(position, shapeOf(builder, type)));
    Ruled ruled =
        new Ruled(Syntax.describe(target), calling(builder, plain, results), records, jvp, vjp);
    return RuledCall.build(builder, ruled, operands).stream().toList();
  }

  private RecordShape shapeOf(Builder builder, TypeElement type) {
    List<Field> components = new ArrayList<>();
    Map<Field, RecordShape> nested = new HashMap<>();
    for (VariableElement component : Syntax.instanceFields(type)) {
      Field field = tracer.fields.of(component);
      components.add(field);
      RuleRecords.of(component.asType())
          .ifPresent(inner -> nested.put(field, shapeOf(builder, inner)));
    }
    Procedure.Id constructor =
        tracer.callees.of(RuleRecords.implicitConstructor(tracer.javac, type).orElseThrow());
    List<Type> made = tracer.types.results(type.asType());
    return new RecordShape(
        components,
        nested,
        values -> tracer.callees.call(builder, constructor, values, made).get(0));
  }

  private Function<List<Value>, Optional<Value>> calling(Builder builder, Rule rule) {
    return calling(
        builder, tracer.callees.of(rule.method()), tracer.invocations.resultsOf(rule.method()));
  }

  private Function<List<Value>, Optional<Value>> calling(
      Builder builder, Procedure.Id callee, List<Type> results) {
    return operands ->
        tracer.callees.call(builder, callee, operands, results).stream().findFirst();
  }

  private void requireNotOverridden(Builder builder, ExecutableElement method, Value receiver) {
    List<Value> operands = List.of(
        receiver,
        Value.text(tracer.javac.binaryName(Syntax.owner(method))),
        Value.text(tracer.types.runtimeKey(method)));
    Template code =
        Template.call(ObjectType.runtime("RuleChecks"), "requireNotOverridden", 0, operands.size());
    builder.node(
        new Foreign(code, Conduct.PURE.holding(Set.of(0)), Syntax.describe(method)),
        operands,
        List.of());
  }

  /** A JVP rule as a function of its tangents alone, so that it can be checked without a caller. */
  Tracer.Traced alone(Rule rule, Origin origin) {
    ExecutableElement method = rule.method();
    List<Value> values = tracer.callees.parametersOf(method);
    Set<String> primal =
        Set.copyOf(Lists.map(rule.operands(), operand -> Syntax.name(operand.parameter())));
    List<Signature.Parameter> parameters = Lists.map(
        values,
        value -> new Signature.Parameter(
            value.name(),
            value.type(),
            primal.contains(value.name()) ? null : new Shape.Numbers(value.type())));
    List<Type> results = tracer.invocations.resultsOf(method);
    Procedure.Id entry = tracer.callees.define(
        Callees.idFor(method, Procedure.Kind.RULED),
        new Callees.Definition(
            origin,
            values,
            results,
            Template.NONE,
            (builder, operands) ->
                tracer.callees.call(builder, tracer.callees.of(method), operands, results)));
    Signature signature = new Signature(
        Syntax.name(method),
        Signature.Visibility.PACKAGE,
        false,
        false,
        Optional.empty(),
        1,
        parameters,
        results.stream().findFirst().map(Shape.Numbers::new).orElse(null),
        List.of(),
        origin);
    return new Tracer.Traced(signature, entry, tracer.callees, () -> List.copyOf(tracer.problems));
  }
}
