package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.stored.Entry;
import dev.fluxion.processor.stored.Signpost;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Stores the source that other projects need to differentiate through this one. It waits until
 * javac is done, since only then are the bodies typed and the class files there to take digests of.
 */
public final class SourceStore implements TaskListener {
  private final ProcessingEnvironment host;
  private final Trees trees;
  private final Resources resources;
  private final Set<String> annotatedClasses;
  private final Set<String> generatedClasses;
  private final Map<URI, CompiledFile> files = new TreeMap<>();

  /** Both sets may grow until processing is over. */
  public static void attach(
      ProcessingEnvironment host, Set<String> annotatedClasses, Set<String> generatedClasses) {
    JavacTask.instance(host)
        .addTaskListener(new SourceStore(host, annotatedClasses, generatedClasses));
  }

  private SourceStore(
      ProcessingEnvironment host, Set<String> annotatedClasses, Set<String> generatedClasses) {
    this.host = host;
    trees = Trees.instance(host);
    this.annotatedClasses = annotatedClasses;
    this.generatedClasses = generatedClasses;
    resources = new Resources(host);
  }

  @Override
  public void finished(TaskEvent event) {
    TypeElement type = event.getTypeElement();
    if (event.getKind() == TaskEvent.Kind.COMPILATION) {
      store();
    } else if (type != null && event.getKind() == TaskEvent.Kind.ANALYZE) {
      analysed(event.getCompilationUnit(), type);
    } else if (type != null && event.getKind() == TaskEvent.Kind.GENERATE) {
      Optional.ofNullable(files.get(event.getSourceFile().toUri()))
          .ifPresent(file ->
              file.classFiles.add(host.getElementUtils().getBinaryName(type).toString()));
    }
  }

  private void analysed(CompilationUnitTree unit, TypeElement type) {
    if (generatedClasses.contains(type.getQualifiedName().toString())) {
      return;
    }
    for (Tree tree : unit.getTypeDecls()) {
      if (tree instanceof ClassTree named && named.getSimpleName().equals(type.getSimpleName())) {
        files
            .computeIfAbsent(
                unit.getSourceFile().toUri(),
                unused -> new CompiledFile(
                    unit.getSourceFile(), resources.moduleOf(type), trees, host.getTypeUtils()))
            .add(new TreePath(new TreePath(unit), tree), type);
      }
    }
  }

  private void store() {
    // After an error, javac writes only some classes or none.
    if (files.values().stream()
        .anyMatch(file ->
            file.classFiles.isEmpty() || !file.classFiles.containsAll(file.topLevelClasses))) {
      return;
    }
    ReachedFiles reach = new ReachedFiles(files.values(), annotatedClasses);
    try {
      for (CompiledFile file : reach.files()) {
        store(file, reach);
      }
      storeSignposts(reach);
    } catch (IOException | IllegalArgumentException e) {
      host.getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR, Message.CANNOT_WRITE.text("source beside the class files", e));
    }
  }

  private void store(CompiledFile file, ReachedFiles reach) throws IOException {
    SortedMap<String, String> digests = new TreeMap<>();
    for (String name : file.classFiles) {
      Optional<byte[]> bytes = resources.readOutput(file.module, Resources.pathOf(name, ".class"));
      if (bytes.isEmpty()) {
        // A build that keeps its classes in memory makes no library.
        return;
      }
      digests.put(name, Entry.digest(bytes.get()));
    }
    NavigableSet<String> facts = new TreeSet<>(file.facts);
    facts.addAll(reach.subtypeFacts(file));
    String fileName = file.file.getName().replaceAll("(?s).*[/\\\\\\n]", "");
    byte[] entry =
        new Entry(fileName, digests, facts, file.file.getCharContent(true).toString()).encode();
    for (String name : file.topLevelClasses) {
      resources.writeOutput(file.module, Resources.pathOf(name, Entry.EXTENSION), entry);
    }
  }

  private void storeSignposts(ReachedFiles reach) throws IOException {
    record Place(String module, Signpost signpost) {}
    Map<Place, NavigableSet<String>> targets = new HashMap<>();
    for (CompiledFile file : reach.files()) {
      BiConsumer<Signpost, String> point = (signpost, className) -> targets
          .computeIfAbsent(new Place(file.module, signpost), unused -> new TreeSet<>())
          .add(className);
      file.declared.forEach((className, supertypes) -> supertypes.stream()
          .filter(supertype -> !Facts.isJdk(supertype) && !reach.isCompiled(supertype))
          .forEach(supertype -> point.accept(Signpost.toSubtypes(supertype), className)));
      file.rules.forEach(
          (className, signposts) -> signposts.forEach(s -> point.accept(s, className)));
    }
    for (Map.Entry<Place, NavigableSet<String>> target : targets.entrySet()) {
      Place place = target.getKey();
      resources.writeOutput(
          place.module(), place.signpost().path(), Signpost.encode(target.getValue()));
    }
  }
}
