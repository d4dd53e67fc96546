package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The source files that a compilation's annotated classes may run, whatever is active. */
final class ReachedFiles {
  private final Map<String, CompiledFile> byClass = new HashMap<>();
  private final Map<String, List<CompiledFile>> implementers = new HashMap<>();
  private final Map<String, List<String>> namedSubtypes = new HashMap<>();
  private final Set<CompiledFile> reached = new LinkedHashSet<>();
  private final Deque<CompiledFile> pending = new ArrayDeque<>();

  ReachedFiles(Collection<CompiledFile> files, Set<String> annotatedClasses) {
    for (CompiledFile file : files) {
      file.declared.forEach((name, supertypes) -> {
        byClass.put(name, file);
        supertypes.forEach(supertype -> Maps.add(namedSubtypes, supertype, name));
      });
      file.implementedLocally.forEach(supertype -> Maps.add(implementers, supertype, file));
    }
    annotatedClasses.forEach(this::reachClass);
    while (!pending.isEmpty()) {
      CompiledFile file = pending.remove();
      file.used.forEach(this::reachClass);
      for (String type : file.dispatchedOn) {
        namedSubtypes.getOrDefault(type, List.of()).forEach(this::reachClass);
        // Following every lambda of the JDK's interfaces would store nearly the whole project.
        if (!Facts.isJdk(type)) {
          implementers.getOrDefault(type, List.of()).forEach(this::reach);
        }
      }
    }
  }

  private void reachClass(String name) {
    Optional.ofNullable(byClass.get(name)).ifPresent(this::reach);
  }

  private void reach(CompiledFile file) {
    if (reached.add(file)) {
      pending.add(file);
    }
  }

  Set<CompiledFile> files() {
    return reached;
  }

  boolean isCompiled(String className) {
    return byClass.containsKey(className);
  }

  /** The stored classes below those that a file declares or dispatches on, and its own classes. */
  List<String> subtypeFacts(CompiledFile file) {
    List<String> facts = new ArrayList<>();
    for (String type :
        Lists.concat(List.copyOf(file.declared.keySet()), List.copyOf(file.dispatchedOn))) {
      namedSubtypes.getOrDefault(type, List.of()).stream()
          .filter(subtype -> reached.contains(byClass.get(subtype)))
          .forEach(subtype -> facts.add(String.join(" ", Facts.SUBTYPE, type, subtype)));
    }
    file.declared.forEach((name, supertypes) -> supertypes.stream()
        .filter(supertype -> !supertype.startsWith("java.lang."))
        .forEach(supertype -> facts.add(String.join(" ", Facts.SUBTYPE, supertype, name))));
    return facts;
  }
}
