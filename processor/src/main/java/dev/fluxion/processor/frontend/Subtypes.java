package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Maps;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** The hierarchy of the host's source classes, read there so that no file is parsed for it. */
final class Subtypes {
  private final Elements host;
  private final Collection<String> sourceClasses;
  private final Map<String, List<String>> bySupertype = new HashMap<>();

  Subtypes(Elements host, Collection<String> sourceClasses) {
    this.host = host;
    this.sourceClasses = sourceClasses;
  }

  /** The canonical names of the top-level and member classes below a class. */
  List<String> of(String className) {
    if (bySupertype.isEmpty()) {
      for (String name : sourceClasses) {
        host.getAllTypeElements(name).forEach(this::add);
      }
    }
    return bySupertype.getOrDefault(className, List.of());
  }

  private void add(TypeElement type) {
    for (String supertype : above(type)) {
      Maps.add(bySupertype, supertype, type.getQualifiedName().toString());
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::add);
  }

  /** The canonical names of a class's proper supertypes. */
  static Set<String> above(TypeElement type) {
    Set<String> names = new LinkedHashSet<>(List.of(Object.class.getName()));
    addSupertypes(type, names);
    names.remove(type.getQualifiedName().toString());
    return names;
  }

  private static void addSupertypes(TypeElement type, Set<String> names) {
    addWithSupertypes(type.getSuperclass(), names);
    type.getInterfaces().forEach(face -> addWithSupertypes(face, names));
  }

  private static void addWithSupertypes(TypeMirror type, Set<String> names) {
    if (type.getKind() == TypeKind.DECLARED
        && ((DeclaredType) type).asElement() instanceof TypeElement element
        && names.add(element.getQualifiedName().toString())) {
      addSupertypes(element, names);
    }
  }
}
