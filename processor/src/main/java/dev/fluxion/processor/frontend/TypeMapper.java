package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Wildcard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/**
 * Maps javac's types to types that a class generated in one package can name.
 *
 * <p>A type that it cannot name, such as a private class or a type variable, becomes its nearest
 * supertype that it can. Such a mapping is called inexact.
 */
final class TypeMapper {
  private final Javac javac;
  private final String className;
  private final String packageName;
  private final Map<Type, Optional<TypeElement>> classes = new HashMap<>();
  private final Map<TypeElement, Optional<String>> runtimeNames = new HashMap<>();

  /** Takes the class that the generated ones stand beside. */
  TypeMapper(Javac javac, TypeElement owner) {
    this.javac = javac;
    className = owner.getQualifiedName().toString();
    packageName = javac.packageOf(owner);
  }

  Type map(TypeMirror type) {
    return map(type, Set.of());
  }

  Type erasure(TypeMirror type) {
    return map(type).erasure();
  }

  /** The erased type of a method's result, unless it is {@code void}. */
  List<Type> results(TypeMirror type) {
    return type.getKind() == TypeKind.VOID ? List.of() : List.of(erasure(type));
  }

  /** The class that an erased type names, unless it is generated. */
  Optional<TypeElement> classOf(ObjectType type) {
    return classes.computeIfAbsent(
        type,
        unused -> javac.findType((type.packageName().isEmpty() ? "" : type.packageName() + ".")
            + String.join(".", type.simpleNames())));
  }

  /** Whether every value of one erased reference type is one of another. */
  boolean isSubtype(Type type, Type other) {
    if (type.equals(other) || (type.isReference() && other.equals(ObjectType.OBJECT))) {
      return true;
    } else if (type.isArray() && other.isArray()) {
      return isSubtype(type.element(), other.element());
    }
    return type instanceof ObjectType below
        && other instanceof ObjectType above
        && classOf(below)
            .filter(element ->
                classOf(above).filter(javac.supertypesOf(element)::contains).isPresent())
            .isPresent();
  }

  /** Whether javac would give a use of a member more than its erased type, even on erased operands. */
  boolean staysGeneric(Element member, TypeMirror type) {
    boolean onRawType =
        !Syntax.isStatic(member) && !Syntax.owner(member).getTypeParameters().isEmpty();
    return !onRawType
        && type.getKind() != TypeKind.VOID
        && !javac.types.isSameType(type, javac.types.erasure(type));
  }

  /** The instances of a type's class, even if generated code cannot name it. */
  Filter instancesOf(TypeMirror type) {
    return javac.types.asElement(javac.types.erasure(type)) instanceof TypeElement element
        ? new Filter.Subtypes(javac.binaryName(element), javac.isInSight(element))
        : new Filter.Subtypes(descriptor(type), false);
  }

  /** The name by which the runtime finds a class, if it is sure to. */
  Optional<String> findRuntimeName(TypeElement type) {
    return runtimeNames.computeIfAbsent(type, new AnonymousNames(javac)::of);
  }

  String runtimeName(TypeElement type) {
    return findRuntimeName(type).orElseGet(() -> javac.binaryName(type));
  }

  /** Maps a type within the bounds of the {@code open} type variables, which may be cyclic. */
  private Type map(TypeMirror type, Set<Element> open) {
    return switch (type.getKind()) {
      case BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE ->
        Scalar.valueOf(type.getKind().name());
      case ARRAY -> new ArrayType(map(component(type), open));
      case DECLARED -> mapDeclared((DeclaredType) type, open);
      case TYPEVAR -> {
        TypeVariable variable = (TypeVariable) type;
        Set<Element> within = new HashSet<>(open);
        yield within.add(variable.asElement())
            ? map(variable.getUpperBound(), within)
            : map(javac.types.erasure(type), open);
      }
      case INTERSECTION, UNION -> map(javac.types.erasure(type), open);
      default -> ObjectType.OBJECT;
    };
  }

  private Type mapDeclared(DeclaredType type, Set<Element> open) {
    TypeElement element = (TypeElement) type.asElement();
    if (!isAccessible(element)) {
      return standIn(element, open);
    }
    List<String> names = new ArrayList<>();
    for (Element e = element; e instanceof TypeElement; e = e.getEnclosingElement()) {
      names.add(0, Syntax.name(e));
    }
    List<Type> arguments = needsErasing(type)
        ? List.of()
        : Lists.map(type.getTypeArguments(), argument -> mapArgument(argument, open));
    return new ObjectType(javac.packageOf(element), List.copyOf(names), arguments);
  }

