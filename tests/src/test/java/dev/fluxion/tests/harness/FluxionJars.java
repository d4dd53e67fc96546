package dev.fluxion.tests.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The packaged jars: those that the build names, or else those under the working directory. */
public final class FluxionJars {
  private FluxionJars() {}

  public static Path annotations() {
    return locate("annotations");
  }

  public static Path runtime() {
    return locate("runtime");
  }

  public static Path processor() {
    return locate("processor");
  }

  private static Path locate(String module) {
    String property = "fluxion." + module + ".jar";
    String named = System.getProperty(property);
    Optional<Path> jar = named == null ? packaged(module) : Optional.of(Path.of(named));
    return jar.filter(Files::exists)
        .orElseThrow(() -> new IllegalStateException("No " + module
            + " jar. Run `mvn package` and start from the project's root, or set -D" + property));
  }

  private static Optional<Path> packaged(String module) {
    Path target = Path.of(module, "target");
    if (!Files.isDirectory(target)) {
      return Optional.empty();
    }
    String mainJar = "fluxion-" + module + "-[0-9.]+(-SNAPSHOT)?\\.jar";
    try (Stream<Path> files = Files.list(target)) {
      return files
          .filter(file -> file.getFileName().toString().matches(mainJar))
          .max(Comparator.naturalOrder());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
