package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * What generated code can use when the host compiles it. The private javac sees more: the whole of
 * the running JDK, and every module's packages as one class path.
 */
final class HostView {
  private final Elements host;
  private final Map<String, Optional<Set<String>>> jdkMembers = new HashMap<>();
  private final Map<List<String>, Boolean> exported = new HashMap<>();

  HostView(Elements host) {
    this.host = host;
  }

  /** False for a class or a method of the JDK that the host's {@code --release} hides. */
  boolean hasInJdk(Element element) {
    Element type = element instanceof TypeElement ? element : element.getEnclosingElement();
    if (!(type instanceof TypeElement owner)
        || !Facts.isJdk(owner.getQualifiedName().toString())) {
      return true;
    }
    return jdkMembers
        .computeIfAbsent(owner.getQualifiedName().toString(), this::memberNames)
        .filter(names ->
            element.getKind() != ElementKind.METHOD || names.contains(Syntax.name(element)))
        .isPresent();
  }

  private Optional<Set<String>> memberNames(String className) {
    return host.getAllTypeElements(className).stream()
        .findFirst()
        .map(type -> Set.copyOf(Lists.map(host.getAllMembers(type), Syntax::name)));
  }

  boolean hasClass(String className) {
    return !host.getAllTypeElements(className).isEmpty();
  }

  /** Whether the module of one class reads that of a top-level class, and is given its package. */
  boolean isExported(String className, String toClass) {
    return Facts.isJdk(className)
        || exported.computeIfAbsent(
            List.of(className, toClass), unused -> findExport(className, toClass));
  }

  private boolean findExport(String className, String toClass) {
    Optional<ModuleElement> home = moduleOf(className).filter(module -> !module.isUnnamed());
    Optional<ModuleElement> user = moduleOf(toClass);
    if (home.isEmpty() || user.isEmpty() || home.equals(user)) {
      return true;
    }
    PackageElement seen = host.getPackageElement(user.get(), Names.packageOf(className));
    return seen != null && home.get().equals(host.getModuleOf(seen));
  }

  private Optional<ModuleElement> moduleOf(String className) {
    return host.getAllTypeElements(className).stream().findFirst().map(host::getModuleOf);
  }
}
