package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Describes the fields of the classes in sight, those that javac adds, and the numbers in boxes. */
final class Fields {
  private final Tracer tracer;
  private final Javac javac;
  private final Map<Object, Field> known = new HashMap<>();

  Fields(Tracer tracer) {
    this.tracer = tracer;
    javac = tracer.javac;
  }

  Field of(VariableElement field) {
    return known.computeIfAbsent(field, unused -> describe(field));
  }

  private Field describe(VariableElement field) {
    javac.lombok.requireAccessAsWritten(field);
    TypeElement owner = Syntax.owner(field);
    Template getter = ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
        .filter(accessor -> returns(accessor, field))
        .findFirst()
        .map(accessor -> tracer.invocations.of(CallSite.of(accessor)))
        .orElseGet(() -> tracer.bridges.getter(field, owner));
    return new Field(
        tracer.javac.binaryName(owner),
        Syntax.name(field),
        tracer.types.erasure(field.asType()),
        Bridges.receiverType(field).map(tracer.types::erasure).orElse(null),
        mutabilityOf(field),
        !Syntax.isAnnotated(field, "Constant") && holdsInputs(field.asType()),
        getter,
        tracer.bridges.setter(field, owner),
        tracer.classes.shadowClassOf(owner));
  }

  private Field.Mutability mutabilityOf(VariableElement field) {
    if (field.getModifiers().contains(Modifier.VOLATILE)) {
      return Field.Mutability.VOLATILE;
    } else if (!field.getModifiers().contains(Modifier.FINAL)) {
      return Field.Mutability.MUTABLE;
    }
    TypeElement owner = Syntax.owner(field);
    return javac.generated.isHolder(owner)
            || Records.of(tracer, owner)
                .filter(record -> !record.holdsTwin(field))
                .isPresent()
        ? Field.Mutability.FIXED
        : Field.Mutability.FINAL;
  }

  /** Whether a value of a type may hold numbers that Fluxion can see. A library's own objects are constants. */
  private boolean holdsInputs(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return holdsInputs(TypeMapper.component(type));
    }
    if (!(javac.types.asElement(javac.types.erasure(type)) instanceof TypeElement element)) {
      return tracer.types.erasure(type).isFloating();
    }
    if (javac.isInSight(element)) {
      return element.getKind() != ElementKind.ENUM;
    }
    return element
            .getQualifiedName()
            .toString()
            .matches("java\\.lang\\.(Object|Number|Double|Float)|java\\.util\\.Optional(Double)?")
        || TensorCalls.isTensor(element.asType())
        || javac.isSubtype(type, "java.lang.Iterable")
        || javac.isSubtype(type, "java.util.Map")
        || (!element.getModifiers().contains(Modifier.FINAL)
            && !javac.subtypesOf(element).isEmpty());
  }

  /** The field that a method does nothing but return, if it has no body to say so. */
  Optional<Field> returnedBy(ExecutableElement method) {
    TypeElement owner = Syntax.owner(method);
    return hasPlainAccessors(owner)
        ? ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
            .filter(field -> returns(method, field))
            .findFirst()
            .map(this::of)
        : Optional.empty();
  }

  private boolean hasPlainAccessors(TypeElement type) {
    return (type.getKind() == ElementKind.RECORD && javac.isInSight(type))
        || javac.generated.isHolder(type)
        || ShippedRules.isPair(type);
  }

  private boolean returns(ExecutableElement method, VariableElement field) {
    return Syntax.name(field).equals(Syntax.name(method))
        && method.getParameters().isEmpty()
        && !Syntax.isStatic(field)
        && hasPlainAccessors(Syntax.owner(field))
        && javac.declaration(method).isEmpty();
  }

  /** The number in a {@code Double} or a {@code Float}. */
  Field boxed(Scalar scalar) {
    return inBox(scalar.boxed(), "value", scalar, scalar + "Value()");
  }

  /** The number in an {@code OptionalDouble}. It is zero if there is none. */
  Field optional() {
    return inBox(OptionalDoubles.TYPE, "value", Scalar.DOUBLE, "orElse(0)");
  }

  /** Whether an {@code OptionalDouble} has a number. */
  Field presence() {
    return inBox(OptionalDoubles.TYPE, "present", Scalar.BOOLEAN, "isPresent()");
  }

  private Field inBox(ObjectType box, String name, Scalar type, String accessor) {
    return known.computeIfAbsent(
        List.of(box, name),
        unused -> new Field(
            box.binaryName(),
            name,
            type,
            box,
            Field.Mutability.FIXED,
            true,
            Template.of(Template.Form.STATEMENT, Template.TIGHT, "." + accessor),
            Template.NONE,
            tracer.classes.shadowClassOf(tracer.types.classOf(box).orElseThrow())));
  }

  /** The outer instance of an inner class. */
  Field outer(TypeElement inner) {
    return hidden(inner, "this$0", Syntax.enclosingClass(inner).orElseThrow().asType());
  }

  /** A local class's copy of a variable. */
  Field captured(TypeElement local, VariableElement variable) {
    return hidden(local, "val$" + Syntax.name(variable), variable.asType());
  }

  private Field hidden(TypeElement owner, String name, TypeMirror type) {
    Function<Template.Access, Template> accessor =
        access -> tracer.bridges.accessor(access, owner, name, Optional.of(owner.asType()), type);
    return known.computeIfAbsent(
        List.of(owner, name),
        unused -> new Field(
            tracer.javac.binaryName(owner),
            name,
            tracer.types.erasure(type),
            tracer.types.erasure(owner.asType()),
            Field.Mutability.FINAL,
            holdsInputs(type),
            accessor.apply(Template.Access.GETTER),
            accessor.apply(Template.Access.SETTER),
            tracer.classes.shadowClassOf(owner)));
  }
}
