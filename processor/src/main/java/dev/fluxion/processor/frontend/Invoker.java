package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** Traces a call on values: as an operation of the graph, a call of a traced function, or foreign code. */
final class Invoker {
  private final Tracer tracer;
  private final Builder builder;
  final Conversions conversions;

  Invoker(Tracer tracer, Builder builder) {
    this.tracer = tracer;
    this.builder = builder;
    conversions = new Conversions(tracer, builder);
  }

  /**
   * Gives the call's erased result, unless the method is {@code void}.
   *
   * @param given the receiver or outer instance if there is one, the arguments, and for a
   *     constructor, what its class captures
   */
  List<Value> invoke(CallSite site, List<Value> given) {
    ExecutableElement method = site.method();
    if (JdkConducts.isArrayClone(method)) {
      return List.of(builder.apply(Memory.CLONE, given.get(0)));
    } else if (TensorCalls.closesTemporary(site)) {
      return List.of();
    }
    List<Type> parameters = tracer.invocations.parametersOf(site);
    List<Value> operands = conversions.coerce(given.subList(0, parameters.size()), parameters);
    operands.addAll(Lists.from(given, parameters.size()));
    List<Type> results = tracer.invocations.resultsOf(method);
    boolean overstates =
        method.getThrownTypes().stream().anyMatch(type -> type.getKind() == TypeKind.TYPEVAR);
    Supplier<List<Value>> call = () -> builder.results(target(site, operands), operands, results);
    return intrinsic(method, operands)
        .orElseGet(() -> overstates ? Attempts.unchecked(builder, call) : call.get());
  }

  private Op target(CallSite site, List<Value> operands) {
    ExecutableElement method = site.method();
    // Even through super, what a clone is depends on its receiver's class.
    if (Syntax.isOverridable(method)
        && (!site.is(CallSite.Feature.SUPER) || Clones.isObjectClone(method))) {
      return new Control.Dispatch(new VirtualMethod(tracer, site));
    }
    return tracer.ruledCalls.covers(method)
        ? new Control.Call(tracer.ruledCalls.exact(site))
        : exactTarget(site, operands);
  }

  /** Runs exactly the method that a call names, as if it had no rule. */
  List<Value> withoutRule(CallSite site, List<Value> operands) {
    return builder.results(
        exactTarget(site, operands), operands, tracer.invocations.resultsOf(site.method()));
  }

  private Op exactTarget(CallSite site, List<Value> operands) {
    ExecutableElement method = site.method();
    Optional<Library> library = tracer.conducts.jdk.libraryFunction(method);
    if (tracer.shipped.of(method).isPresent()) {
      return foreign(site, Conduct.of(Conduct.Trait.ALLOCATES, Conduct.Trait.NEVER_NULL));
    } else if (library.isPresent()) {
      return library.get();
    } else if (tracer.javac.declaration(method).isEmpty()) {
      return tracer
          .models
          .of(site)
          .or(() -> tracer.nestedCalls.of(site))
          .<Op>map(Control.Call::new)
          .or(() -> tracer.tensorCalls.of(site))
          .orElseGet(() -> foreign(site, tracer.conducts.of(site)));
    }
    if (method.getKind() == ElementKind.METHOD && !Syntax.isStatic(method)) {
      builder.effect(ObjectOp.REQUIRE_NON_NULL, operands.get(0));
    }
    return new Control.Call(tracer.callees.of(site));
  }

  /** Leaves a call to the method as it is compiled. */
  List<Value> asForeign(CallSite site, Conduct conduct, List<Value> operands) {
    return builder.results(
        foreign(site, conduct), operands, tracer.invocations.resultsOf(site.method()));
  }

  private Foreign foreign(CallSite site, Conduct conduct) {
    return new Foreign(tracer.invocations.of(site), conduct, Syntax.describe(site.method()));
  }

  private Optional<List<Value>> intrinsic(ExecutableElement method, List<Value> operands) {
    Optional<Field> field = tracer.fields.returnedBy(method);
    if (field.isPresent()) {
      return Optional.of(List.of(builder.get(field.get(), operands)));
    } else if (Syntax.isNullCheck(method)) {
      Template code =
          Template.of(Template.Form.STATEMENT, tracer.invocations.direct(method, operands.size()));
      Op check = operands.size() == 1
          ? ObjectOp.REQUIRE_NON_NULL
          : new Foreign(code, Conduct.PURE.holding(Set.of(0)), Syntax.describe(method));
      builder.node(check, operands, List.of());
      return Optional.of(List.of(operands.get(0)));
    }
    return new OptionalDoubles(tracer, builder).call(method, operands).map(List::of);
  }
}
