package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Decides which types hold numbers to differentiate by, and which can hold their derivatives. */
final class Holdings {
  /** Generic types that expand without end are followed this far. */
  private static final int DEEPEST_ARGUMENTS = 8;

  private final Contents contents;
  private final boolean entersClasses;
  private final Map<String, List<TypeMirror>> within = new HashMap<>();
  private final Map<String, Boolean> holding = new HashMap<>();

  /** Without {@code entersClasses}, instances of classes are constants. */
  Holdings(Contents contents, boolean entersClasses) {
    this.contents = contents;
    this.entersClasses = entersClasses;
  }

  /** Javac numbers a captured wildcard by its address, which must not reach generated source. */
  String key(TypeMirror type) {
    return key(type, 0);
  }

  private String key(TypeMirror written, int depth) {
    TypeMirror type = contents.bound(written);
    if (type instanceof DeclaredType declared) {
      return declared.asElement()
          + (depth > DEEPEST_ARGUMENTS
              ? ""
              : Lists.map(declared.getTypeArguments(), argument -> key(argument, depth + 1))
                  .toString());
    }
    return type.getKind() == TypeKind.ARRAY
        ? (depth > DEEPEST_ARGUMENTS ? "" : key(TypeMapper.component(type), depth + 1)) + "[]"
        : type.getKind().name();
  }

  boolean holdsNumbers(TypeMirror type) {
    return holding.computeIfAbsent(key(type), key -> reaches(type, any -> true, Holdings::isLeaf));
  }

  /** Whether a derivative can be of the type itself. */
  boolean isOwnDerivative(TypeMirror type) {
    return !reaches(type, this::holdsNumbers, t -> !holdsDerivative(t));
  }

  /** Whether it makes a difference to a type if classes are entered. */
  boolean differs(TypeMirror type, Holdings other) {
    return reaches(
        type,
        this::holdsNumbers,
        t -> !other.holdsNumbers(t)
            || (t instanceof DeclaredType declared
                && classes(declared).size() != other.classes(declared).size()));
  }

  List<DeclaredType> classes(DeclaredType type) {
    if (entersClasses) {
      return contents.classes(type);
    }
    return isClosed(type.asElement())
        ? Lists.filter(contents.classes(type), c -> Contents.isRecord(c.asElement()))
        : List.of();
  }

  Optional<Contents.Container> container(TypeMirror type) {
    return contents.container(type).filter(c -> entersClasses || c.holdsDerivative());
  }

  static boolean isNumber(TypeMirror type) {
    return type.getKind() == TypeKind.DOUBLE || type.getKind() == TypeKind.FLOAT;
  }

  static boolean isBox(TypeMirror type) {
    return type instanceof DeclaredType declared
        && Stream.of("java.lang.Double", "java.lang.Float", "java.util.OptionalDouble")
            .anyMatch(name -> Contents.isNamed(declared.asElement(), name));
  }

  private static boolean isLeaf(TypeMirror type) {
    return isNumber(type) || isBox(type) || TensorCalls.isTensor(type);
  }

  static boolean isInput(VariableElement field) {
    return !Syntax.isAnnotated(field, "Constant");
  }

  private boolean holdsDerivative(TypeMirror type) {
    Optional<Contents.Container> container = container(type);
    if (container.isPresent() || isLeaf(type)) {
      return container.map(Contents.Container::holdsDerivative).orElse(true);
    }
    DeclaredType declared = (DeclaredType) type;
    return isClosed(declared.asElement())
        && classes(declared).stream()
            .filter(c -> fieldTypes(c).anyMatch(this::holdsNumbers))
            .allMatch(c -> contents.implicitConstructor(c.asElement()).isPresent());
  }

  /** Whether a type's derivative stays what it is when classes are added to the program. */
  private static boolean isClosed(Element type) {
    return Contents.isRecord(type)
        || (type.getKind() == ElementKind.INTERFACE
            && type.getModifiers().contains(Modifier.SEALED));
  }

  private boolean reaches(
      TypeMirror start, Predicate<TypeMirror> through, Predicate<TypeMirror> goal) {
    Set<String> seen = new HashSet<>(List.of(key(start)));
    Deque<TypeMirror> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      TypeMirror type = pending.remove();
      if (goal.test(type)) {
        return true;
      }
      within(type).stream().filter(t -> seen.add(key(t)) && through.test(t)).forEach(pending::add);
    }
    return false;
  }

  private List<TypeMirror> within(TypeMirror type) {
    return within.computeIfAbsent(key(type), key -> {
      List<TypeMirror> types = new ArrayList<>();
      container(type).ifPresent(container -> types.add(container.element()));
      if (types.isEmpty() && type instanceof DeclaredType declared) {
        classes(declared).forEach(c -> fieldTypes(c).forEach(types::add));
      }
      return types;
    });
  }

  private Stream<TypeMirror> fieldTypes(DeclaredType type) {
    return contents.fields(type).stream()
        .filter(Holdings::isInput)
        .map(field -> contents.typeOf(field, type));
  }
}
