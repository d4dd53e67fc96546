package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.graph.Wildcard;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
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
    Value name = Value.text(types.runtimeName(element));
    List<Template.Part> lookUp = Template.parts(
        ObjectType.runtime("Members"),
        ".type(",
        ObjectType.of("java.lang.invoke", "MethodHandles"),
        ".lookup(), ",
        new Template.Constant(name),
        ")");
    return List.of(new Template.Cached(Syntax.className(element) + "Class", CLASS, lookUp));
  }

  /** A bridge to a method or constructor. An inner class's outer instance is its receiver. */
  Template.Bridge invoker(ExecutableElement method, TypeElement caller) {
    boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
    return constructs
        ? invoker(
            method,
            Template.Access.CONSTRUCTOR,
            Syntax.owner(method),
            "new" + Syntax.className(Syntax.owner(method)))
        : invoker(method, Template.Access.METHOD, home(method, caller), Syntax.name(method));
  }

  /** A bridge that calls a method as {@code super.m()} does in a class. */
  Template.Bridge superInvoker(ExecutableElement method, TypeElement caller) {
    // The JVM looks for a default method only from a supertype that the class names itself.
    TypeElement through = javac.types.directSupertypes(caller.asType()).stream()
        .map(supertype -> (TypeElement) javac.types.asElement(supertype))
        .filter(supertype -> javac.supertypesOf(supertype).contains(Syntax.owner(method)))
        .findFirst()
        .orElseThrow();
    return invoker(
        method,
        Template.Access.SPECIAL,
        caller,
        javac.binaryName(through) + "." + Syntax.name(method));
  }

  /** A bridge that makes an instance of a class by running only the constructor of a compiled superclass. */
  Template.Bridge allocator(TypeElement type, ExecutableElement inherited) {
    return invoker(
        inherited, Template.Access.ALLOCATOR, type, javac.binaryName(Syntax.owner(inherited)));
  }

  private Template.Bridge invoker(
      ExecutableElement method, Template.Access access, TypeElement owner, String name) {
    boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
    List<TypeMirror> parameters = operandTypes(method);
    List<TypeMirror> described =
        constructs ? parameters : Lists.map(method.getParameters(), Element::asType);
    String descriptor =
        described.stream().map(types::descriptor).collect(Collectors.joining("", "(", ")"));
    return new Template.Bridge(
        access,
        types.runtimeName(owner),
        name,
        descriptor + types.descriptor(method.getReturnType()),
        Lists.map(parameters, types::erasure),
        types.results(constructs ? owner.asType() : method.getReturnType()).stream()
            .findFirst()
            .orElse(null),
        Lists.map(method.getThrownTypes(), types::erasure));
  }

  /** A library's protected member is reached through the subclass that uses it, as the library may be closed. */
  private TypeElement home(Element member, TypeElement caller) {
    TypeElement owner = Syntax.owner(member);
    if (javac.isInSight(owner) || !member.getModifiers().contains(Modifier.PROTECTED)) {
      return owner;
    }
    return javac.supertypesOf(caller).contains(owner)
        ? caller
        : Syntax.enclosingClass(caller).map(outer -> home(member, outer)).orElse(owner);
  }

  /** The code that reads a field, of its first operand if it is not static. */
  Template getter(VariableElement field, TypeElement user) {
    if (isInReach(field) && types.staysGeneric(field, field.asType())) {
      return Template.cast(types.erasure(field.asType()), selection(field));
    }
    return isInReach(field)
        ? Template.of(Template.Form.PRIMARY, selection(field))
        : accessor(
            Template.Access.GETTER,
            home(field, user),
            Syntax.name(field),
            receiverType(field),
            field.asType());
  }

  /** The code that sets a field to its last operand. */
  Template setter(VariableElement field, TypeElement user) {
    return isInReach(field) && !field.getModifiers().contains(Modifier.FINAL)
        ? Template.of(
            Template.Form.STATEMENT,
            selection(field),
            " = ",
            new Template.Operand(Syntax.isStatic(field) ? 0 : 1, false))
        : accessor(
            Template.Access.SETTER,
            home(field, user),
            Syntax.name(field),
            receiverType(field),
            field.asType());
  }

  private boolean isInReach(VariableElement field) {
    return types.isAccessible(field) && types.hasNameableClass(field.asType());
  }

  private List<Template.Part> selection(VariableElement field) {
    return Template.parts(
        Syntax.isStatic(field) ? types.erasure(Syntax.owner(field).asType()) : Template.TIGHT,
        "." + Syntax.name(field));
  }

  /** The code that gets or sets a field through a bridge. */
  Template accessor(
      Template.Access access,
      TypeElement owner,
      String name,
      Optional<TypeMirror> holder,
      TypeMirror type) {
    boolean gets = access == Template.Access.GETTER;
    List<Type> parameters = Lists.map(
        Lists.concat(holder.stream().toList(), gets ? List.of() : List.of(type)), types::erasure);
    Template.Bridge bridge = new Template.Bridge(
        access,
        types.runtimeName(owner),
        name,
        "",
        parameters,
        gets ? types.erasure(type) : null,
        List.of());
    return Template.of(
        Template.Form.STATEMENT, bridge, Invocations.argumentList(0, parameters.size()));
  }

  /** The types of a method's receiver, if it has one, and of its parameters. */
  static List<TypeMirror> operandTypes(ExecutableElement method) {
    return Lists.concat(
        receiverType(method).stream().toList(), Lists.map(method.getParameters(), Element::asType));
  }

  /** The type of the object that a member is used on, if it needs one. */
  static Optional<TypeMirror> receiverType(Element member) {
    TypeElement owner = Syntax.owner(member);
    if (member.getKind() == ElementKind.CONSTRUCTOR) {
      return Syntax.enclosingClass(owner)
          .filter(outer -> Syntax.isInner(owner))
          .map(Element::asType);
    }
    return Syntax.isStatic(member) ? Optional.empty() : Optional.of(owner.asType());
  }
}
