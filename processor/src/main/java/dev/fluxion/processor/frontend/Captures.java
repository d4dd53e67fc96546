package dev.fluxion.processor.frontend;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Finds the local variables from outside that a local or anonymous class uses, itself or through others. */
final class Captures {
  private final Javac javac;
  private final Map<TypeElement, List<VariableElement>> known = new HashMap<>();

  Captures(Javac javac) {
    this.javac = javac;
  }

  List<VariableElement> of(TypeElement type) {
    if (!Syntax.isLocalClass(type) || !javac.isInSight(type)) {
      return List.of();
    }
    return known.computeIfAbsent(type, unused -> within(javac.trees.getTree(type)));
  }

  /** The variables from outside a tree that it needs, in order of first use. Constants are not among them. */
  List<VariableElement> within(Tree root) {
    Set<VariableElement> used = new LinkedHashSet<>();
    Set<Element> declared = new HashSet<>();
    Set<Tree> seen = new HashSet<>(List.of(root));
    Deque<Tree> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Syntax.forEach(pending.remove(), tree -> {
        if (tree instanceof VariableTree) {
          javac.findElement(tree).ifPresent(declared::add);
        } else if (tree instanceof IdentifierTree
            && javac.findElement(tree).orElse(null) instanceof TypeElement other
            && Syntax.isLocalClass(other)
            && javac.isInSight(other)
            && seen.add(javac.trees.getTree(other))) {
          pending.add(javac.trees.getTree(other));
        }
        Usage.local(javac, tree).ifPresent(used::add);
      });
    }
    return Lists.filter(
        used, variable -> !declared.contains(variable) && variable.getConstantValue() == null);
  }
}