  /** The supertype that says most about a hidden class: its superclass, or else an interface. */
  private Type standIn(TypeElement hidden, Set<Element> open) {
    if (hidden.getNestingKind() == NestingKind.ANONYMOUS
        && !hidden.getInterfaces().isEmpty()) {
      return map(hidden.getInterfaces().get(0), open);
    }
    Type superclass = hidden.getSuperclass().getKind() == TypeKind.DECLARED
        ? map(javac.types.erasure(hidden.getSuperclass()), open)
        : ObjectType.OBJECT;
    if (!superclass.equals(ObjectType.OBJECT)) {
      return superclass;
    }
    for (TypeMirror candidate : hidden.getInterfaces()) {
      // Only exact type arguments are kept, as the others may lead back to this class.
      Type mapped = map(isExact(candidate) ? candidate : javac.types.erasure(candidate), open);
      if (!mapped.equals(ObjectType.OBJECT)) {
        return mapped;
      }
    }
    return superclass;
  }

  /** Whether a mapped type argument might break its bound, or belongs to an outer class. */
  private boolean needsErasing(DeclaredType type) {
    List<? extends TypeParameterElement> parameters =
        ((TypeElement) type.asElement()).getTypeParameters();
    for (int i = 0; i < type.getTypeArguments().size(); i++) {
      TypeMirror bound = javac.types.erasure(parameters.get(i).asType());
      if (!isExact(type.getTypeArguments().get(i)) && !map(bound).equals(ObjectType.OBJECT)) {
        return true;
      }
    }
    return hasGenericOuter(type);
  }

  private static boolean hasGenericOuter(DeclaredType type) {
    return type.getEnclosingType() instanceof DeclaredType outer
        && (!outer.getTypeArguments().isEmpty() || hasGenericOuter(outer));
  }

  private Type mapArgument(TypeMirror argument, Set<Element> open) {
    if (argument instanceof WildcardType wildcard) {
      if (wildcard.getSuperBound() != null) {
        return new Wildcard(map(wildcard.getSuperBound(), open), false);
      }
      TypeMirror bound = wildcard.getExtendsBound();
      return new Wildcard(bound == null ? ObjectType.OBJECT : map(bound, open), true);
    }
    if (argument instanceof TypeVariable variable && isCapture(variable)) {
      return variable.getLowerBound().getKind() == TypeKind.NULL
          ? new Wildcard(map(variable, open), true)
          : new Wildcard(map(variable.getLowerBound(), open), false);
    }
    return map(argument, open);
  }

  private static boolean isCapture(TypeVariable variable) {
    return !SourceVersion.isIdentifier(variable.asElement().getSimpleName());
  }

  /** Whether generated code can name exactly this type. */
  boolean isExact(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> isExact(component(type));
      case DECLARED -> {
        DeclaredType declared = (DeclaredType) type;
        yield isAccessible(declared.asElement())
            && !hasGenericOuter(declared)
            && declared.getTypeArguments().stream().allMatch(this::isExact);
      }
      case WILDCARD -> {
        WildcardType wildcard = (WildcardType) type;
        yield Stream.of(wildcard.getExtendsBound(), wildcard.getSuperBound())
            .allMatch(bound -> bound == null || isExact(bound));
      }
      default -> type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID;
    };
  }

  /** Whether generated code can name the class of this type's instances. */
  boolean hasNameableClass(TypeMirror type) {
    return isExact(javac.types.erasure(type));
  }

  /** Whether generated code can name a class or member through its declaring class. */
  boolean isAccessible(Element element) {
    if (element instanceof TypeElement type && type.getNestingKind() != NestingKind.MEMBER) {
      return type.getNestingKind() == NestingKind.TOP_LEVEL
          && isVisible(type)
          && javac.hostView.isExported(type.getQualifiedName().toString(), className);
    }
    return isVisible(element) && isAccessible(Syntax.owner(element));
  }

  /** Whether an element's own modifiers let generated code use it. */
  private boolean isVisible(Element element) {
    Set<Modifier> modifiers = element.getModifiers();
    return modifiers.contains(Modifier.PUBLIC)
        || (!modifiers.contains(Modifier.PRIVATE) && javac.packageOf(element).equals(packageName));
  }

  boolean isCompiled(TypeElement type) {
    return !javac.isInSight(type);
  }

  /** A method's name with the descriptors of its parameters, by which the runtime finds an override. */
  String runtimeKey(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> descriptor(parameter.asType()))
        .collect(Collectors.joining("", Syntax.name(method) + "(", ")"));
  }

  /** A type as a class file spells it. */
  String descriptor(TypeMirror type) {
    TypeMirror erased = type.getKind() == TypeKind.VOID ? type : javac.types.erasure(type);
    return switch (erased.getKind()) {
      case BOOLEAN -> "Z";
      case LONG -> "J";
      case ARRAY -> "[" + descriptor(component(erased));
      case DECLARED ->
        "L" + javac.binaryName((TypeElement) javac.types.asElement(erased)).replace('.', '/') + ";";
      default -> erased.getKind().name().substring(0, 1);
    };
  }

  static TypeMirror component(TypeMirror arrayType) {
    return ((javax.lang.model.type.ArrayType) arrayType).getComponentType();
  }
}
