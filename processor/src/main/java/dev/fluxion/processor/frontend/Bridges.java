package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.graph.Wildcard;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Describes how generated code reaches the classes and members that it may not name. */
final class Bridges {
  private static final ObjectType CLASS =
      new ObjectType("java.lang", List.of("Class"), List.of(new Wildcard(ObjectType.OBJECT, true)));

  private final Javac javac;
  private final TypeMapper types;

  Bridges(Javac javac, TypeMapper types) {
    this.javac = javac;
    this.types = types;
  }

  /** An expression for the {@code Class} of a type. */
  List<Template.Part> classObject(TypeMirror type) {
    if (type.getKind() == TypeKind.VOID) {
      return Template.parts("void.class");
    }
    if (types.hasNameableClass(type)) {
      return Template.parts(types.erasure(type), ".class");
    }
    if (type.getKind() == TypeKind.ARRAY) {
      return Template.parts(classObject(TypeMapper.component(type)), ".arrayType()");
    }
    TypeElement element = (TypeElement) javac.types.asElement(javac.types.erasure(type));
    Value name = Value.text(types.binaryName(element));
    List<Template.Part> lookUp = Template.parts(
        ObjectType.runtime("Members"),
        ".type(",
        ObjectType.of("java.lang.invoke", "MethodHandles"),
        ".lookup(), ",
        new Template.Constant(name),
        ")");
    return List.of(new Template.Cached(nameOf(element) + "Class", CLASS, lookUp));
  }

  /** A bridge to a method or constructor. An inner class's outer instance is its receiver. */
  Template.Bridge invoker(ExecutableElement method) {
    return invoker(method, types::erasure);
  }

  /** A bridge whose parameters keep the type arguments that generated code can name. */
  Template.Bridge genericInvoker(ExecutableElement method) {
    return invoker(method, type -> types.isExact(type) ? types.map(type) : types.erasure(type));
  }

  private Template.Bridge invoker(ExecutableElement method, Function<TypeMirror, Type> mapping) {
    TypeElement owner = Syntax.owner(method);
    boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
    List<VariableElement> captured = captures(method).orElse(List.of());
    List<TypeMirror> declared = Lists.concat(
        Lists.map(method.getParameters(), Element::asType), Lists.map(captured, Element::asType));
    List<TypeMirror> parameters = Lists.concat(receiverType(method).stream().toList(), declared);
    String descriptor = (constructs ? parameters : declared)
        .stream().map(types::descriptor).collect(Collectors.joining("", "(", ")"));
    Type result = types.mapResult(constructs ? owner.asType() : method.getReturnType());
    return new Template.Bridge(
        constructs ? Template.Access.CONSTRUCTOR : Template.Access.METHOD,
        types.binaryName(owner),
        constructs ? "new" + nameOf(owner) : Syntax.name(method),
        descriptor + types.descriptor(method.getReturnType()),
        Lists.map(parameters, mapping),
        method.isVarArgs() && captured.isEmpty(),
        result == null ? null : result.erasure(),
        Lists.map(method.getThrownTypes(), types::erasure));
  }

  private static String nameOf(TypeElement type) {
    return type.getNestingKind() == NestingKind.ANONYMOUS ? "Anonymous" : Syntax.name(type);
  }

  Template.Bridge getter(VariableElement field) {
    return accessor(field, Template.Access.GETTER, List.of());
  }

  /** A bridge that sets a field and returns the new value, as an assignment does. */
  Template.Bridge setter(VariableElement field) {
    return accessor(field, Template.Access.SETTER, List.of(field.asType()));
  }

  private Template.Bridge accessor(
      VariableElement field, Template.Access access, List<TypeMirror> arguments) {
    return new Template.Bridge(
        access,
        types.binaryName(Syntax.owner(field)),
        Syntax.name(field),
        types.descriptor(field.asType()),
        Lists.map(Lists.concat(receiverType(field).stream().toList(), arguments), types::erasure),
        false,
        types.erasure(field.asType()),
        List.of());
  }

  /** The type of the object that a member is used on, if it needs one. */
  static Optional<TypeMirror> receiverType(Element member) {
    TypeElement owner = Syntax.owner(member);
    if (member.getKind() == ElementKind.CONSTRUCTOR) {
      boolean inner = owner.getNestingKind() == NestingKind.MEMBER && !Syntax.isStatic(owner);
      return inner ? Optional.of(Syntax.owner(owner).asType()) : Optional.empty();
    }
    return Syntax.isStatic(member) ? Optional.empty() : Optional.of(owner.asType());
  }

  /** What a constructor takes after its declared parameters, unless that cannot be known. */
  Optional<List<VariableElement>> captures(ExecutableElement method) {
    return method.getKind() == ElementKind.CONSTRUCTOR
        ? new Captures(javac).of(Syntax.owner(method))
        : Optional.of(List.of());
  }
}
