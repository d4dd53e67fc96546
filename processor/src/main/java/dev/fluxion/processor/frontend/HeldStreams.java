package dev.fluxion.processor.frontend;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;

/** Finds the local variables that can hold a stream's model, because only stages with models use them. */
final class HeldStreams {
  private final Tracer tracer;
  private final Map<Tree, Tree> parents = new HashMap<>();
  private final Map<Element, List<ExpressionTree>> uses = new HashMap<>();

  HeldStreams(Tracer tracer, Tree body) {
    this.tracer = tracer;
    Syntax.forEach(body, tree -> {
      Syntax.children(tree).forEach(child -> parents.put(child, tree));
      Usage.local(tracer.javac, tree)
          .ifPresent(variable -> Maps.add(uses, variable, (ExpressionTree) tree));
    });
  }

  boolean holdsModel(VariableTree declaration) {
    Tree scope = parents.get(declaration);
    return (scope instanceof BlockTree || scope instanceof CaseTree)
        && declaration.getInitializer() != null
        && startsAsModel(declaration.getInitializer())
        && usesOf(declaration).stream()
            .allMatch(use -> functionOf(use).equals(functionOf(declaration)) && endsAsModel(use));
  }

  private List<ExpressionTree> usesOf(VariableTree declaration) {
    return uses.getOrDefault(tracer.javac.elementOf(declaration), List.of());
  }

  private boolean startsAsModel(ExpressionTree stream) {
    return Syntax.withoutParentheses(stream) instanceof ConditionalExpressionTree choice
        ? startsAsModel(choice.getTrueExpression()) && startsAsModel(choice.getFalseExpression())
        : Stage.of(tracer, stream).isPresent() || tracer.sources.callIn(stream).isPresent();
  }

  /** Whether a stream goes through models all the way to a terminal operation. */
  private boolean endsAsModel(ExpressionTree stream) {
    Tree parent = parents.get(stream);
    if (parent instanceof ParenthesizedTree parenthesised) {
      return endsAsModel(parenthesised);
    } else if (parent instanceof ConditionalExpressionTree choice) {
      return parents.get(choice) instanceof VariableTree && endsAsModel(choice);
    } else if (parent instanceof VariableTree variable) {
      return tracer.models.isStream(tracer.javac.elementOf(variable).asType())
          && holdsModel(variable);
    }
    return (parent instanceof MemberSelectTree ? parents.get(parent) : parent)
            instanceof MethodInvocationTree call
        && Stage.of(tracer, call)
            .filter(stage -> stage.streams().contains(stream))
            .isPresent()
        && (!tracer.models.isStream(tracer.javac.calleeOf(call).getReturnType())
            || endsAsModel(call));
  }

  /** The innermost lambda or class around a tree, which would have to capture a variable. */
  private Optional<Tree> functionOf(Tree tree) {
    return Optional.ofNullable(parents.get(tree))
        .flatMap(parent -> Syntax.isClosure(parent) || parent instanceof ClassTree
            ? Optional.of(parent)
            : functionOf(parent));
  }
}
