package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * Finds the local variables that a local or anonymous class uses. Javac appends them to the
 * parameters of its constructors, in order of first use.
 */
final class Captures {
  private final Javac javac;
  private final Set<Element> seen = new HashSet<>();

  Captures(Javac javac) {
    this.javac = javac;
  }

  /** The extra parameters, unless they depend on how javac takes the class's body apart. */
  Optional<List<VariableElement>> of(TypeElement type) {
    if (type.getNestingKind() == NestingKind.TOP_LEVEL
        || type.getNestingKind() == NestingKind.MEMBER
        || !seen.add(type)) {
      return Optional.of(List.of());
    }
    Tree body = javac.trees.getTree(type);
    if (body == null) {
      return Optional.empty();
    }
    List<Tree> trees = new ArrayList<>();
    Syntax.forEach(body, trees::add);
    Set<VariableElement> used = new LinkedHashSet<>();
    trees.forEach(tree -> Usage.local(javac, tree).ifPresent(used::add));
    trees.stream()
        .filter(tree -> tree instanceof VariableTree)
        .forEach(tree -> javac.findElement(tree).ifPresent(used::remove));
    used.removeIf(variable -> variable.getConstantValue() != null);
    boolean reordered = used.size() > 1
        && Lists.from(trees, 1).stream()
            .anyMatch(tree -> Syntax.isClosure(tree) || tree instanceof ClassTree);
    return reordered || trees.stream().anyMatch(this::namesCapturingClass)
        ? Optional.empty()
        : Optional.of(List.copyOf(used));
  }

  private boolean namesCapturingClass(Tree tree) {
    return tree instanceof IdentifierTree
        && javac.findElement(tree).orElse(null) instanceof TypeElement other
        && of(other).filter(List::isEmpty).isEmpty();
  }
}
