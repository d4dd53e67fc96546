package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.stored.Entry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.annotation.processing.ProcessingEnvironment;

/**
 * Lists a library's packages from its jar, which is found through the classes that files name.
 *
 * <p>Asking the host for a package makes it load every class there, and under {@code -Xlint} warn
 * about classes that the user never names. Javac lists every package above one that it needs, so
 * the host is not even asked for a package in which nothing has named a class.
 */
public final class Jars {

  private static final Pattern QUALIFIED =
      Pattern.compile("(?<![\\w$])[\\w$]++(\\.[\\w$*]++)++", Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern IN_CLASS_FILE = Pattern.compile("(?<![\\w/])\\w++(/\\w++)++");
  private static final Pattern ANY_CLASS =
      Pattern.compile("\\b\\p{Lu}\\p{javaJavaIdentifierPart}*");

  private final Resources resources;

  /** For each package that files have named, the simple names not yet looked for in it. */
  private final Map<String, Set<String>> named = new TreeMap<>();

  private final Set<Path> opened = new HashSet<>();
  private final Map<String, Set<String>> classesByPackage = new HashMap<>();
  private final Set<String> withStoredSource = new HashSet<>();

  /** What {@link #classesOf} has answered for each package. */
  private final Map<String, Set<String>> listed = new HashMap<>();

  public Jars(ProcessingEnvironment host) {
    resources = new Resources(host);
  }

  void noteSource(String text) {
    for (Matcher name = QUALIFIED.matcher(text); name.find(); ) {
      noteName(name.group());
      if (name.group().endsWith(".*")) {
        Set<String> names = namedIn(Names.packageOf(name.group()));
        ANY_CLASS.matcher(text).results().forEach(any -> names.add(any.group()));
      }
    }
  }

  void noteClassFile(byte[] bytes) {
    for (Matcher name = IN_CLASS_FILE.matcher(new String(bytes, StandardCharsets.ISO_8859_1));
        name.find(); ) {
      // In a descriptor, some letters stand right before the name.
      noteName(name.group().replace('/', '.'));
      noteName(name.group().replaceFirst("^[A-Z]*?L", "").replace('/', '.'));
    }
  }

  /** Takes each capitalised part of a qualified name for a class. */
  void noteName(String name) {
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      if (dot + 1 < name.length() && Character.isUpperCase(name.charAt(dot + 1))) {
        int end = name.indexOf('.', dot + 1);
        namedIn(name.substring(0, dot)).add(name.substring(dot + 1, end < 0 ? name.length() : end));
      }
    }
  }

  private Set<String> namedIn(String packageName) {
    return named.computeIfAbsent(packageName, unused -> new TreeSet<>());
  }

  /** The binary names of a package's classes, or nothing if only the host can tell. */
  Optional<Set<String>> classesOf(String packageName) {
    Optional<Set<String>> classes = look(packageName);
    classes.ifPresent(answer -> listed.put(packageName, answer));
    return classes;
  }

  private Optional<Set<String>> look(String packageName) {
    Set<String> classes = find(packageName);
    return classes.isEmpty() && (packageName.isEmpty() || named.containsKey(packageName))
        ? Optional.empty()
        : Optional.of(new TreeSet<>(classes));
  }

  /** Whether files have since named classes that an answer lacked, so that javac must start again. */
  public boolean hasLearnedMore() {
    return listed.entrySet().stream()
        .anyMatch(answer -> !look(answer.getKey()).equals(Optional.of(answer.getValue())));
  }

  /** Forgets the answers that an earlier javac was given. */
  void restart() {
    listed.clear();
  }

  /** A package is listed before those below it, whose jars may have classes in it too. */
  private Set<String> find(String packageName) {
    named.forEach((home, simpleNames) -> {
      if (home.equals(packageName) || home.startsWith(packageName + ".")) {
        simpleNames.stream()
            .map(simpleName -> home + "." + simpleName)
            .filter(name -> !Facts.isJdk(name) && !known(home).contains(name))
            .forEach(name ->
                resources.jarOf("", Resources.pathOf(name, ".class")).ifPresent(this::open));
        simpleNames.clear();
      }
    });
    return known(packageName);
  }

  private Set<String> known(String packageName) {
    return classesByPackage.getOrDefault(packageName, Set.of());
  }

  /** Whether a class that {@link #classesOf} gave has stored source beside it. */
  boolean storesSourceOf(String binaryName) {
    return withStoredSource.contains(binaryName);
  }

  private void open(Path jar) {
    if (opened.add(jar)) {
      try (ZipFile entries = new ZipFile(jar.toFile())) {
        entries.stream()
            .map(ZipEntry::getName)
            .filter(path -> path.contains("/") && !path.contains("-"))
            .forEach(this::add);
      } catch (IOException ignored) {
        // The host will be asked.
      }
    }
  }

  private void add(String path) {
    String binaryName = path.substring(0, Math.max(0, path.lastIndexOf('.'))).replace('/', '.');
    if (path.endsWith(Entry.EXTENSION)) {
      withStoredSource.add(binaryName);
    } else if (path.endsWith(".class")) {
      classesByPackage
          .computeIfAbsent(Names.packageOf(binaryName), unused -> new TreeSet<>())
          .add(binaryName);
    }
  }
}
