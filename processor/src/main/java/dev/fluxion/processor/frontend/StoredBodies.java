package dev.fluxion.processor.frontend;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.library.Artifact;
import dev.fluxion.processor.stored.Entry;
import dev.fluxion.processor.stored.Unusable;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * Tells which code in a library's stored source can be traced. The rest counts as compiled code, so
 * it is an error only where a derivative would pass through it.
 */
final class StoredBodies {
  private final Javac javac;

  private final SourceMatch match;

  StoredBodies(Javac javac) {
    this.javac = javac;
    match = new SourceMatch(javac);
  }

  boolean isStored(CompilationUnitTree unit) {
    return javac.stored.entryOf(unit).isPresent() || javac.sourcesJars.gave(unit);
  }

  /** A library's users often lack the annotations that it was compiled with. */
  boolean excuses(SourceFile file, Tree root, long position) {
    return isStored(file.unit())
        && (root instanceof AnnotationTree
            || Syntax.children(root).stream()
                .filter(child -> file.start(child) <= position && position < file.end(child))
                .anyMatch(child -> excuses(file, child, position)));
  }

  /** The first name in a tree that means something else here than in the library's build. */
  Optional<Problem> driftIn(SourceFile file, Tree tree) {
    return javac.stored.entryOf(file.unit()).stream()
        .flatMap(entry -> Syntax.treesIn(tree)
            .filter(Syntax::refers)
            .flatMap(part -> javac
                .findElement(part)
                .flatMap(element -> drift(element, entry))
                .map(what -> Message.UNRESOLVED.at(file.origin(part), what))
                .stream()))
        .findFirst();
  }

  private Optional<String> drift(Element element, Entry entry) {
    if (!javac.hostView.hasInJdk(element)) {
      return Optional.of("the release that this build is for lacks " + element);
    }
    return element instanceof ExecutableElement method
        ? Facts.call(method, javac.types)
            .filter(call -> !entry.facts().contains(call))
            .map(call -> "it would now call " + method + ", which it was not compiled against")
        : Optional.empty();
  }

  /** How a method from a sources jar, which compiles, differs from its class file. */
  Optional<Unusable> mismatchIn(TreePath method) {
    return javac.sourcesJars.gave(method.getCompilationUnit())
        ? match.differenceIn((MethodTree) method.getLeaf()).map(Unusable::mismatch)
        : Optional.empty();
  }

  /** Whether the class file agrees that a constant is a new object of some class. */
  boolean isMadeAs(VariableElement constant, TypeElement type) {
    return match.isMadeAs(constant, type);
  }

  /** Whether a class's members, or those that it inherits, are not those of the class files. */
  boolean hasOtherMembers(TypeElement type) {
    return match.differenceIn(type).isPresent();
  }

  /** Why a method cannot be traced, although its library has source. */
  Optional<Unusable> whyUnusable(ExecutableElement method) {
    String top = Syntax.topLevelClass(Syntax.owner(method)).getQualifiedName().toString();
    return javac
        .stored
        .whyNotServed(top)
        .or(() -> javac.sourcesJars.otherVersion(top).map(Unusable::mismatch))
        .or(() -> javac
            .declaration(method)
            .filter(path -> isStored(path.getCompilationUnit()))
            .flatMap(this::faultIn));
  }

  private Optional<Unusable> faultIn(TreePath method) {
    return javac
        .errors
        .in(method)
        .map(error -> "does not compile here, at " + error.origin().line() + ": "
            + error.arguments().get(0))
        .map(reason -> javac.sourcesJars.gave(method.getCompilationUnit())
            ? Unusable.inSourcesJar(reason)
            : Unusable.because(reason))
        .or(() -> mismatchIn(method));
  }

  /** The libraries whose source some code comes from. */
  Stream<String> libraryOf(Origin origin) {
    CompilationUnitTree unit = ((TreeSite) origin.site()).unit();
    return unit.getTypeDecls().stream()
        .filter(tree -> tree instanceof ClassTree && isStored(unit))
        .limit(1)
        .map(tree -> ((TypeElement) javac.elementOf(tree)).getQualifiedName().toString())
        .map(name -> javac
            .sourcesJars
            .artifactOf(name)
            .map(Artifact::toString)
            .orElse("package " + Names.packageOf(name)));
  }
}
