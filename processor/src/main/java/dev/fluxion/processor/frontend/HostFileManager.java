package dev.fluxion.processor.frontend;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fluxion.processor.graph.Lists;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/**
 * Serves a private javac's class path from the host compilation, whose own class path a processor
 * cannot see: the source of each class that the host has source for or that a library stores, else
 * its class file.
 */
final class HostFileManager extends ForwardingJavaFileManager<JavaFileManager> {
  private final ProcessingEnvironment host;
  private final Trees hostTrees;
  private final ClassPath classPath;
  private final Jars jars;
  private final Resources resources;
  private final StoredSources stored;
  private final SourcesJars sourcesJars;

  HostFileManager(
      JavaFileManager platform,
      ProcessingEnvironment host,
      Trees hostTrees,
      ClassPath classPath,
      StoredSources stored,
      SourcesJars sourcesJars) {
    super(platform);
    this.stored = stored;
    resources = new Resources(host);
    this.host = host;
    this.hostTrees = hostTrees;
    this.classPath = classPath;
    this.sourcesJars = sourcesJars;
    jars = classPath.jars();
  }

  JavaFileObject source(String binaryName, CompilationUnitTree unit) {
    return new HostFile(binaryName, JavaFileObject.Kind.SOURCE, unit::getSourceFile);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location != StandardLocation.CLASS_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    if (packageName.equals(ModelSources.PACKAGE)) {
      return ModelSources.files();
    }
    List<JavaFileObject> files = new ArrayList<>();
    Optional<Set<String>> inJars =
        classPath.asksHost().test(packageName) ? Optional.empty() : jars.classesOf(packageName);
    if (inJars.isPresent()) {
      sourcesJars.expect("", inJars.get());
      inJars.get().forEach(name -> files.add(compiled("", name, jars.storesSourceOf(name))));
      return withoutMembersOfSources(files);
    }
    classPath.outlines().forEach((name, text) -> {
      if (name.replaceFirst("\\.?[^.]*$", "").equals(packageName)) {
        files.add(new TextSource(name, name, () -> text));
      }
    });
    for (PackageElement found : host.getElementUtils().getAllPackageElements(packageName)) {
      List<TypeElement> types = ElementFilter.typesIn(found.getEnclosedElements());
      String module = resources.moduleOf(found);
      sourcesJars.expect(module, Lists.map(types, this::binaryName));
      for (TypeElement type : types) {
        if (classPath.regenerated().contains(binaryName(type))) {
          continue;
        }
        TreePath declaration = hostTrees.getPath(type);
        if (declaration == null) {
          files.add(compiled(module, binaryName(type), true));
          addMemberClasses(module, type, files);
        } else {
          files.add(source(binaryName(type), declaration.getCompilationUnit()));
        }
      }
    }
    return withoutMembersOfSources(files);
  }

  /** A class that is read from source brings its members along. */
  private List<JavaFileObject> withoutMembersOfSources(List<JavaFileObject> files) {
    return Lists.filter(
        files,
        file -> !(file instanceof HostFile own
            && own.getKind() == JavaFileObject.Kind.CLASS
            && (stored.declares(own.binaryName) || sourcesJars.declares(own.binaryName))));
  }

  private void addMemberClasses(String module, TypeElement type, List<JavaFileObject> files) {
    for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
      files.add(classFile(module, binaryName(member)));
      addMemberClasses(module, member, files);
    }
  }

  /** What stands for a class of a library: its stored source, its file in a sources jar, or its class file. */
  private JavaFileObject compiled(String module, String binaryName, boolean mayBeStored) {
    if (!classPath.storedSource()) {
      return classFile(module, binaryName);
    }
    Optional<JavaFileObject> source =
        mayBeStored ? stored.open(module, binaryName, jars::noteSource) : Optional.empty();
    return source
        .or(() -> sourcesJars.open(binaryName, jars))
        .orElseGet(() -> classFile(module, binaryName));
  }

  private JavaFileObject classFile(String module, String binaryName) {
    String path = Resources.pathOf(binaryName, ".class");
    return new HostFile(binaryName, JavaFileObject.Kind.CLASS, () -> resources.find(module, path));
  }

  private String binaryName(TypeElement type) {
    return host.getElementUtils().getBinaryName(type).toString();
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    if (file instanceof TextSource text) {
      return text.binaryName;
    }
    return file instanceof HostFile own ? own.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return (isOwn(a) || isOwn(b)) ? a.equals(b) : super.isSameFile(a, b);
  }

  private static boolean isOwn(FileObject file) {
    return file instanceof HostFile || file instanceof TextSource;
  }

  /** Found only when it is read: a package has many more classes than a method uses. */
  private final class HostFile extends SimpleJavaFileObject {
    private final String binaryName;
    private final Resources.Finder finder;

    HostFile(String binaryName, Kind kind, Resources.Finder finder) {
      super(URI.create("host:///file" + kind.extension), kind);
      this.binaryName = binaryName;
      this.finder = finder;
    }

    @Override
    public InputStream openInputStream() throws IOException {
      try (InputStream in = finder.find().openInputStream()) {
        byte[] bytes = in.readAllBytes();
        jars.noteClassFile(bytes);
        return new ByteArrayInputStream(bytes);
      }
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      String text = finder.find().getCharContent(true).toString();
      jars.noteSource(text);
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind otherKind) {
      return otherKind == kind
          && !simpleName.equals("module-info")
          && !simpleName.equals("package-info");
    }

    @Override
    public String getName() {
      return kind == Kind.SOURCE ? sourceFile().getName() : binaryName;
    }

    @Override
    public URI toUri() {
      return kind == Kind.SOURCE ? sourceFile().toUri() : super.toUri();
    }

    private FileObject sourceFile() {
      try {
        return finder.find();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
