package dev.fluxion.processor.frontend;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;

/** Which local variables a tree changes that can be seen after it. */
final class Usage {
  private final Set<VariableElement> assigned = new LinkedHashSet<>();
  private final Set<VariableElement> bound = new LinkedHashSet<>();

  Usage(Javac javac, Tree root) {
    Set<Element> declared = new HashSet<>();
    Syntax.forEach(root, tree -> {
      if (tree instanceof VariableTree) {
        javac.findElement(tree).ifPresent(declared::add);
      } else if (tree instanceof BindingPatternTree pattern) {
        bound.add((VariableElement) javac.elementOf(pattern.getVariable()));
      }
      Syntax.assignedBy(tree).flatMap(target -> local(javac, target)).ifPresent(assigned::add);
    });
    assigned.removeAll(declared);
  }

  /** The local variable that a tree names, if it is such a name. */
  static Optional<VariableElement> local(Javac javac, Tree tree) {
    if (!(tree instanceof IdentifierTree identifier)
        || SourceVersion.isKeyword(identifier.getName())) {
      return Optional.empty();
    }
    return javac.findElement(tree).filter(Syntax::isLocal).map(VariableElement.class::cast);
  }

  /** The outer variables that it assigns. */
  Set<VariableElement> assigned() {
    return assigned;
  }

  /** The variables of its patterns, whose scope may reach beyond it. */
  Set<VariableElement> bound() {
    return bound;
  }
}
