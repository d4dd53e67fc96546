package dev.fluxion.processor.frontend;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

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
      Syntax.assignedBy(tree).flatMap(target -> local(javac, target)).ifPresent(assigned::add);
    });
    used.removeAll(declared);
    assigned.removeAll(declared);
  }

  private static Optional<VariableElement> local(Javac javac, Tree tree) {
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

  /** The variables that a tree uses for more than reading their lengths and their numbers. */
  static Set<Element> exposed(Javac javac, Tree root) {
    Set<Tree> onlyRead = new HashSet<>();
    Set<Tree> assigned = new HashSet<>();
    Set<Element> exposed = new HashSet<>();
    Predicate<TypeMirror> isArray = type -> type == null || type.getKind() == TypeKind.ARRAY;
    Syntax.forEach(root, tree -> {
      Syntax.assignedBy(tree).ifPresent(assigned::add);
      if (tree instanceof ArrayAccessTree access && !assigned.contains(tree)) {
        if (onlyRead.contains(tree) || !isArray.test(javac.typeOf(tree))) {
          onlyRead.add(access.getExpression());
        }
      } else if (tree instanceof EnhancedForLoopTree loop
          && javac
              .findElement(loop.getVariable())
              .filter(v -> v.asType().getKind().isPrimitive())
              .isPresent()) {
        onlyRead.add(loop.getExpression());
      } else if (tree instanceof MemberSelectTree select
          && select.getIdentifier().contentEquals("length")) {
        onlyRead.add(select.getExpression());
      }
      if ((tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
          && !onlyRead.contains(tree)) {
        javac.findElement(tree).ifPresent(exposed::add);
      }
    });
    return exposed;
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
