package dev.fluxion.processor.frontend;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * Finds the fields that a call into the JDK may use behind the caller's back, through a lambda or
 * an overriding method such as {@code toString}. It looks for those in each field's own top-level
 * class, and in the classes that that one instantiates.
 */
final class Callbacks {
  private final Javac javac;
  private final JdkConducts jdk;
  private final Map<Tree, Reach> reaches = new HashMap<>();

  private record Reach(Set<Element> read, Set<Element> written) {}

  Callbacks(Javac javac, JdkConducts jdk) {
    this.javac = javac;
    this.jdk = jdk;
  }

  boolean mayRead(VariableElement field) {
    return around(field).map(reach -> reach.read().contains(field)).orElse(true);
  }

  boolean mayWrite(VariableElement field) {
    return around(field).map(reach -> reach.written().contains(field)).orElse(true);
  }

  private Optional<Reach> around(VariableElement field) {
    return Optional.ofNullable(javac.trees.getPath(field))
        .map(path -> reaches.computeIfAbsent(javac.typed(path), this::scan));
  }

  private Reach scan(Tree topLevelClass) {
    Set<Tree> found = new HashSet<>();
    for (Tree type : withClassesMadeIn(topLevelClass)) {
      Syntax.forEach(type, tree -> {
        if (Syntax.isClosure(tree) || overridesJdkMethod(tree)) {
          found.add(tree);
        }
      });
    }
    Reach reach = new Reach(new HashSet<>(), new HashSet<>());
    Deque<Tree> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      Syntax.forEach(pending.remove(), tree -> {
        javac.fieldNamedBy(tree).ifPresent(reach.read()::add);
        Syntax.assignedBy(tree).flatMap(javac::fieldNamedBy).ifPresent(reach.written()::add);
        calleeInSight(tree).filter(found::add).ifPresent(pending::add);
      });
    }
    return reach;
  }

  private Set<Tree> withClassesMadeIn(Tree topLevelClass) {
    Set<Tree> classes = new HashSet<>(Set.of(topLevelClass));
    Syntax.forEach(topLevelClass, tree -> {
      if (tree instanceof NewClassTree) {
        javac
            .findElement(tree)
            .map(Element::getEnclosingElement)
            .map(javac.trees::getPath)
            .ifPresent(path -> classes.add(javac.typed(path)));
      }
    });
    return classes;
  }

  private Optional<Tree> calleeInSight(Tree tree) {
    boolean calls =
        Syntax.isName(tree) || tree instanceof NewClassTree || tree instanceof MemberReferenceTree;
    return calls && javac.findElement(tree).orElse(null) instanceof ExecutableElement method
        ? javac.declaration(method).map(TreePath::getLeaf)
        : Optional.empty();
  }

  private boolean overridesJdkMethod(Tree tree) {
    return tree instanceof MethodTree
        && javac.findElement(tree).orElse(null) instanceof ExecutableElement method
        && method.getModifiers().stream()
            .anyMatch(m -> m == Modifier.PUBLIC || m == Modifier.PROTECTED)
        && !Syntax.isStatic(method)
        && inheritsFromJdk(Syntax.owner(method).asType(), method.getSimpleName());
  }

  private boolean inheritsFromJdk(TypeMirror type, Name method) {
    if (!(javac.types.asElement(type) instanceof TypeElement element)) {
      return false;
    }
    return (jdk.declares(element)
            && element.getEnclosedElements().stream()
                .anyMatch(e -> method.contentEquals(e.getSimpleName())))
        || javac.types.directSupertypes(type).stream().anyMatch(t -> inheritsFromJdk(t, method));
  }
}
