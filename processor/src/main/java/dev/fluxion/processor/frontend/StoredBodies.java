package dev.fluxion.processor.frontend;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.stored.Entry;
import dev.fluxion.processor.stored.Unusable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * Tells which code in a library's stored source can be traced. The rest counts as compiled code, so
 * it is an error only where a derivative would pass through it.
 */
final class StoredBodies {
  private final Javac javac;

  StoredBodies(Javac javac) {
    this.javac = javac;
  }

  boolean isStored(CompilationUnitTree unit) {
    return javac.stored.entryOf(unit).isPresent();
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

  /** Why a method cannot be traced, although its library stores its source. */
  Optional<Unusable> whyUnusable(ExecutableElement method) {
    TypeElement top = Syntax.owner(method);
    while (Syntax.enclosingClass(top).isPresent()) {
      top = Syntax.enclosingClass(top).orElseThrow();
    }
    return javac
        .stored
        .whyNotServed(top.getQualifiedName().toString())
        .or(() -> javac
            .declaration(method)
            .filter(path -> isStored(path.getCompilationUnit()))
            .flatMap(path -> javac.errorIn(javac.source(path), path.getLeaf()))
            .map(error -> Unusable.because("does not compile here, at "
                + error.origin().line() + ": " + error.arguments().get(0))));
  }

  /** Names a library's fault if that is the cause, and moves the problem to the user's own code. */
  Problem explain(Problem problem) {
    Problem cause = methodAt(problem.origin())
        .filter(
            unused -> Set.of(Message.OPAQUE_CODE, Message.SHARED_ARRAY).contains(problem.message()))
        .flatMap(method -> javac
            .rules
            .obstacle(method, problem.origin())
            .or(() ->
                whyUnusable(method).map(why -> why.at(problem.origin(), Syntax.describe(method)))))
        .orElse(problem);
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
        Lists.concat(quote, problem.callChain()),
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
