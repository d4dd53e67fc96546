package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Shape.Container.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Answers what a value of a declared type may be, and what lies directly within it. */
final class Contents {
  private static final Map<Kind, String> INTERFACES = Map.of(
      Kind.LIST,
      "java.util.Collection",
      Kind.MAP,
      "java.util.Map",
      Kind.OPTIONAL,
      "java.util.Optional");
  private static final Map<Kind, String> DERIVATIVES = Map.of(
      Kind.LIST,
      "java.util.ArrayList",
      Kind.MAP,
      "java.util.LinkedHashMap",
      Kind.OPTIONAL,
      "java.util.Optional");

  private final Javac javac;
  private final LateSubclasses lateSubclasses;

  /**
   * An array or one of the JDK's containers.
   *
   * @param holdsDerivative whether the container that is made for a derivative is of this type
   */
  record Container(Kind kind, TypeMirror key, TypeMirror element, boolean holdsDerivative) {}

  Contents(Javac javac) {
    this.javac = javac;
    lateSubclasses = new LateSubclasses(javac);
  }

  /** The class or array type that a type variable or a wildcard is known to be below. */
  TypeMirror bound(TypeMirror type) {
    if (type instanceof TypeVariable variable) {
      return bound(variable.getUpperBound());
    } else if (type instanceof WildcardType wildcard) {
      TypeMirror upper = wildcard.getExtendsBound();
      return upper == null ? erased("java.lang.Object") : bound(upper);
    }
    return type.getKind() == TypeKind.INTERSECTION
        ? bound(((IntersectionType) type).getBounds().get(0))
        : type;
  }

  Optional<Container> container(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return Optional.of(new Container(Kind.ARRAY, type, bound(TypeMapper.component(type)), true));
    }
    if (!(type instanceof DeclaredType declared) || !isJdk(declared.asElement())) {
      return Optional.empty();
    }
    for (Kind kind : List.of(Kind.LIST, Kind.MAP, Kind.OPTIONAL)) {
      Optional<DeclaredType> view = asSupertype(declared, element(Maps.get(INTERFACES, kind)));
      List<? extends TypeMirror> arguments =
          view.isEmpty() ? List.of() : view.get().getTypeArguments();
      if (!arguments.isEmpty()) {
        boolean fits =
            javac.types.isSubtype(erased(Maps.get(DERIVATIVES, kind)), javac.types.erasure(type));
        return Optional.of(new Container(
            kind, bound(arguments.get(0)), bound(arguments.get(arguments.size() - 1)), fits));
      }
    }
    return Optional.empty();
  }

  /** The user's classes that a value of a type may be of, each before its superclasses. */
  List<DeclaredType> classes(DeclaredType type) {
    TypeElement declared = (TypeElement) type.asElement();
    lateSubclasses.requireWritten(declared);
    List<DeclaredType> classes = new ArrayList<>(List.of(type));
    if (!declared.getModifiers().contains(Modifier.FINAL)
        && !isNamed(declared, "java.lang.Object")) {
      Lists.filter(javac.subtypesOf(declared), subtype -> !subtype.equals(declared))
          .forEach(subtype -> classes.add(withArguments(subtype, type)));
    }
    return classes.stream()
        .filter(c -> javac.isInSight((TypeElement) c.asElement()))
        .filter(c -> c.asElement().getKind() == ElementKind.CLASS || isRecord(c.asElement()))
        .sorted(Comparator.comparing(c -> -lineage(c).size()))
        .toList();
  }

  /** The instance fields that the user's classes declare, a superclass's first. */
  List<VariableElement> fields(DeclaredType type) {
    return lineage(type).stream()
        .flatMap(owner -> Syntax.instanceFields(owner).stream())
        .toList();
  }

  TypeMirror typeOf(VariableElement field, DeclaredType holder) {
    return bound(javac.types.asMemberOf((DeclaredType) javac.types.capture(holder), field));
  }

  /** A record's canonical constructor, if that is implicit and so takes any numbers as they are. */
  Optional<ExecutableElement> implicitConstructor(Element type) {
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(c -> isRecord(type) && javac.elements.getOrigin(c) == Elements.Origin.MANDATED)
        .findFirst();
  }

  /** A class and its superclasses, the topmost first, less those that have no source. */
  List<TypeElement> lineage(DeclaredType type) {
    List<TypeElement> lineage = new ArrayList<>();
    TypeMirror next = type;
    while (next instanceof DeclaredType declared
        && javac.isInSight((TypeElement) declared.asElement())) {
      lineage.add(0, (TypeElement) declared.asElement());
      next = lineage.get(0).getSuperclass();
    }
    return lineage;
  }

  boolean isJdk(Element type) {
    return javac.packageOf(type).startsWith("java.");
  }

  static boolean isRecord(Element type) {
    return type.getKind() == ElementKind.RECORD;
  }

  static boolean isNamed(Element type, String name) {
    return ((TypeElement) type).getQualifiedName().contentEquals(name);
  }

  /** A subclass, with the type arguments that follow from its being below a type. */
  private DeclaredType withArguments(TypeElement subtype, DeclaredType supertype) {
    DeclaredType generic = (DeclaredType) subtype.asType();
    List<? extends TypeMirror> actual = supertype.getTypeArguments();
    List<? extends TypeMirror> formal =
        asSupertype(generic, supertype.asElement()).orElse(supertype).getTypeArguments();
    if (subtype.getTypeParameters().isEmpty()
        || formal.size() != actual.size()
        || generic.getEnclosingType().getKind() != TypeKind.NONE) {
      return generic;
    }
    Map<Element, TypeMirror> known = new HashMap<>();
    for (int i = 0; i < formal.size(); i++) {
      if (formal.get(i) instanceof TypeVariable variable) {
        known.put(variable.asElement(), actual.get(i));
      }
    }
    return javac.types.getDeclaredType(
        subtype,
        subtype.getTypeParameters().stream()
            .map(parameter -> known.getOrDefault(parameter, parameter.asType()))
            .toArray(TypeMirror[]::new));
  }

  private Optional<DeclaredType> asSupertype(DeclaredType type, Element supertype) {
    if (type.asElement().equals(supertype)) {
      return Optional.of(type);
    }
    return javac.types.directSupertypes(type).stream()
        .flatMap(direct -> asSupertype((DeclaredType) direct, supertype).stream())
        .findFirst();
  }

  private TypeElement element(String name) {
    return javac.findType(name).orElseThrow();
  }

  private TypeMirror erased(String name) {
    return javac.types.erasure(element(name).asType());
  }
}
