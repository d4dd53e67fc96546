package dev.fluxion.processor.frontend;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Recognises the classes that Fluxion generates, which are known by what they stand for and never traced. */
final class GeneratedClasses {
  private final Javac javac;
  private final Map<TypeElement, Optional<TypeElement>> origins = new HashMap<>();

  GeneratedClasses(Javac javac) {
    this.javac = javac;
  }

  /** Whether a class is a generated one, or within one. */
  boolean contains(TypeElement type) {
    return originOf(Syntax.topLevelClass(type)).isPresent();
  }

  /** Whether a class holds the results of a gradient or of a JVP. */
  boolean isHolder(TypeElement type) {
    return type.getNestingKind() == NestingKind.MEMBER
        && Syntax.name(type).matches(".*(Gradient|Tangent)\\d*")
        && contains(type);
  }

  /** The annotated class that a top-level class was generated for. */
  Optional<TypeElement> originOf(TypeElement type) {
    String name = Syntax.name(type);
    if (!name.endsWith("Grad") && !name.endsWith("Jvp")) {
      return Optional.empty();
    }
    String stem = name.replaceFirst("(Grad|Jvp)$", "");
    return origins.computeIfAbsent(
        type,
        unused -> IntStream.rangeClosed(1, stem.length())
            .filter(end -> end == stem.length() || stem.charAt(end) == '_')
            .mapToObj(end -> type.getQualifiedName().toString().replaceFirst("[^.]*$", "")
                + stem.substring(0, end))
            .flatMap(topLevel -> javac.findType(topLevel).stream())
            .flatMap(topLevel -> named(topLevel, stem))
            .filter(origin -> origin.getEnclosedElements().stream()
                .anyMatch(member -> Syntax.isAnnotated(member, "Differentiable")))
            .findFirst());
  }

  /** The classes at or within one whose names, joined by underscores, are a stem. */
  private static Stream<TypeElement> named(TypeElement type, String stem) {
    String prefix = Syntax.name(type) + "_";
    if (!stem.startsWith(prefix)) {
      return Stream.of(type).filter(unused -> Syntax.name(type).equals(stem));
    }
    return ElementFilter.typesIn(type.getEnclosedElements()).stream()
        .flatMap(member -> named(member, stem.substring(prefix.length())));
  }
}
