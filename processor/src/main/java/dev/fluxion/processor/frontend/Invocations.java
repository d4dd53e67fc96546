package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** The code that calls a method on operands of its erased parameter types, whatever its type arguments were. */
final class Invocations {
  private final TypeMapper types;
  private final Bridges bridges;

  Invocations(TypeMapper types, Bridges bridges) {
    this.types = types;
    this.bridges = bridges;
  }

  Template of(CallSite site) {
    ExecutableElement method = site.method();
    int count = Bridges.operandTypes(method).size();
    if (site.is(CallSite.Feature.SUPER)) {
      return Template.of(
          Template.Form.STATEMENT,
          bridges.superInvoker(method, site.caller()),
          argumentList(0, count));
    } else if (!isInReach(site)) {
      return Template.of(
          Template.Form.STATEMENT, bridges.invoker(method, site.caller()), argumentList(0, count));
    }
    return types.staysGeneric(method, method.getReturnType())
        ? Template.cast(types.erasure(method.getReturnType()), direct(method, count))
        : Template.of(Template.Form.STATEMENT, direct(method, count));
  }

  /** The erased types of a call's operands. A public method of a hidden library class is called on its subclass. */
  List<Type> parametersOf(CallSite site) {
    List<Type> parameters = Lists.map(Bridges.operandTypes(site.method()), types::erasure);
    if (isInheritedFromHidden(site)) {
      parameters.set(0, types.erasure(site.operandTypes().get(0)));
    }
    return parameters;
  }

  List<Type> resultsOf(ExecutableElement method) {
    return types.results(
        method.getKind() == ElementKind.CONSTRUCTOR
            ? Syntax.owner(method).asType()
            : method.getReturnType());
  }

  private boolean isInheritedFromHidden(CallSite site) {
    ExecutableElement method = site.method();
    return method.getKind() == ElementKind.METHOD
        && !Syntax.isStatic(method)
        && method.getModifiers().contains(Modifier.PUBLIC)
        && !types.isAccessible(method)
        && types.isCompiled(Syntax.owner(method))
        && types.hasNameableClass(site.operandTypes().get(0));
  }

  private boolean isInReach(CallSite site) {
    ExecutableElement method = site.method();
    return (types.isAccessible(method) || isInheritedFromHidden(site))
        && !(method.getKind() == ElementKind.CONSTRUCTOR
            && Bridges.receiverType(method).isPresent())
        && (method.getReturnType().getKind() == TypeKind.VOID
            || types.hasNameableClass(method.getReturnType()))
        && method.getParameters().stream()
            .map(Element::asType)
            .allMatch(type -> types.hasNameableClass(type) && !hasSeveralBounds(type));
  }

  private static boolean hasSeveralBounds(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY
        ? hasSeveralBounds(TypeMapper.component(type))
        : type instanceof TypeVariable variable
            && variable.getUpperBound().getKind() == TypeKind.INTERSECTION;
  }

  /** A call as it would be written by hand. */
  List<Template.Part> direct(ExecutableElement method, int count) {
    Type owner = types.erasure(Syntax.owner(method).asType());
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return Template.parts("new ", owner, argumentList(0, count));
    }
    boolean isStatic = Syntax.isStatic(method);
    Object receiver = isStatic ? owner : Template.TIGHT;
    return Template.call(receiver, Syntax.name(method), isStatic ? 0 : 1, count).parts();
  }

  /** The operands in a range of positions, in parentheses. */
  static List<Template.Part> argumentList(int from, int to) {
    return Template.parts("(", Template.arguments(from, to), ")");
  }
}
