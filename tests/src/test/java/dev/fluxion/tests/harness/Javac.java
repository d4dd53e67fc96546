package dev.fluxion.tests.harness;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs javac in this process as a user would run it, with every lint on. Immutable. */
public final class Javac {
  private final boolean processes;
  private final List<String> options;

  private Javac(boolean processes, List<String> options) {
    this.processes = processes;
    this.options = options;
  }

  /** With the processor, which verifies its graph after every pass. */
  public static Javac withFluxion() {
    return new Javac(true, List.of("-Afluxion.verify=true"));
  }

  /** Without the processor; the annotations and the runtime are still on the class path. */
  public static Javac plain() {
    return new Javac(false, List.of("-proc:none"));
  }

  /** Adds options. Of two settings of one option, the later counts. */
  public Javac options(String... more) {
    return new Javac(processes, Stream.concat(options.stream(), Stream.of(more)).toList());
  }

  public Javac optimize(boolean on) {
    return on ? this : options("-Afluxion.optimize=false");
  }

  public Compilation compile(String... sources) {
    return compile(Stream.of(sources).map(Source::of).toList());
  }

  /** Errors come back as diagnostics; a crash of javac or of the processor is thrown. */
  public Compilation compile(List<Source> sources) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (ScratchFolder scratch = new ScratchFolder();
        StandardJavaFileManager files =
            compiler.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
      List<Path> paths = new ArrayList<>();
      for (Source source : sources) {
        paths.add(scratch.write(source));
      }
      StringWriter log = new StringWriter();
      JavaCompiler.CompilationTask task = compiler.getTask(
          log,
          files,
          diagnostics,
          commandLine(scratch),
          null,
          files.getJavaFileObjectsFromPaths(paths));
      if (processes) {
        task.setProcessors(JarLoaders.newProcessors());
      }
      boolean succeeded = task.call();
      List<Message> messages =
          diagnostics.getDiagnostics().stream().map(Message::of).toList();
      if (!succeeded
          && messages.stream().noneMatch(message -> message.kind() == Diagnostic.Kind.ERROR)) {
        throw new IllegalStateException("javac crashed:\n" + log);
      }
      return new Compilation(
          messages, scratch.read("generated", ".java"), scratch.read("classes", ".class"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> commandLine(ScratchFolder scratch) throws IOException {
    List<String> line = new ArrayList<>();
    line.addAll(
        List.of("-cp", FluxionJars.annotations() + File.pathSeparator + FluxionJars.runtime()));
    line.addAll(List.of("-d", scratch.folder("classes").toString()));
    line.addAll(List.of("-s", scratch.folder("generated").toString()));
    line.addAll(List.of("-Xlint:all,-processing", "-Xmaxerrs", "10000", "-Xmaxwarns", "10000"));
    line.addAll(options);
    return line;
  }
}
