package dev.fluxion.processor.frontend;

import dev.fluxion.processor.library.Artifact;
import dev.fluxion.processor.library.SourceText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** The files on the host's paths and in its class output, as far as a processor can reach them. */
final class Resources {
  private final Filer filer;
  private final Elements elements;

  Resources(ProcessingEnvironment host) {
    filer = host.getFiler();
    elements = host.getElementUtils();
  }

  /** The name of an element's module, which is empty on the class path. */
  String moduleOf(Element element) {
    ModuleElement module = elements.getModuleOf(element);
    return module == null ? "" : module.getQualifiedName().toString();
  }

  /** A file of a module, or the first with this path on the class path. */
  FileObject find(String module, String path) throws IOException {
    if (module.isEmpty()) {
      return filer.getResource(StandardLocation.CLASS_PATH, "", path);
    }
    try {
      return filer.getResource(StandardLocation.MODULE_PATH, module + "/", path);
    } catch (FileNotFoundException notInModule) {
      throw notInModule;
    } catch (IOException | RuntimeException notOnModulePath) {
      // The classes of the module being compiled that this build leaves as they are.
      return findOutput(module, path);
    }
  }

  Optional<byte[]> read(String module, String path) {
    return contents(() -> find(module, path));
  }

  /** A build tool may load processors itself, and not tell javac from where. */
  Optional<SourceText> onProcessorPath(String path) {
    try {
      FileObject file = filer.getResource(StandardLocation.ANNOTATION_PROCESSOR_PATH, "", path);
      return Optional.of(new SourceText(file.toUri(), file::openInputStream));
    } catch (IOException | RuntimeException notThere) {
      return Optional.ofNullable(Resources.class.getResource("/" + path)).map(SourceText::at);
    }
  }

  /** The jar that has a file, unless a folder does. */
  Optional<Path> jarOf(String module, String path) {
    try {
      return Artifact.jarOf(find(module, path).toUri());
    } catch (IOException | RuntimeException notThere) {
      return Optional.empty();
    }
  }

  /** The first file with this path on the class path, and that of every module. */
  List<byte[]> readEverywhere(String path) {
    Stream<String> modules = elements.getAllModuleElements().stream()
        .map(module -> module.getQualifiedName().toString())
        .filter(name -> !Facts.isJdk(name));
    return Stream.concat(Stream.of(""), modules)
        .distinct()
        .sorted()
        .flatMap(module -> read(module, path).stream())
        .toList();
  }

  Optional<byte[]> readOutput(String module, String path) {
    return contents(() -> findOutput(module, path));
  }

  /** The filer takes a module's name only when several modules are compiled together. */
  private FileObject findOutput(String module, String path) throws IOException {
    try {
      return filer.getResource(StandardLocation.CLASS_OUTPUT, module + "/", path);
    } catch (FilerException oneModule) {
      return filer.getResource(StandardLocation.CLASS_OUTPUT, "", path);
    }
  }

  void writeOutput(String module, String path, byte[] bytes) throws IOException {
    FileObject file;
    try {
      file = filer.createResource(StandardLocation.CLASS_OUTPUT, module + "/", path);
    } catch (FilerException oneModule) {
      file = filer.createResource(StandardLocation.CLASS_OUTPUT, "", path);
    }
    try (OutputStream out = file.openOutputStream()) {
      out.write(bytes);
    }
  }

  /** Finds a file only when it is read. */
  interface Finder {
    FileObject find() throws IOException;
  }

  private static Optional<byte[]> contents(Finder finder) {
    try (InputStream in = finder.find().openInputStream()) {
      return Optional.of(in.readAllBytes());
    } catch (IOException | RuntimeException notThere) {
      // File managers refuse paths and locations with all kinds of unchecked exception.
      return Optional.empty();
    }
  }

  static String pathOf(String binaryName, String extension) {
    return binaryName.replace('.', '/') + extension;
  }
}
