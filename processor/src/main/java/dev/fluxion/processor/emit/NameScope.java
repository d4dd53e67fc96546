package dev.fluxion.processor.emit;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Hands out names that are distinct from one another and from those of the enclosing scopes. */
final class NameScope {
  private final @Nullable NameScope parent;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  NameScope(Collection<String> reserved) {
    parent = null;
    taken.addAll(reserved);
  }

  private NameScope(NameScope parent) {
    this.parent = parent;
  }

  NameScope inner() {
    return new NameScope(this);
  }

  /** The wanted name, with a number after it if need be. */
  String claim(String wanted) {
    String base = wanted.isEmpty() ? "t" : wanted;
    String separator = Character.isDigit(base.charAt(base.length() - 1)) ? "_" : "";
    int suffix = inheritedSuffix(base);
    String name;
    do {
      suffix++;
      name = suffix == 1 && !wanted.isEmpty() ? base : base + separator + suffix;
    } while (isTaken(name) || !SourceVersion.isName(name));
    taken.add(name);
    lastSuffix.put(base, suffix);
    return name;
  }

  private int inheritedSuffix(String base) {
    Integer own = lastSuffix.get(base);
    return own != null ? own : parent == null ? 0 : parent.inheritedSuffix(base);
  }

  private boolean isTaken(String name) {
    return taken.contains(name) || (parent != null && parent.isTaken(name));
  }
}
