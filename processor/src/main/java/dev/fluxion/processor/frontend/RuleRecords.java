package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The records that have a tangent in a JVP rule: those of numbers, and of nothing that could hide one. */
final class RuleRecords {
  private RuleRecords() {}

  static Optional<TypeElement> of(TypeMirror type) {
    return of(type, List.of());
  }

  private static Optional<TypeElement> of(TypeMirror type, List<Element> around) {
    if (type.getKind() != TypeKind.DECLARED
        || !(((DeclaredType) type).asElement() instanceof TypeElement record)
        || record.getKind() != ElementKind.RECORD
        || around.contains(record)) {
      return Optional.empty();
    }
    List<TypeMirror> rest = Lists.filter(
        Lists.map(Syntax.instanceFields(record), Element::asType), part -> !isDiscrete(part));
    List<Element> path = Lists.concat(around, List.of(record));
    return Optional.of(record)
        .filter(unused -> !rest.isEmpty()
            && rest.stream()
                .allMatch(part -> part.getKind().isPrimitive() || of(part, path).isPresent()));
  }

  private static boolean isDiscrete(TypeMirror type) {
    if (type.getKind() == TypeKind.DECLARED
        && ((DeclaredType) type).asElement() instanceof TypeElement element) {
      return element.getKind() == ElementKind.ENUM
          || element.getQualifiedName().contentEquals("java.lang.String");
    }
    return type.getKind().isPrimitive()
        && type.getKind() != TypeKind.DOUBLE
        && type.getKind() != TypeKind.FLOAT;
  }

  /** The canonical constructor, if the record has source that leaves it out. Any other might reject a tangent. */
  static Optional<ExecutableElement> implicitConstructor(Javac javac, TypeElement record) {
    return ElementFilter.constructorsIn(record.getEnclosedElements()).stream()
        .filter(constructor -> javac
            .declaration(constructor)
            .filter(path -> !javac.source(path).isWritten(path.getLeaf()))
            .isPresent())
        .findFirst();
  }

  /** One of some records, or of those in them, that a tangent cannot be made of. */
  static Optional<TypeElement> firstUnfit(Javac javac, Collection<TypeElement> records) {
    for (TypeElement record : records) {
      List<TypeElement> nested = Syntax.instanceFields(record).stream()
          .flatMap(part -> of(part.asType()).stream())
          .toList();
      Optional<TypeElement> unfit = implicitConstructor(javac, record).isEmpty()
          ? Optional.of(record)
          : firstUnfit(javac, nested);
      if (unfit.isPresent()) {
        return unfit;
      }
    }
    return Optional.empty();
  }
}
