package dev.fluxion.tests.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The folders of one javac run, deleted when it ends. */
final class ScratchFolder implements AutoCloseable {
  private final Path root;

  ScratchFolder() throws IOException {
    root = Files.createTempDirectory("fluxion");
  }

  Path folder(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  Path write(Source source) throws IOException {
    Path file = root.resolve("src").resolve(source.path());
    Files.createDirectories(file.getParent());
    return Files.writeString(file, source.text());
  }

  /** The contents of a folder's files with this extension, by class name. */
  Map<String, byte[]> read(String name, String extension) throws IOException {
    Path folder = folder(name);
    Map<String, byte[]> contents = new TreeMap<>();
    for (Path file : walk(folder)) {
      String path = folder.relativize(file).toString();
      if (path.endsWith(extension)) {
        String className =
            path.substring(0, path.length() - extension.length()).replace(File.separatorChar, '.');
        contents.put(className, Files.readAllBytes(file));
      }
    }
    return contents;
  }

  @Override
  public void close() throws IOException {
    for (Path file : walk(root)) {
      Files.delete(file);
    }
  }

  private static List<Path> walk(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
