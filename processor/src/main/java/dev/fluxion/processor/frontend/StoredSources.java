package dev.fluxion.processor.frontend;

import com.sun.source.tree.CompilationUnitTree;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.stored.Entry;
import dev.fluxion.processor.stored.Signpost;
import dev.fluxion.processor.stored.Unusable;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;

/** The source that dependencies store, where it is sure to be that of their class files. */
final class StoredSources {
  private final Resources resources;
  private final Elements host;
  private final Set<String> sourceClasses;
  private final Map<URI, Entry> served = new HashMap<>();
  private final Set<String> declared = new HashSet<>();
  private final Map<String, Unusable> unusable = new HashMap<>();
  private final Map<String, List<String>> subtypes = new HashMap<>();

  StoredSources(Resources resources, Elements host, Set<String> sourceClasses) {
    this.resources = resources;
    this.host = host;
    this.sourceClasses = sourceClasses;
  }

  /** The file to use in place of a top-level class's class file and those of its members. */
  Optional<JavaFileObject> open(String module, String className, Consumer<String> onRead) {
    Optional<byte[]> bytes = resources.read(module, Resources.pathOf(className, Entry.EXTENSION));
    if (bytes.isEmpty()) {
      return Optional.empty();
    }
    try {
      Entry entry = Entry.decode(bytes.get());
      checkClassFiles(entry, module, className);
      checkConstants(entry);
      String folder = Resources.pathOf(className, "").replaceAll("[^/]*$", "");
      TextSource file = new TextSource(className, folder + entry.fileName(), () -> {
        onRead.accept(entry.source());
        return entry.source();
      });
      declared.addAll(entry.digests().keySet());
      served.put(file.toUri(), entry);
      entry.facts(Facts.SUBTYPE, 2).forEach(pair -> Maps.add(subtypes, pair.get(0), pair.get(1)));
      return Optional.of(file);
    } catch (Unusable reason) {
      unusable.put(className, reason);
      return Optional.empty();
    }
  }

  private void checkClassFiles(Entry entry, String module, String className) throws Unusable {
    if (!entry.digests().containsKey(className)) {
      throw Unusable.because("is the source of another class");
    }
    for (Map.Entry<String, String> digest : entry.digests().entrySet()) {
      String path = Resources.pathOf(digest.getKey(), ".class");
      Optional<String> found = resources.read(module, path).map(Entry::digest);
      if (sourceClasses.contains(digest.getKey())
          || !found.equals(Optional.of(digest.getValue()))) {
        throw Unusable.because("is not the source of " + path + ", which has changed since");
      }
    }
  }

  /** A constant whose class is absent only leaves the code that names it without a type. */
  private void checkConstants(Entry entry) throws Unusable {
    for (List<String> constant : entry.facts(Facts.CONSTANT, 3)) {
      for (TypeElement owner : host.getAllTypeElements(constant.get(0))) {
        for (VariableElement field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
          if (Syntax.name(field).equals(constant.get(1))
              && Facts.constant(field).filter(entry.facts()::contains).isEmpty()) {
            throw Unusable.because("was compiled with another value of " + Syntax.describe(field));
          }
        }
      }
    }
  }

  /** Whether a file that {@link #open} gave has the class of this binary name. */
  boolean declares(String binaryName) {
    return declared.contains(binaryName);
  }

  boolean isServing() {
    return !served.isEmpty();
  }

  /** The entry that a file was parsed from. */
  Optional<Entry> entryOf(CompilationUnitTree unit) {
    return Optional.ofNullable(served.get(unit.getSourceFile().toUri()));
  }

  /** Why a top-level class is read from its class file although it has stored source. */
  Optional<Unusable> whyNotServed(String className) {
    return Optional.ofNullable(unusable.get(className));
  }

  /** The stored classes below a class, as the entries opened so far and the signposts give them. */
  List<String> subtypesOf(String className) {
    List<String> found = new ArrayList<>(subtypes.getOrDefault(className, List.of()));
    if (!Facts.isJdk(className)) {
      for (byte[] signpost :
          resources.readEverywhere(Signpost.toSubtypes(className).path())) {
        try {
          found.addAll(Signpost.decode(signpost));
        } catch (Unusable ignored) {
          // Those classes stay unknown, and generated code throws if a derivative reaches one.
        }
      }
    }
    return found;
  }
}
