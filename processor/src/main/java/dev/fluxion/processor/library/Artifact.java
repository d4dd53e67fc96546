package dev.fluxion.processor.library;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a jar says of itself, in its Maven metadata, its place in a repository or its name.
 *
 * @param group empty if it is not known, as the version may be
 */
public record Artifact(String fileName, String group, String name, String version) {
  private static final Pattern FILE_NAME =
      Pattern.compile("(.+?)(?:-(\\d.*?))?(?:-sources)?\\.jar");

  /** The jar that a resource lies in, if it lies in one. */
  public static Optional<Path> jarOf(URI resource) {
    String place = resource.getRawSchemeSpecificPart();
    int end = place.lastIndexOf("!/");
    return end < 0 || !place.startsWith("file:")
        ? Optional.empty()
        : Optional.of(Path.of(URI.create(place.substring(0, end))));
  }

  public static Artifact of(Path jar) {
    String fileName = String.valueOf(jar.getFileName());
    Matcher parts = FILE_NAME.matcher(fileName);
    String name = parts.matches() ? parts.group(1) : fileName;
    String version = parts.matches() ? Objects.requireNonNullElse(parts.group(2), "") : "";
    Properties maven = new Properties();
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      List<JarEntry> descriptions = file.stream()
          .filter(entry -> entry.getName().matches("META-INF/maven/.*/pom\\.properties"))
          .toList();
      // A jar that bundles others describes them all.
      if (descriptions.size() == 1) {
        try (InputStream in = file.getInputStream(descriptions.get(0))) {
          maven.load(in);
        }
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      maven.clear();
    }
    return new Artifact(
        fileName,
        maven.getProperty("groupId", groupByPlace(jar, name, version)),
        maven.getProperty("artifactId", name),
        maven.getProperty("version", version));
  }

  /** Maven's and Gradle's caches both have the group above the name and the version. */
  private static String groupByPlace(Path jar, String name, String version) {
    Matcher place = Pattern.compile(
            ".*/(?:repository|files-2\\.1)/(.+)/" + Pattern.quote(name + "/" + version) + "/.*")
        .matcher(jar.toString().replace('\\', '/'));
    return place.matches() ? place.group(1).replace('/', '.') : "";
  }

  /** Whether two jars claim to be different versions of one library. A classifier is no difference. */
  public boolean conflictsWith(Artifact other) {
    return name.equals(other.name)
        && !version.isEmpty()
        && !other.version.isEmpty()
        && !release().equals(other.release());
  }

  private String release() {
    return version.replaceFirst("-.*", "");
  }

  /** Its sources jar, by Maven's coordinates where those are known. */
  public String sources() {
    return group.isEmpty() || version.isEmpty()
        ? fileName.replaceFirst("(\\.jar)?$", "-sources.jar")
        : this + ":sources";
  }

  @Override
  public String toString() {
    return group.isEmpty() || version.isEmpty() ? fileName : String.join(":", group, name, version);
  }
}
