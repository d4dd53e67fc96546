package dev.fluxion.processor.frontend;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.UnionTypeTree;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Copies source so that it means the same in the generated class: names are qualified, and what is
 * out of reach goes through a bridge.
 */
final class SourceCopier {
  private final MethodTrace trace;
  private final Javac javac;
  private final TypeMapper types;
  private final Bridges bridges;
  private final SourceFile source;
  private final Tree root;
  private final Usage usage;
  private final TextEdits edits;
  private final Map<Slot.Jump, Redirection> redirections = new HashMap<>();

  private record Redirection(String label, String outcome) {}

  SourceCopier(MethodTrace trace, Tree root, Usage usage) {
    this.trace = trace;
    this.root = root;
    this.usage = usage;
    javac = trace.javac;
    types = trace.types;
    bridges = trace.tracer.bridges;
    source = trace.source;
    edits = new TextEdits(source);
  }

  /** Makes each of some jumps assign its value, if it has one, and break to a label. */
  void redirect(
      List<Slot.Jump> jumps,
      Function<Slot.Jump, String> label,
      Function<Slot.Jump, String> outcome) {
    jumps.forEach(j -> redirections.put(j, new Redirection(label.apply(j), outcome.apply(j))));
  }

  List<Template.Part> copy() {
    visit(root);
    return edits.applyTo(root);
  }

