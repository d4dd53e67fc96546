package dev.fluxion.processor.stored;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.NavigableSet;

/**
 * A resource that names a library's classes, at a path that a consumer can work out from a class or
 * a method which the library does not own.
 */
public record Signpost(String path) {
  /**
   * Javac finds resources only in folders named like identifiers. A keyword passes that test, yet
   * names no package, so modules that all have this folder do not split one.
   */
  private static final String FOLDER = "fluxion/import/";

  private static final int DIGITS = 16;

  /** Leads to the classes that extend or implement a class. */
  public static Signpost toSubtypes(String className) {
    return new Signpost(FOLDER + className + ".subtypes");
  }

  /** Leads to the classes with rules for a method, given as {@code name(erased,types)}. */
  public static Signpost toRules(String className, String method) {
    String digest = Entry.digest(method.getBytes(StandardCharsets.UTF_8));
    return new Signpost(FOLDER + className + "-" + digest.substring(0, DIGITS) + ".rules");
  }

  public static byte[] encode(NavigableSet<String> classNames) {
    return Envelope.seal(String.join("\n", classNames));
  }

  public static List<String> decode(byte[] bytes) throws Unusable {
    return Envelope.open(bytes).lines().toList();
  }
}
