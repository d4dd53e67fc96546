package dev.fluxion.processor.frontend;

import com.sun.source.tree.CompilationUnitTree;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.library.AddedMethods;
import dev.fluxion.processor.library.Artifact;
import dev.fluxion.processor.library.ClassFile;
import dev.fluxion.processor.library.Hierarchy;
import dev.fluxion.processor.library.SourceText;
import dev.fluxion.processor.library.Steps;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.tools.JavaFileObject;

/** The source of ordinary libraries, from the sources jars on the processor path. */
final class SourcesJars {

  private static final int MOST_SUBTYPES = 10;

  private final Resources resources;
  private final Map<String, String> modules = new HashMap<>();
  private final Map<String, Optional<ClassFile>> classFiles = new HashMap<>();
  private final Map<Path, Artifact> artifacts = new HashMap<>();
  private final Set<URI> served = new HashSet<>();
  private final Set<String> servedClasses = new HashSet<>();
  private final Set<String> withSources = new HashSet<>();
  private final Set<String> exceptions = new HashSet<>();
  private final Set<Path> servedJars = new HashSet<>();
  private final Map<String, String> otherVersions = new HashMap<>();
  private final Hierarchy hierarchy = new Hierarchy();

  SourcesJars(Resources resources) {
    this.resources = resources;
  }

  /** Takes in the top-level classes of a package, before any of them is opened. */
  void expect(String module, Collection<String> classNames) {
    for (String name : classNames) {
      String packageName = Names.packageOf(name);
      modules.put(packageName, module);
      if (!withSources.contains(packageName)
          && resources.onProcessorPath(Resources.pathOf(name, ".java")).isPresent()) {
        withSources.add(packageName);
      }
    }
  }

  /** The file to use in place of a top-level class's class file and those of its members. */
  Optional<JavaFileObject> open(String className, Jars jars) {
    if (className.contains("$") || !withSources.contains(Names.packageOf(className))) {
      return Optional.empty();
    }
    Optional<String> path =
        classFile(className).map(ClassFile::sourcePath).filter(p -> p.endsWith(".java"));
    SourceText source = path.flatMap(resources::onProcessorPath).orElse(null);
    if (source != null && isException(className)) {
      exceptions.add(className);
    }
    if (source == null || leavesOut(className) || !isSameVersion(className, source)) {
      return Optional.empty();
    }
    TextSource file = new TextSource(className, path.orElseThrow(), () -> {
      String text = source.read();
      jars.noteSource(text.lines()
          .filter(line -> line.strip().startsWith("import"))
          .collect(Collectors.joining("\n")));
      classFile(className).orElseThrow().classesNamed().forEach(jars::noteName);
      return AddedMethods.mayLack(text) ? AddedMethods.complete(text, nestOf(className)) : text;
    });
    served.add(file.toUri());
    servedClasses.add(className);
    jarOf(className).ifPresent(servedJars::add);
    return Optional.of(file);
  }

  /** Whether a class has a file that is not used: making an exception takes much code, and gives no numbers. */
  boolean leavesOut(String className) {
    return exceptions.contains(className);
  }

  private boolean isException(String className) {
    return Facts.isJdk(className)
        ? className.matches(".*(Exception|Error|\\.Throwable)")
        : classFile(className)
            .filter(type -> isException(type.supertypes().get(0)))
            .isPresent();
  }

  private boolean isSameVersion(String className, SourceText source) {
    Optional<Artifact> binary = artifactOf(className);
    Optional<Artifact> sources = Artifact.jarOf(source.place()).map(this::artifact);
    if (binary.isPresent() && sources.filter(binary.get()::conflictsWith).isPresent()) {
      otherVersions.put(
          className,
          "they are of version " + sources.orElseThrow().version() + ", and the classes of version "
              + binary.get().version());
    }
    return !otherVersions.containsKey(className);
  }

  /** How the version of a top-level class's sources differs from its own, if it does. */
  Optional<String> otherVersion(String className) {
    return Optional.ofNullable(otherVersions.get(className));
  }

  /** Whether a file that {@link #open} gave has the class of this binary name. */
  boolean declares(String binaryName) {
    return servedClasses.contains(topLevel(binaryName));
  }

  static boolean isLocal(String binaryName) {
    return binaryName.matches(".*\\$\\d.*");
  }

  static String topLevel(String binaryName) {
    return binaryName.replaceFirst("\\$.*", "");
  }

  boolean isServing() {
    return !served.isEmpty();
  }

  boolean gave(CompilationUnitTree unit) {
    return served.contains(unit.getSourceFile().toUri());
  }

  Optional<ClassFile> classFile(String binaryName) {
    return Facts.isJdk(binaryName)
        ? Optional.empty()
        : classFiles.computeIfAbsent(
            binaryName,
            name -> resources
                .read(moduleOf(name), Resources.pathOf(name, ".class"))
                .flatMap(ClassFile::parse));
  }

  /** The class files of a top-level class and of all the classes within it. */
  List<ClassFile> nestOf(String top) {
    Set<String> nest = Reach.from(
        List.of(top),
        outer -> classFile(outer).stream()
            .flatMap(file -> file.classesNamed().stream())
            .filter(name -> name.startsWith(top + "$"))
            .toList());
    return nest.stream().flatMap(name -> classFile(name).stream()).toList();
  }

  /** The jar that has a class, unless a folder does. */
  Optional<Artifact> artifactOf(String binaryName) {
    return jarOf(binaryName).map(this::artifact);
  }

  private Artifact artifact(Path jar) {
    return artifacts.computeIfAbsent(jar, Artifact::of);
  }

  private Optional<Path> jarOf(String binaryName) {
    return resources.jarOf(moduleOf(binaryName), Resources.pathOf(binaryName, ".class"));
  }

  private String moduleOf(String binaryName) {
    return modules.getOrDefault(Names.packageOf(binaryName), "");
  }

  /**
   * The binary names of the classes below one that has sources, in the libraries that are in use. Of
   * many, only those are worth tracing that the compilation names, or that a class which it names does.
   */
  List<String> subtypesOf(String binaryName, Predicate<String> isNamed) {
    if (!declares(binaryName)) {
      return List.of();
    }
    servedJars.forEach(hierarchy::add);
    Set<String> all = hierarchy.below(binaryName);
    return Lists.filter(
        all,
        subtype -> all.size() <= MOST_SUBTYPES
            || hierarchy.usersOf(subtype).stream().map(Steps::nameOf).anyMatch(isNamed));
  }
}
