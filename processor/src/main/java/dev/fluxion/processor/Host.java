package dev.fluxion.processor;

import com.sun.source.util.Trees;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.emit.JavaEmitter;
import dev.fluxion.processor.explain.Explanation;
import dev.fluxion.processor.frontend.ClassPath;
import dev.fluxion.processor.frontend.Jars;
import dev.fluxion.processor.frontend.Javac;
import dev.fluxion.processor.frontend.SourceStore;
import dev.fluxion.processor.frontend.TreeSite;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** The compilation that runs the processor. Every message and every file goes through here. */
final class Host {
  private final ProcessingEnvironment environment;
  private final ProcessingEnvironment javacEnvironment;
  private final Trees trees;
  private final Map<String, Set<String>> packageMembers = new HashMap<>();
  private final Set<List<Object>> reported = new HashSet<>();

  private Host(ProcessingEnvironment environment) {
    this.environment = environment;
    javacEnvironment = unwrapped(environment);
    trees = Trees.instance(javacEnvironment);
  }

  /** Reports an error and gives nothing if the compiler is not javac. */
  static Optional<Host> of(ProcessingEnvironment environment) {
    try {
      return Optional.of(new Host(environment));
    } catch (IllegalArgumentException | LinkageError notJavac) {
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR,
              Message.NEEDS_JAVAC.text(environment.getClass().getName()));
      return Optional.empty();
    }
  }

  /** IntelliJ hands processors a proxy of javac's environment. */
  private static ProcessingEnvironment unwrapped(ProcessingEnvironment environment) {
    try {
      Object inner = Class.forName(
              "org.jetbrains.jps.javac.APIWrappers",
              true,
              environment.getClass().getClassLoader())
          .getMethod("unwrap", Class.class, Object.class)
          .invoke(null, ProcessingEnvironment.class, environment);
      return inner instanceof ProcessingEnvironment real ? real : environment;
    } catch (ReflectiveOperationException notIntelliJ) {
      return environment;
    }
  }

  Javac privateJavac(Set<String> classNames, ClassPath classPath) throws IOException {
    return new Javac(environment, trees, Lists.map(classNames, this::typeNamed), classPath);
  }

  Jars jars() {
    return new Jars(environment);
  }

  /** When javac has written the classes, stores the source that the annotated ones reach. */
  void storeSourceAtEnd(Set<String> annotatedClasses, Set<String> generatedClasses) {
    SourceStore.attach(javacEnvironment, annotatedClasses, generatedClasses);
  }

  JavaEmitter.Owner owner(String className) {
    TypeElement type = typeNamed(className);
    PackageElement home = environment.getElementUtils().getPackageOf(type);
    List<String> names = new ArrayList<>();
    for (Element e = type; e instanceof TypeElement; e = e.getEnclosingElement()) {
      names.add(0, e.getSimpleName().toString());
    }
    String packageName = home.getQualifiedName().toString();
    Set<String> neighbours = packageMembers.computeIfAbsent(
        packageName,
        unused -> new HashSet<>(
            Lists.map(home.getEnclosedElements(), e -> e.getSimpleName().toString())));
    return new JavaEmitter.Owner(new ObjectType(packageName, names, List.of()), neighbours);
  }

  private TypeElement typeNamed(String className) {
    return Objects.requireNonNull(
        environment.getElementUtils().getTypeElement(className), className);
  }

  void error(String text) {
    environment.getMessager().printMessage(Diagnostic.Kind.ERROR, text);
  }

  /** A fault in a helper is reported once, however many calls lead to it. */
  void report(List<Problem> problems) {
    for (Problem problem : problems) {
      if (reported.add(List.of(problem.message(), problem.origin().site()))) {
        TreeSite.report(trees, problem);
      }
    }
  }

  void explain(Explanation.Note note) {
    TreeSite.note(trees, note.place(), note.text());
  }

  void write(JavaEmitter.Source source, String originatingClass, Origin origin) {
    Filer filer = environment.getFiler();
    try (Writer writer =
        filer.createSourceFile(source.className(), typeNamed(originatingClass)).openWriter()) {
      writer.write(source.text());
    } catch (FilerException e) {
      report(List.of(
          Message.NAME_CLASH.at(origin, source.className(), "a class of that name exists")));
    } catch (IOException | IllegalArgumentException e) {
      report(List.of(Message.CANNOT_WRITE.at(origin, source.className(), e)));
    }
  }

  /** Writes dumps into a directory, or beside the generated sources if that is the empty string. */
  void dump(String directory, ObjectType owner, Map<String, String> files) {
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        if (directory.isEmpty()) {
          FileObject target = environment
              .getFiler()
              .createResource(StandardLocation.SOURCE_OUTPUT, owner.packageName(), file.getKey());
          try (Writer writer = target.openWriter()) {
            writer.write(file.getValue());
          }
        } else {
          Path folder =
              Files.createDirectories(Path.of(directory, owner.packageName().replace('.', '/')));
          Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
      }
    } catch (IOException | InvalidPathException e) {
      error(Message.BAD_OPTION.text(Options.DUMP, "cannot write there: " + e));
    }
  }
}
