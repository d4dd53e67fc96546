package dev.fluxion.processor.frontend;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.stored.Unusable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Rewords the errors that lie in a library, so that they name their cause and point at the user's own code. */
final class LibraryErrors {
  private static final Set<Message> LOSSES = Set.of(Message.OPAQUE_CODE, Message.SHARED_ARRAY);

  private final Javac javac;

  /** Why each body that tracing gave up on could not be used. */
  private final Map<Origin.Site, Unusable> blamed = new HashMap<>();

  LibraryErrors(Javac javac) {
    this.javac = javac;
  }

  /** Notes that a function could not be traced because of a method that is part of it. */
  void blame(Origin function, ExecutableElement culprit) {
    javac.storedBodies.whyUnusable(culprit).ifPresent(why -> blamed.put(function.site(), why));
  }

  Problem explain(Problem problem) {
    Origin place = problem.origin();
    Optional<ExecutableElement> losing =
        methodAt(place).filter(unused -> LOSSES.contains(problem.message()));
    Problem cause = losing.flatMap(method -> faultOf(method, place)).orElse(problem);
    Origin own = Stream.concat(Stream.of(place), problem.callers().stream())
        .filter(origin -> !javac.storedBodies.isStored(((TreeSite) origin.site()).unit()))
        .findFirst()
        .orElse(place);
    List<String> lines = new ArrayList<>(problem.callChain());
    if (!own.equals(place)) {
      lines.add(0, "at " + place.line() + ": " + place.line().text());
    }
    if (LOSSES.contains(cause.message())) {
      losing.flatMap(this::adviceOnSources).ifPresent(lines::add);
    }
    return new Problem(cause.message(), cause.arguments(), own, lines, problem.callers());
  }

  /** The method that is called or declared at a place. */
  private Optional<ExecutableElement> methodAt(Origin origin) {
    Tree tree = ((TreeSite) origin.site()).tree();
    Tree name = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    return Optional.of(name)
        .filter(unused -> Syntax.refers(name) || name instanceof MethodTree)
        .flatMap(javac::findElement)
        .filter(ExecutableElement.class::isInstance)
        .map(ExecutableElement.class::cast);
  }

  /** What is wrong with the rule or the source that a library has for a method. */
  private Optional<Problem> faultOf(ExecutableElement method, Origin place) {
    return javac
        .rules
        .obstacle(method, place)
        .or(() -> javac
            .storedBodies
            .whyUnusable(method)
            .or(() -> Optional.ofNullable(blamed.get(place.site())))
            .map(why -> why.at(place, Syntax.describe(method))));
  }

  /** What to add so that a method of a compiled library has source. */
  private Optional<String> adviceOnSources(ExecutableElement method) {
    TypeElement top = Syntax.topLevelClass(Syntax.owner(method));
    String name = top.getQualifiedName().toString();
    if (javac.isInSight(top)
        || javac.sourcesJars.leavesOut(name)
        || name.startsWith("dev.fluxion.runtime.")) {
      return Optional.empty();
    }
    return javac
        .sourcesJars
        .artifactOf(name)
        .map(jar -> "To differentiate through the library, put " + jar.sources()
            + " on the processor path.");
  }
}
