package dev.fluxion.processor.frontend;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** A reference to a method that the generated class cannot name, and so reaches by a bridge. */
final class HiddenReference {
  private final MethodTrace trace;
  private final Javac javac;
  private final MemberReferenceTree tree;
  private final ExecutableElement method;
  private final Template.Bridge bridge;

  HiddenReference(MethodTrace trace, MemberReferenceTree tree) {
    this.trace = trace;
    this.tree = tree;
    javac = trace.javac;
    method = (ExecutableElement) javac.elementOf(tree);
    bridge = trace.tracer.bridges.invoker(method);
  }

  List<Template.Part> copy() {
    if (trace.tracer.bridges.captures(method).filter(List::isEmpty).isEmpty()) {
      return refusal("a reference to the constructor of a class that uses local variables");
    }
    Tree qualifier = tree.getQualifierExpression();
    if (javac.findElement(qualifier).filter(e -> e instanceof TypeElement).isPresent()) {
      return unbound();
    }
    return Usage.local(javac, qualifier)
        .filter(receiver -> !method.isVarArgs())
        .map(this::bound)
        .orElseGet(() -> refusal("a reference to " + Syntax.describe(method) + " on this object"));
  }

  private List<Template.Part> unbound() {
    Optional<TypeMirror> receiver = javac
        .functionOf(tree)
        .filter(function -> Bridges.receiverType(method).isPresent() && !method.isVarArgs())
        .flatMap(function -> function.getParameterTypes().stream().findFirst())
        .map(TypeMirror.class::cast);
    List<Template.Part> cast = receiver.map(this::cast).orElse(List.of());
    if (cast.isEmpty()) {
      return Template.parts(new Template.Self(), "::", bridge);
    }
    List<String> names = Lists.concat(List.of(trace.unusedName("receiver")), parameterNames());
    return lambda(names, cast, names);
  }

  /** As the reference does, this fails at once if the receiver is null. */
  private List<Template.Part> bound(VariableElement receiver) {
    String name = Syntax.name(receiver);
    List<String> names = parameterNames();
    return Template.parts(
        ObjectType.of("java.util", "Objects"),
        ".requireNonNull(" + name + ") == null ? null : ",
        lambda(names, cast(receiver.asType()), Lists.concat(List.of(name), names)));
  }

  /** The cast that gives a bridge's erased result the type that the receiver gives it. */
  private List<Template.Part> cast(TypeMirror receiver) {
    boolean returnsNothing = javac
        .functionOf(tree)
        .filter(function -> function.getReturnType().getKind() == TypeKind.VOID)
        .isPresent();
    if (returnsNothing
        || !(receiver instanceof DeclaredType declared)
        || method.getKind() != ElementKind.METHOD) {
      return List.of();
    }
    TypeMirror result = ((ExecutableType) javac.types.asMemberOf(declared, method)).getReturnType();
    Type wanted = trace.types.mapResult(result);
    return wanted == null || wanted.equals(bridge.result())
        ? List.of()
        : Template.parts("(", wanted, ") ");
  }

  private List<String> parameterNames() {
    return Lists.map(method.getParameters(), p -> trace.unusedName(Syntax.name(p)));
  }

  private List<Template.Part> lambda(
      List<String> parameters, List<Template.Part> cast, List<String> arguments) {
    return Template.parts(
        "(" + String.join(", ", parameters) + ") -> ",
        cast,
        new Template.Self(),
        ".",
        bridge,
        "(" + String.join(", ", arguments) + ")");
  }

  private static List<Template.Part> refusal(String what) {
    return List.of(new Template.Obstacle(what));
  }
}
