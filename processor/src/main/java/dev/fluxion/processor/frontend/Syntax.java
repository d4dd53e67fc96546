package dev.fluxion.processor.frontend;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import dev.fluxion.processor.graph.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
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

  /** The same trees, as a stream. */
  static Stream<Tree> treesIn(Tree tree) {
    Stream.Builder<Tree> all = Stream.builder();
    forEach(tree, all);
    return all.build();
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

  /** Whether a tree may refer to a class or a member. */
  static boolean refers(Tree tree) {
    return isName(tree) || tree instanceof NewClassTree || tree instanceof MemberReferenceTree;
  }

  static boolean isStaticBlock(Tree member) {
    return member instanceof BlockTree block && block.isStatic();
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

  static boolean isStaticFinal(VariableElement field) {
    return isStatic(field) && field.getModifiers().contains(Modifier.FINAL);
  }

  /** The fields that a class itself declares for its instances, in order. */
  static List<VariableElement> instanceFields(TypeElement type) {
    return Lists.filter(
        ElementFilter.fieldsIn(type.getEnclosedElements()), field -> !isStatic(field));
  }

  static boolean isOverridable(ExecutableElement method) {
    return method.getKind() == ElementKind.METHOD
        && !owner(method).getModifiers().contains(Modifier.FINAL)
        && Stream.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL)
            .noneMatch(method.getModifiers()::contains);
  }

  static TypeElement owner(Element member) {
    return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
  }

  /** The class in whose body a class or a member stands, at any depth of methods. */
  static Optional<TypeElement> enclosingClass(Element element) {
    Element outer = element.getEnclosingElement();
    return outer == null || outer instanceof TypeElement
        ? Optional.ofNullable((TypeElement) outer)
        : enclosingClass(outer);
  }

  static TypeElement topLevelClass(TypeElement type) {
    return enclosingClass(type).map(Syntax::topLevelClass).orElse(type);
  }

  /** Whether instances of a class have an outer instance. */
  static boolean isInner(TypeElement type) {
    return type.getKind() == ElementKind.CLASS
        && !isStatic(type)
        && ((DeclaredType) type.asType()).getEnclosingType().getKind() == TypeKind.DECLARED;
  }

  static boolean isLocalClass(TypeElement type) {
    return type.getNestingKind() == NestingKind.LOCAL
        || type.getNestingKind() == NestingKind.ANONYMOUS;
  }

  /** Whether a class is local or anonymous, or stands within one that is. */
  static boolean isWithinLocalClass(TypeElement type) {
    return isLocalClass(type)
        || enclosingClass(type).filter(Syntax::isWithinLocalClass).isPresent();
  }

  /** Whether a tree is the keyword {@code this} or {@code super}, qualified or not. */
  static boolean isKeyword(Tree tree, String keyword) {
    return (tree instanceof IdentifierTree name && name.getName().contentEquals(keyword))
        || (tree instanceof MemberSelectTree select
            && select.getIdentifier().contentEquals(keyword));
  }

  /** A class's simple name, or for an anonymous one its supertype's. */
  static String className(TypeElement type) {
    if (type.getNestingKind() != NestingKind.ANONYMOUS) {
      return name(type);
    }
    TypeMirror supertype = type.getInterfaces().isEmpty()
        ? type.getSuperclass()
        : type.getInterfaces().get(0);
    return name(((DeclaredType) supertype).asElement());
  }

  static String name(Element element) {
    return element.getSimpleName().toString();
  }

  /** A member as error messages name it, such as {@code List.add}. */
  static String describe(Element member) {
    return member.getKind() == ElementKind.CONSTRUCTOR
        ? "new " + className(owner(member))
        : className(owner(member)) + "." + name(member);
  }

  static boolean isAnnotated(Element element, String simpleName) {
    return annotation(element, simpleName).isPresent();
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
