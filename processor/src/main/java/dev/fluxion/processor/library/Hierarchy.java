package dev.fluxion.processor.library;

import dev.fluxion.processor.graph.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Which classes of some jars are below which, and which use which. */
public final class Hierarchy {
  private final Set<Path> jars = new HashSet<>();
  private final Map<String, List<String>> below = new HashMap<>();

  private final Map<String, List<String>> users = new HashMap<>();

  /** Takes in a jar's classes, unless it has already. */
  public void add(Path jar) {
    if (!jars.add(jar)) {
      return;
    }
    try (ZipFile file = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(file.entries())) {
        if (entry.getName().matches("[^-]*\\.class")) {
          try (InputStream in = file.getInputStream(entry)) {
            ClassFile.parse(in.readAllBytes()).ifPresent(this::add);
          }
        }
      }
    } catch (IOException ignored) {
      // Its classes stay unknown, and generated code throws if a derivative reaches one.
    }
  }

  private void add(ClassFile type) {
    type.supertypes().forEach(above -> Maps.add(below, above, type.name()));
    type.classesNamed().forEach(used -> Maps.add(users, used, type.name()));
  }

  /** The classes whose code names one, itself among them. */
  public List<String> usersOf(String binaryName) {
    return users.getOrDefault(binaryName, List.of());
  }

  /** The binary names of all the classes below one, in order. */
  public Set<String> below(String binaryName) {
    Set<String> found = new TreeSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(binaryName));
    while (!pending.isEmpty()) {
      below.getOrDefault(pending.remove(), List.of()).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }
}
