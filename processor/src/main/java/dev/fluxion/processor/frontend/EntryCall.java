package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** The call that a derivative stands for. If the method may be overridden, that call is virtual. */
final class EntryCall {
  private final Tracer tracer;
  private final ExecutableElement method;
  private final TypeElement owner;

  EntryCall(Tracer tracer, ExecutableElement method) {
    this.tracer = tracer;
    this.method = method;
    owner = Syntax.owner(method);
  }

  /** The method itself, or a function that dispatches over its known overrides. */
  Procedure.Id function(Origin origin) {
    CallSite site = CallSite.of(method);
    if (!dispatches()) {
      return tracer.ruledCalls.covers(method)
          ? tracer.ruledCalls.exact(site)
          : tracer.callees.of(site);
    }
    return tracer.callees.define(
        Callees.idFor(method, Procedure.Kind.METHOD),
        new Callees.Definition(
            origin,
            tracer.callees.parametersOf(method),
            tracer.invocations.resultsOf(method),
            tracer.invocations.of(site),
            (builder, operands) -> new Invoker(tracer, builder).invoke(site, operands)));
  }

  /** The statement that refuses a receiver whose class overrides the method unknown to the build. */
  Optional<Template> receiverCheck() {
    if (!Syntax.isOverridable(method) || dispatches()) {
      return Optional.empty();
    }
    return Optional.of(Template.of(
        Template.Form.STATEMENT,
        ObjectType.runtime("Arguments"),
        ".requireInherited(",
        Template.LOOSE,
        ", ",
        tracer.bridges.classObject(owner.asType()),
        ", ",
        new Template.Constant(Value.text(tracer.types.runtimeKey(method))),
        ")"));
  }

  private boolean dispatches() {
    return Syntax.isOverridable(method)
        && (owner.getKind().isInterface()
            || tracer.classes.implementationsOf(owner).stream()
                .anyMatch(type ->
                    !Overrides.mostSpecific(tracer.javac, List.of(type), method).equals(method)));
  }
}
