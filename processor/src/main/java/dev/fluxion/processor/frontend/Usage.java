package dev.fluxion.processor.frontend;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;

/** Which local variables from outside a tree it uses, and how. */
final class Usage {
  private final Set<Element> declared = new HashSet<>();
  private final Set<VariableElement> used = new LinkedHashSet<>();
  private final Set<VariableElement> assigned = new LinkedHashSet<>();
  private final Set<VariableElement> bound = new LinkedHashSet<>();

  Usage(Javac javac, Tree root) {
    Syntax.forEach(root, tree -> {
      if (tree instanceof VariableTree
          || tree instanceof ClassTree
          || tree instanceof MethodTree
          || tree instanceof TypeParameterTree) {
        javac.findElement(tree).ifPresent(declared::add);
      } else if (tree instanceof BindingPatternTree pattern) {
        bound.add((VariableElement) javac.elementOf(pattern.getVariable()));
      }
      local(javac, tree).ifPresent(used::add);
      if (tree instanceof NewClassTree) {
        new Captures(javac).of(Syntax.owner(javac.calleeOf(tree))).ifPresent(used::addAll);
      }
      Syntax.assignedBy(tree).flatMap(target -> local(javac, target)).ifPresent(assigned::add);
    });
    used.removeAll(declared);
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

  /** The outer variables that it reads or assigns, in order of appearance. */
  Set<VariableElement> captured() {
    return used;
  }

  /** The outer variables that it assigns. */
  Set<VariableElement> assigned() {
    return assigned;
  }

  /** The variables of its patterns, whose scope may reach beyond it. */
  Set<VariableElement> bound() {
    return bound;
  }

  /** Whether an element, or something that encloses it, is declared within the tree. */
  boolean declares(Element element) {
    for (Element e = element; e != null; e = e.getEnclosingElement()) {
      if (declared.contains(e)) {
        return true;
      }
    }
    return false;
  }
}
