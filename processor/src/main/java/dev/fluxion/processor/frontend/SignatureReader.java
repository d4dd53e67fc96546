package dev.fluxion.processor.frontend;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads and checks what an annotated method declares: its inputs and its result. */
final class SignatureReader {
  private final Javac javac;
  private final TypeMapper types;
  private final ExecutableElement method;
  private final Origin origin;
  private final List<Problem> problems = new ArrayList<>();

  SignatureReader(Javac javac, TypeMapper types, ExecutableElement method, Origin origin) {
    this.javac = javac;
    this.types = types;
    this.method = method;
    this.origin = origin;
  }

  Signature read() {
    String name = Syntax.name(method);
    if (!Syntax.isStatic(method) || javac.declaration(method).isEmpty()) {
      String why = Syntax.isStatic(method) ? " has no body" : " is an instance method";
      throw new Refusal(Message.UNSUPPORTED_METHOD.at(origin, name + why));
    }
    TreePath path = javac.declaration(method).orElseThrow();
    Refusal.throwIfAny(
        javac.errorIn(javac.source(path), path.getLeaf()).stream().toList());
    Type result = types.mapResult(method.getReturnType());
    if (result != null && !result.isDifferentiable()) {
      problems.add(Message.UNSUPPORTED_RESULT.at(origin, method.getReturnType()));
    }
    List<String> wrt = wrt();
    wrt.forEach(this::checkNamesAnInput);
    List<Signature.Parameter> parameters =
        Lists.map(method.getParameters(), parameter -> read(parameter, wrt));
    if (problems.isEmpty() && parameters.stream().noneMatch(Signature.Parameter::active)) {
      problems.add(Message.NO_ACTIVE_INPUT.at(origin, name));
    }
    Refusal.throwIfAny(problems);
    return new Signature(
        name,
        visibility(),
        method.isVarArgs(),
        parameters,
        result,
        Lists.map(method.getThrownTypes(), types::erasure),
        origin);
  }

  private Signature.Visibility visibility() {
    if (method.getModifiers().contains(Modifier.PUBLIC)) {
      return Signature.Visibility.PUBLIC;
    }
    return method.getModifiers().contains(Modifier.PROTECTED)
        ? Signature.Visibility.PROTECTED
        : Signature.Visibility.PACKAGE;
  }

  private Signature.Parameter read(VariableElement parameter, List<String> wrt) {
    String name = Syntax.name(parameter);
    TypeMirror declared = parameter.asType();
    Type type = types.isExact(declared) ? types.map(declared) : types.erasure(declared);
    boolean active = wrt.isEmpty()
        ? !isConstant(parameter) && holdsNumbers(declared, new HashSet<>())
        : wrt.contains(name);
    if (active && !type.isDifferentiable()) {
      Tree tree = Objects.requireNonNull(javac.trees.getTree(parameter));
      Origin place = javac.source(javac.trees.getPath(method)).origin(tree);
      problems.add(Message.UNSUPPORTED_INPUT.at(place, name, declared));
    }
    return new Signature.Parameter(name, type, active);
  }

  /** Whether a parameter of this type is an input unless the user says otherwise. */
  private boolean holdsNumbers(TypeMirror type, Set<Element> seen) {
    if (type.getKind() == TypeKind.ARRAY) {
      return holdsNumbers(TypeMapper.component(type), seen);
    }
    if (type instanceof DeclaredType declared && seen.add(declared.asElement())) {
      return ((TypeElement) declared.asElement())
          .getRecordComponents().stream()
              .anyMatch(part -> !isConstant(part) && holdsNumbers(part.asType(), seen));
    }
    return type.getKind() == TypeKind.DOUBLE || type.getKind() == TypeKind.FLOAT;
  }

  private void checkNamesAnInput(String name) {
    Optional<? extends VariableElement> parameter =
        method.getParameters().stream().filter(p -> Syntax.name(p).equals(name)).findFirst();
    if (parameter.isEmpty()) {
      problems.add(Message.BAD_WRT.at(origin, name, "is not a parameter"));
    } else if (isConstant(parameter.get())) {
      problems.add(Message.BAD_WRT.at(origin, name, "is marked @Constant"));
    }
  }

  private static boolean isConstant(Element element) {
    return Syntax.annotation(element, "Constant").isPresent();
  }

  private List<String> wrt() {
    List<String> names = new ArrayList<>();
    Syntax.annotation(method, "Differentiable")
        .orElseThrow()
        .getElementValues()
        .forEach((member, value) -> {
          if (Syntax.name(member).equals("wrt") && value.getValue() instanceof List<?> items) {
            items.forEach(item -> names.add(((AnnotationValue) item).getValue().toString()));
          }
        });
    return names;
  }
}
