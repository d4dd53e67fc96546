package dev.fluxion.processor.frontend;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.library.Artifact;
import dev.fluxion.processor.stored.Entry;
import dev.fluxion.processor.stored.Unusable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private static final Set<Message> LOSSES = Set.of(Message.OPAQUE_CODE, Message.SHARED_ARRAY);

  private final Javac javac;

  private final SourceMatch match;

  /** Why each body that tracing gave up on could not be used. */
  private final Map<Origin.Site, Unusable> blamed = new HashMap<>();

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
    List<Problem> found = new ArrayList<>();
    javac
        .stored
        .entryOf(file.unit())
        .ifPresent(entry -> Syntax.forEach(tree, part -> {
          if (CompiledFile.refers(part)) {
            javac
                .findElement(part)
                .flatMap(element -> drift(element, entry))
                .ifPresent(what -> found.add(Message.UNRESOLVED.at(file.origin(part), what)));
          }
        }));
    return found.stream().findFirst();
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
        .errorIn(javac.source(method), method.getLeaf())
        .map(error -> "does not compile here, at " + error.origin().line() + ": "
            + error.arguments().get(0))
        .map(reason -> javac.sourcesJars.gave(method.getCompilationUnit())
            ? Unusable.inSourcesJar(reason)
            : Unusable.because(reason))
        .or(() -> mismatchIn(method));
  }

  /** Notes that a function could not be traced because of a method that is part of it. */
  void blame(Origin function, ExecutableElement culprit) {
    whyUnusable(culprit).ifPresent(why -> blamed.put(function.site(), why));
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

  /** What to add so that a method of a compiled library has source. */
  private Stream<String> missingSources(ExecutableElement method) {
    TypeElement top = Syntax.topLevelClass(Syntax.owner(method));
    String name = top.getQualifiedName().toString();
    return Stream.of(name)
        .filter(unused -> !javac.isInSight(top)
            && !javac.sourcesJars.leavesOut(name)
            && !name.startsWith("dev.fluxion.runtime."))
        .flatMap(unused -> javac.sourcesJars.artifactOf(name).stream())
        .map(jar -> "To differentiate through the library, put " + jar.sources()
            + " on the processor path.");
  }

  /** Names a library's fault if that is the cause, and moves the problem to the user's own code. */
  Problem explain(Problem problem) {
    Problem cause = methodAt(problem.origin())
        .filter(unused -> LOSSES.contains(problem.message()))
        .flatMap(method -> javac
            .rules
            .obstacle(method, problem.origin())
            .or(() -> whyUnusable(method)
                .or(() -> Optional.ofNullable(blamed.get(problem.origin().site())))
                .map(why -> why.at(problem.origin(), Syntax.describe(method)))))
        .orElse(problem);
    List<String> advice = methodAt(problem.origin()).stream()
        .filter(unused -> LOSSES.contains(cause.message()))
        .flatMap(this::missingSources)
        .toList();
    Origin place = problem.origin();
    Origin own = Stream.concat(Stream.of(place), problem.callers().stream())
        .filter(origin -> !isStored(((TreeSite) origin.site()).unit()))
        .findFirst()
        .orElse(place);
    List<String> quote = own.equals(place)
        ? List.of()
        : List.of("at " + place.line() + ": " + place.line().text());
    return new Problem(
        cause.message(),
        cause.arguments(),
        own,
        Lists.concat(Lists.concat(quote, problem.callChain()), advice),
        problem.callers());
  }

  /** The method that is called or declared at a place. */
  private Optional<ExecutableElement> methodAt(Origin origin) {
    Tree tree = ((TreeSite) origin.site()).tree();
    Tree name = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    return (CompiledFile.refers(name) || name instanceof MethodTree
            ? javac.findElement(name)
            : Optional.<Element>empty())
        .filter(ExecutableElement.class::isInstance)
        .map(ExecutableElement.class::cast);
  }
}
