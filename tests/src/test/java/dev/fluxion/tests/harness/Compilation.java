package dev.fluxion.tests.harness;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;

/** What one javac run said and made. Class names are binary names, such as {@code demo.Outer$Inner}. */
public final class Compilation {
  private final List<Message> diagnostics;
  private final Map<String, String> generatedSources = new TreeMap<>();
  private final Map<String, byte[]> classBytes;
  private final ClassLoader classLoader;

  Compilation(
      List<Message> diagnostics, Map<String, byte[]> generated, Map<String, byte[]> classBytes) {
    this(diagnostics, generated, classBytes, new BytesClassLoader(classBytes));
  }

  private Compilation(
      List<Message> diagnostics,
      Map<String, byte[]> generated,
      Map<String, byte[]> classBytes,
      ClassLoader classLoader) {
    this.diagnostics = diagnostics;
    this.classBytes = classBytes;
    this.classLoader = classLoader;
    generated.forEach(
        (name, bytes) -> generatedSources.put(name, new String(bytes, StandardCharsets.UTF_8)));
  }

  /** The build of the tests themselves, which gives their classes but no sources or bytes. */
  public static Compilation ofTests() {
    return new Compilation(List.of(), Map.of(), Map.of(), Compilation.class.getClassLoader());
  }

  /** Errors, warnings and notes, in the order reported. */
  public List<Message> diagnostics() {
    return diagnostics;
  }

  public List<Message> errors() {
    return diagnostics.stream()
        .filter(message -> message.kind() == Diagnostic.Kind.ERROR)
        .toList();
  }

  /** All diagnostics but the note on kinks, which programs that are about something else earn by chance. */
  public List<Message> complaints() {
    return diagnostics.stream()
        .filter(message -> !message.text().startsWith("[Kinks]"))
        .toList();
  }

  public Compilation requireClean() {
    if (!complaints().isEmpty()) {
      throw new Mismatch(
          "diagnostics",
          diagnostics.stream().map(Message::toString).collect(Collectors.joining("\n")));
    }
    return this;
  }

  public Map<String, String> generatedSources() {
    return Collections.unmodifiableMap(generatedSources);
  }

  public String generatedSource(String className) {
    String source = generatedSources.get(className);
    if (source == null) {
      throw new AssertionError(
          className + " is not among " + generatedSources.keySet() + "; javac said " + diagnostics);
    }
    return source;
  }

  public Map<String, byte[]> classBytes() {
    return Collections.unmodifiableMap(classBytes);
  }

  public Class<?> load(String className) {
    try {
      return classLoader.loadClass(className);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(className + " was not compiled; javac said " + diagnostics, e);
    }
  }

  /** Calls a static method of any visibility. What it throws comes through unwrapped, checked or not. */
  public Result call(String className, String method, Object... arguments) {
    return new Result(Reflection.invoke(load(className), null, method, arguments));
  }
}