  private void visit(Tree tree) {
    if (!source.isWritten(tree)) {
      return;
    }
    Optional<Redirection> redirection = trace.jumps.takenBy(tree).map(redirections::get);
    Optional<VariableElement> assigned = Syntax.assignedBy(tree).flatMap(this::hiddenField);
    if (redirection.isPresent()) {
      jump(tree, redirection.get());
    } else if (assigned.isPresent()) {
      assignment((ExpressionTree) tree, assigned.get());
    } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      name((ExpressionTree) tree);
    } else if (tree instanceof ParameterizedTypeTree generic
        && !generic.getTypeArguments().isEmpty()
        && isHidden(javac.typeOf(tree))) {
      edits.replace(tree, trace.typeOf(tree));
    } else if (tree instanceof MethodInvocationTree call) {
      call(call);
    } else if (tree instanceof NewClassTree creation && isHidden(creation)) {
      creation(creation);
    } else if (tree instanceof MemberReferenceTree reference && isHidden(javac.elementOf(tree))) {
      reference(reference);
    } else if (tree instanceof InstanceOfTree test && testsHiddenClass(test)) {
      edits.before(tree, bridges.classObject(javac.typeOf(test.getType())), ".isInstance(");
      visit(test.getExpression());
      edits.replace(source.end(test.getExpression()), source.end(tree), ")");
    } else {
      checkNeedsNoHiddenClass(tree);

      Syntax.children(tree).stream()
          .filter(child -> !(tree instanceof CaseTree labelled && isEnumLabel(labelled, child)))
          .forEach(this::visit);
    }
  }

  private boolean isEnumLabel(CaseTree tree, Tree child) {
    return tree.getExpressions().stream()
        .anyMatch(label -> source.start(label) == source.start(child)
            && label instanceof IdentifierTree
            && javac.elementOf(label).getKind() == ElementKind.ENUM_CONSTANT);
  }

  private boolean testsHiddenClass(InstanceOfTree test) {
    return test.getPattern() == null && isHidden(javac.typeOf(test.getType()));
  }

  /** Where a class decides what happens, its supertype cannot stand in for it. */
  private void checkNeedsNoHiddenClass(Tree tree) {
    Tree typed = null;
    if (tree instanceof BindingPatternTree pattern) {
      typed = pattern.getVariable();
    } else if (tree instanceof CatchTree handler) {
      typed = handler.getParameter().getType();
    } else if (tree instanceof SwitchTree choice) {
      typed = choice.getExpression();
    } else if (tree instanceof SwitchExpressionTree choice) {
      typed = choice.getExpression();
    } else if (tree instanceof NewArrayTree
        || tree instanceof LambdaExpressionTree
        || tree.getKind().name().equals("DECONSTRUCTION_PATTERN")) {
      typed = tree;
    } else if (tree instanceof UnionTypeTree) {
      Syntax.children(tree).forEach(this::refuseIfHidden);
    }
    if (typed != null) {
      refuseIfHidden(typed);
    }
  }

  private void refuseIfHidden(Tree typed) {
    if (isHidden(javac.typeOf(typed))) {
      refuse(typed, "this use of the private or local class " + javac.typeOf(typed));
    }
  }

  private void refuse(Tree tree, String what) {
    edits.before(tree, new Template.Obstacle(what));
  }

  private boolean isHidden(@Nullable TypeMirror type) {
    if (type == null) {
      return false;
    }
    return type.getKind() == TypeKind.ARRAY
        ? isHidden(TypeMapper.component(type))
        : type.getKind() == TypeKind.DECLARED && isHidden(((DeclaredType) type).asElement());
  }

  private boolean isHidden(NewClassTree creation) {
    return creation.getClassBody() == null
        ? isHidden(javac.elementOf(creation))
        : isHidden(javac.typeOf(creation.getIdentifier()));
  }

  /** Whether a class or member from outside the copy is out of the generated class's reach. */
  private boolean isHidden(Element element) {
    if (usage.declares(element) || Syntax.isLocal(element)) {
      return false;
    }
    if (element instanceof TypeElement || Syntax.isStatic(element)) {
      return !types.isAccessible(element);
    }
    // The members of arrays, and public ones inherited from a library's own classes, are in reach.
    TypeElement owner = Syntax.owner(element);
    return (owner.getEnclosingElement() instanceof TypeElement
            || javac.trees.getTree(owner) != null)
        ? !types.isAccessible(element)
        : element.getModifiers().contains(Modifier.PRIVATE);
  }

  private Optional<VariableElement> hiddenField(Tree tree) {
    boolean isName = tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
    return (isName ? javac.findElement(tree) : Optional.<Element>empty())
        .filter(e -> e.getKind().isField() && !SourceVersion.isKeyword(e.getSimpleName()))
        .filter(this::isHidden)
        .map(VariableElement.class::cast);
  }

  private void name(ExpressionTree tree) {
    Element element = javac.findElement(tree).orElse(null);
    Optional<VariableElement> hidden = hiddenField(tree);
    if (tree instanceof MemberSelectTree select && select.getIdentifier().contentEquals("class")) {
      TypeMirror type = javac.typeOf(select.getExpression());
      if (isHidden(type)) {
        edits.replace(tree, bridges.classObject(type));
      } else {
        visit(select.getExpression());
      }
    } else if (element == null || usage.declares(element)) {
      Syntax.children(tree).forEach(this::visit);
    } else if (element instanceof TypeElement || element instanceof TypeParameterElement) {
      edits.replace(tree, types.erasure(element.asType()));
    } else if (hidden.isPresent()) {
      read(tree, hidden.get());
    } else if (tree instanceof IdentifierTree && Syntax.isStatic(element)) {
      edits.before(tree, types.erasure(Syntax.owner(element).asType()), ".");
    } else if (tree instanceof MemberSelectTree select) {
      receiver(select.getExpression(), element);
    }
  }

  /** Copies what a member is selected from, cast to the member's class if its own is hidden. */
  private void receiver(ExpressionTree tree, Element member) {
    boolean casts = !Syntax.isStatic(member)
        && isHidden(javac.typeOf(tree))
        && javac.typeOf(tree).getKind() != TypeKind.ARRAY;
    if (casts) {
      edits.before(tree, "((", types.erasure(Syntax.owner(member).asType()), ") ");
    }
    visit(tree);
    if (casts) {
      edits.after(tree, ")");
    }
  }

  private void read(ExpressionTree tree, VariableElement field) {
    if (field.getConstantValue() != null) {
      Value constant = Value.constant(trace.typeOf(tree), field.getConstantValue());
      edits.replace(tree, "(", new Template.Constant(constant), ")");
      return;
    }
    String closing = open(tree, bridges.getter(field), tree, field, source.end(tree), false);
    edits.after(tree, ")" + closing);
  }

  /**
   * Replaces the text from the start of a tree up to {@code end} by the start of a bridge's call,
   * with the receiver as its first argument. Gives what must follow that call.
   */
  private String open(
      Tree tree, Template.Bridge bridge, Tree name, Element member, int end, boolean more) {
    Type wanted = types.mapResult(javac.typeOf(tree));
    boolean casts = wanted != null && !wanted.equals(bridge.result()) && !isDiscarded(tree);
    List<Template.Part> start = Template.parts(
        casts ? Template.parts("((", Objects.requireNonNull(wanted), ") ") : "",
        new Template.Self(),
        ".",
        bridge,
        "(");
    if (Bridges.receiverType(member).isPresent() && name instanceof MemberSelectTree select) {
      edits.before(tree, start);
      visit(select.getExpression());
      edits.replace(source.end(select.getExpression()), end, more ? ", " : "");
    } else {
      if (Bridges.receiverType(member).isPresent()) {
        refuse(tree, "this use of " + Syntax.describe(member));
      }
      edits.replace(source.start(tree), end, start);
    }
    return casts ? ")" : "";
  }

  private void call(MethodInvocationTree tree) {
    ExecutableElement method = (ExecutableElement) javac.elementOf(tree.getMethodSelect());
    boolean onItself = tree.getMethodSelect() instanceof IdentifierTree && !Syntax.isStatic(method);
    if (onItself || !isHidden(method)) {
      Syntax.children(tree).forEach(this::visit);
    } else {
      bridgedCall(tree, tree.getMethodSelect(), method, tree.getArguments());
    }
  }

  private void creation(NewClassTree tree) {
    ExecutableElement constructor = (ExecutableElement) javac.elementOf(tree);
    if (tree.getClassBody() != null || bridges.capturesLocals(Syntax.owner(constructor))) {
      refuse(tree, "this use of the private or local class " + tree.getIdentifier());
    } else {
      bridgedCall(tree, tree, constructor, tree.getArguments());
    }
  }

  private void bridgedCall(
      Tree tree, Tree name, ExecutableElement method, List<? extends ExpressionTree> arguments) {
    int close = source.end(tree) - 1;
    int end = arguments.isEmpty() ? close : source.start(arguments.get(0));
    String closing = open(tree, bridges.invoker(method), name, method, end, !arguments.isEmpty());
    arguments.forEach(this::visit);
    edits.after(tree, closing);
  }

  private void reference(MemberReferenceTree tree) {
    ExecutableElement method = (ExecutableElement) javac.elementOf(tree);
    boolean bound = javac
        .findElement(tree.getQualifierExpression())
        .filter(e -> e instanceof TypeElement)
        .isEmpty();
    if (bound) {
      refuse(tree, "a reference to " + Syntax.describe(method) + " on an object");
    } else {
      edits.replace(tree, new Template.Self(), "::", bridges.invoker(method));
    }
  }

  /** Rewrites any assignment to a hidden field as a call of its setter. */
  private void assignment(ExpressionTree tree, VariableElement field) {
    ExpressionTree target = Syntax.assignedBy(tree).orElseThrow();
    String receiver = "";
    if (!Syntax.isStatic(field)) {
      if (!(target instanceof MemberSelectTree select
          && select.getExpression() instanceof IdentifierTree variable)) {
        refuse(tree, "this assignment to " + Syntax.describe(field));
        return;
      }
      receiver = variable.getName().toString();
    }
    Template.Part self = new Template.Self();
    List<Template.Part> set = Template.parts(
        self, ".", bridges.setter(field), "(" + receiver + (receiver.isEmpty() ? "" : ", "));
    List<Template.Part> update = Template.parts(
        set,
        "(",
        trace.typeOf(target),
        ") (",
        self,
        ".",
        bridges.getter(field),
        "(" + receiver + ") ");
    if (tree instanceof UnaryTree) {
      if (tree.getKind().name().startsWith("POSTFIX") && !isDiscarded(tree)) {
        refuse(tree, "the value of this change to " + Syntax.describe(field));
      }
      edits.replace(tree, update, tree.getKind().name().endsWith("INCREMENT") ? "+ 1))" : "- 1))");
      return;
    }
    Tree value = Syntax.children(tree).get(1);
    if (tree instanceof CompoundAssignmentTree) {
      edits.replace(
          source.start(tree),
          source.start(value),
          update,
          Operators.operator(tree.getKind()).symbol() + " (");
    } else {
      edits.replace(
          source.start(tree), source.start(value), set, "(", trace.typeOf(target), ") ((");
    }
    visit(value);
    edits.after(tree, ")))");
  }

  private boolean isDiscarded(Tree expression) {
    Set<Tree> discarded = new HashSet<>();
    Syntax.forEach(root, tree -> {
      if (tree instanceof ExpressionStatementTree statement) {
        discarded.add(statement.getExpression());
      }
    });
    return discarded.contains(expression);
  }

  private void jump(Tree tree, Redirection redirection) {
    String leave = "break " + redirection.label() + ";";
    List<Tree> value = Syntax.children(tree);
    if (value.isEmpty()) {
      edits.replace(tree, leave);
      return;
    }
    edits.replace(
        source.start(tree), source.start(value.get(0)), "{ " + redirection.outcome() + " = ");
    visit(value.get(0));
    edits.replace(source.end(value.get(0)), source.end(tree), "; " + leave + " }");
  }
}
