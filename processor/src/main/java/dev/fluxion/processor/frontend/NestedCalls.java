package dev.fluxion.processor.frontend;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.plain.Plain;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** The functions that stand for calls of generated methods, so that a derivative can pass through another. */
final class NestedCalls {
  private final Tracer tracer;
  private final Tracer.Differentiator differentiator;
  private final Map<List<Object>, Plain> derived = new HashMap<>();
  private final Set<ExecutableElement> underWay = new HashSet<>();

  /** A kind of generated method, by how its class's name and its own end. */
  enum Form {
    GRADIENT("Grad", ""),
    VJP("Grad", "Vjp"),
    VALUE("Grad", "Value"),
    JVP("Jvp", "");

    private final String classSuffix;
    private final String suffix;

    Form(String classSuffix, String suffix) {
      this.classSuffix = classSuffix;
      this.suffix = suffix;
    }

    /** Whether a parameter is followed by its tangent or its buffer. */
    boolean pairs(Signature.Parameter parameter) {
      return parameter.active()
          && (this == JVP || (this == VJP && parameter.type().isArray()));
    }
  }

  NestedCalls(Tracer tracer, Tracer.Differentiator differentiator) {
    this.tracer = tracer;
    this.differentiator = differentiator;
  }

  /** The function for a call, if it is of a gradient, a VJP or a JVP of a method in sight. */
  Optional<Procedure.Id> of(CallSite site) {
    ExecutableElement generated = site.method();
    TypeElement owner = Syntax.owner(generated);
    TypeElement origin = tracer.javac.generated.originOf(owner).orElse(null);
    if (origin == null || !tracer.javac.isInSight(origin)) {
      return Optional.empty();
    }
    for (ExecutableElement method : ElementFilter.methodsIn(origin.getEnclosedElements())) {
      for (Form form : Form.values()) {
        if (Syntax.name(owner).endsWith(form.classSuffix)
            && Syntax.name(generated).equals(Syntax.name(method) + form.suffix)
            && Syntax.isAnnotated(method, "Differentiable")
            && takes(site, form, tracer.task(method).trace().signature())) {
          Callees.Code code = (builder, operands) -> emit(builder, site, form, method, operands);
          return Optional.of(tracer.callees.once(generated, () -> tracer.callees.glue(site, code)));
        }
      }
    }
    return Optional.empty();
  }

  private boolean takes(CallSite site, Form form, Signature signature) {
    List<Type> given = tracer.invocations.parametersOf(site);
    int position = 0;
    for (Signature.Parameter parameter : signature.parameters()) {
      if (position >= given.size()
          || !given.get(position).equals(parameter.type().erasure())) {
        return false;
      }
      position += form.pairs(parameter) ? 2 : 1;
    }
    return given.size() == position + (form == Form.VJP && signature.result() != null ? 1 : 0);
  }

  private List<Value> emit(
      Builder builder, CallSite site, Form form, ExecutableElement method, List<Value> operands) {
    Tracer.Traced traced = tracer.task(method).trace();
    if (form == Form.VALUE) {
      return tracer.callees.call(
          builder, traced.method(), operands, tracer.invocations.resultsOf(site.method()));
    }
    return new NestedCall(
            tracer, builder, form, traced.signature(), derive(method, traced, form != Form.JVP))
        .emit(site.method(), operands);
  }

  private Plain derive(ExecutableElement method, Tracer.Traced traced, boolean reverse) {
    List<Object> key = List.of(method, reverse);
    if (!derived.containsKey(key)) {
      if (!underWay.add(method)) {
        throw new Refusal(
            Message.CIRCULAR.at(traced.signature().origin(), Syntax.describe(method)));
      }
      try {
        derived.put(key, differentiator.derive(traced, reverse));
      } finally {
        underWay.remove(method);
      }
    }
    return Maps.get(derived, key);
  }
}
