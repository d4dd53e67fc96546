package dev.fluxion.processor.frontend;

import dev.fluxion.processor.stored.Entry;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;

/**
 * Lists a library's packages from its jar, which is found through the classes that sources name.
 *
 * <p>Asking the host for a package makes it load every class there, and under {@code -Xlint} warn
 * about classes that the user never names. But only the host is sure to know all of a package that
 * is split over several jars.
 */
final class Jars {
  private static final String CLASS_NAME = "(\\p{Lu}\\p{javaJavaIdentifierPart}*)";

  private final Filer filer;
  private final List<String> sources = new ArrayList<>();
  private final Set<URI> opened = new HashSet<>();
  private final Map<String, Set<String>> classesByPackage = new HashMap<>();
  private final Set<String> withStoredSource = new HashSet<>();

  Jars(Filer filer) {
    this.filer = filer;
  }

  void noteSource(String text) {
    sources.add(text);
  }

  /** The binary names of a package's classes, or none if no jar is known to have it. */
  Set<String> classesOf(String packageName) {
    Set<String> named = new TreeSet<>();
    for (String source : sources) {
      if (source.contains(packageName + ".")) {
        String prefix =
            source.contains(packageName + ".*") ? "\\b" : Pattern.quote(packageName + ".");
        Pattern.compile(prefix + CLASS_NAME)
            .matcher(source)
            .results()
            .forEach(match -> named.add(match.group(1)));
      }
    }
    named.forEach(name -> openJarOf(packageName, name));
    return classesByPackage.getOrDefault(packageName, Set.of());
  }

  /** Whether a class that {@link #classesOf} gave has stored source beside it. */
  boolean storesSourceOf(String binaryName) {
    return withStoredSource.contains(binaryName);
  }

  private void openJarOf(String packageName, String simpleName) {
    try {
      String place = filer
          .getResource(StandardLocation.CLASS_PATH, packageName, simpleName + ".class")
          .toUri()
          .getRawSchemeSpecificPart();
      int jarEnd = place.lastIndexOf("!/");
      if (jarEnd >= 0) {
        open(URI.create(place.substring(0, jarEnd)));
      }
    } catch (IOException | IllegalArgumentException notInAJar) {
      // The name is something else, or the host will be asked.
    }
  }

  private void open(URI jar) throws IOException {
    if (opened.add(jar)) {
      try (ZipFile entries = new ZipFile(new File(jar))) {
        entries.stream()
            .map(ZipEntry::getName)
            .filter(path -> path.contains("/") && !path.contains("-"))
            .forEach(this::add);
      }
    }
  }

  private void add(String path) {
    String binaryName = path.substring(0, Math.max(0, path.lastIndexOf('.'))).replace('/', '.');
    if (path.endsWith(Entry.EXTENSION)) {
      withStoredSource.add(binaryName);
    } else if (path.endsWith(".class")) {
      String packageName = binaryName.substring(0, binaryName.lastIndexOf('.'));
      classesByPackage.computeIfAbsent(packageName, unused -> new TreeSet<>()).add(binaryName);
    }
  }
}
