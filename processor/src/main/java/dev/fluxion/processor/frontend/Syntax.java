package dev.fluxion.processor.frontend;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Questions about trees and elements that need no context. */
final class Syntax {
  private Syntax() {}

  /** The trees directly below one. This also reaches kinds of tree that Java 17 has no API for. */
  static List<Tree> children(Tree tree) {
    List<Tree> children = new ArrayList<>();
    tree.accept(
        new TreeScanner<@Nullable Void, @Nullable Void>() {
          @Override
          public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
            if (child != null) {
              children.add(child);
            }
            return null;
          }
        },
        null);
    return children;
  }

  /** Visits a tree and every tree below it, parents first. */
  static void forEach(Tree tree, Consumer<Tree> visitor) {
    visitor.accept(tree);
    children(tree).forEach(child -> forEach(child, visitor));
  }

  static ExpressionTree withoutParentheses(ExpressionTree tree) {
    return tree instanceof ParenthesizedTree inner
        ? withoutParentheses(inner.getExpression())
        : tree;
  }

  /** The variable, element or field that a tree assigns to, if it is any kind of assignment. */
  static Optional<ExpressionTree> assignedBy(Tree tree) {
    ExpressionTree target = null;
    if (tree instanceof AssignmentTree assignment) {
      target = assignment.getVariable();
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      target = assignment.getVariable();
    } else if (tree instanceof UnaryTree unary && tree.getKind().name().endsWith("CREMENT")) {
      target = unary.getExpression();
    }
    return Optional.ofNullable(target).map(Syntax::withoutParentheses);
  }

  static boolean isClosure(Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
  }

  static boolean isName(Tree tree) {
    return tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
  }

  static boolean isNullCheck(Element method) {
    return (method.getEnclosingElement() + "." + name(method))
        .equals("java.util.Objects.requireNonNull");
  }

  static boolean isLocal(Element element) {
    return element instanceof VariableElement && !element.getKind().isField();
  }

  static boolean isStatic(Element element) {
    return element.getModifiers().contains(Modifier.STATIC);
  }

  static TypeElement owner(Element member) {
    return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
  }

  static String name(Element element) {
    return element.getSimpleName().toString();
  }

  /** A member as error messages name it, such as {@code List.add}. */
  static String describe(Element member) {
    return member.getKind() == ElementKind.CONSTRUCTOR
        ? "new " + name(owner(member))
        : name(owner(member)) + "." + name(member);
  }

  /** One of Fluxion's annotations on an element. */
  static Optional<AnnotationMirror> annotation(Element element, String simpleName) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      TypeElement type = (TypeElement) mirror.getAnnotationType().asElement();
      if (type.getQualifiedName().contentEquals("dev.fluxion." + simpleName)) {
        return Optional.of(mirror);
      }
    }
    return Optional.empty();
  }
}
