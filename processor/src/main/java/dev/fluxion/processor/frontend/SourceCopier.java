package dev.fluxion.processor.frontend;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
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
  private final HiddenClassEdits hiddenClasses;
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
    hiddenClasses = new HiddenClassEdits(trace, this, edits);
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

  void visit(Tree tree) {
    if (!source.isWritten(tree) || hiddenClasses.rewrite(tree)) {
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
      edits.replace(tree, new HiddenReference(trace, reference).copy());
    } else {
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

  void refuse(Tree tree, String what) {
    edits.before(tree, new Template.Obstacle(what));
  }

  boolean isHidden(@Nullable TypeMirror type) {
    if (type == null) {
      return false;
    }
    return type.getKind() == TypeKind.ARRAY
        ? isHidden(TypeMapper.component(type))
        : type.getKind() == TypeKind.DECLARED && isHidden(((DeclaredType) type).asElement());
  }

  private boolean isHidden(NewClassTree creation) {
    return creation.getClassBody() == null
        ? needsBridge(javac.calleeOf(creation), creation.getArguments())
        : isHidden(javac.typeOf(creation.getIdentifier()));
  }

  /** Whether a call cannot stay as written. With stand-ins, javac might choose another overload. */
  private boolean needsBridge(ExecutableElement method, List<? extends ExpressionTree> arguments) {
    if (isHidden(method)) {
      return true;
    }
    if (usage.declares(method) || trace.tracer.conducts.jdk.declares(method)) {
      return false;
    }
    return method.getParameters().stream().anyMatch(parameter -> isHidden(parameter.asType()))
        || (arguments.stream().anyMatch(argument -> isHidden(javac.typeOf(argument)))
            && javac.elements.getAllMembers(Syntax.owner(method)).stream()
                .anyMatch(other -> !other.equals(method)
                    && other.getSimpleName().contentEquals(method.getSimpleName())));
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
    return javac.fieldNamedBy(tree).filter(this::isHidden);
  }

  private void name(ExpressionTree tree) {
    Element element = javac.findElement(tree).orElse(null);
    Optional<VariableElement> hidden = hiddenField(tree);
    if (tree instanceof MemberSelectTree select && select.getIdentifier().contentEquals("class")) {
      TypeMirror type = javac.typeOf(select.getExpression());
      if (isHidden(type)) {
        edits.replace(
            tree, "((", ObjectType.of("java.lang", "Class"), ") ", bridges.classObject(type), ")");
      } else {
        visit(select.getExpression());
      }
    } else if (element == null || usage.declares(element)) {
      Syntax.children(tree).forEach(this::visit);
    } else if (element instanceof TypeElement || element instanceof TypeParameterElement) {
      edits.replace(tree, types.erasure(element.asType()));
    } else if (element instanceof VariableElement local
        && Syntax.isLocal(local)
        && local.getConstantValue() != null) {
      read(tree, local);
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
    Tree receiver = name instanceof MemberSelectTree select
        ? select.getExpression()
        : name instanceof NewClassTree creation ? creation.getEnclosingExpression() : null;
    if (Bridges.receiverType(member).isPresent() && receiver != null) {
      edits.before(tree, start);
      visit(receiver);
      edits.replace(source.end(receiver), end, more ? ", " : "");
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
    if (onItself || !needsBridge(method, tree.getArguments())) {
      Syntax.children(tree).forEach(this::visit);
    } else {
      bridgedCall(tree, tree.getMethodSelect(), method, tree.getArguments());
    }
  }

  private void creation(NewClassTree tree) {
    ExecutableElement constructor = (ExecutableElement) javac.elementOf(tree);
    Optional<List<VariableElement>> captured = bridges.captures(constructor);
    if (tree.getClassBody() != null
        || captured.isEmpty()
        || (constructor.isVarArgs() && !captured.get().isEmpty())) {
      refuse(tree, "this use of the private or local class " + tree.getIdentifier());
      return;
    }
    bridgedCall(tree, tree, constructor, tree.getArguments());
    if (!captured.get().isEmpty()) {
      String names = String.join(", ", Lists.map(captured.get(), Syntax::name));
      int close = source.end(tree) - 1;
      edits.replace(close, close, tree.getArguments().isEmpty() ? names : ", " + names);
    }
  }

  private void bridgedCall(
      Tree tree, Tree name, ExecutableElement method, List<? extends ExpressionTree> arguments) {
    int close = source.end(tree) - 1;
    int end = arguments.isEmpty() ? close : source.start(arguments.get(0));
    // A lambda takes the types of its parameters from the method that it is passed to.
    Template.Bridge bridge = arguments.stream().anyMatch(Syntax::isClosure)
        ? bridges.genericInvoker(method)
        : bridges.invoker(method);
    String closing = open(tree, bridge, name, method, end, !arguments.isEmpty());
    for (int i = 0; i < arguments.size(); i++) {
      ExpressionTree argument = arguments.get(i);
      boolean casts = i < method.getParameters().size() - (method.isVarArgs() ? 1 : 0)
          && isHidden(javac.typeOf(argument));
      if (casts) {
        edits.before(argument, "(", types.erasure(method.getParameters().get(i).asType()), ") (");
      }
      visit(argument);
      edits.after(argument, casts ? ")" : "");
    }
    edits.after(tree, closing);
  }

  /** Rewrites any assignment to a hidden field as a call of its setter. */
  private void assignment(ExpressionTree tree, VariableElement field) {
    ExpressionTree target = Syntax.assignedBy(tree).orElseThrow();
    List<Template.Part> receiver = List.of();
    if (!Syntax.isStatic(field)) {
      if (!(target instanceof MemberSelectTree select && isRepeatable(select.getExpression()))) {
        refuse(tree, "this assignment to " + Syntax.describe(field));
        return;
      }
      receiver = new SourceCopier(trace, select.getExpression(), usage).copy();
    }
    Template.Part self = new Template.Self();
    List<Template.Part> set = Template.parts(
        self, ".", bridges.setter(field), "(", receiver, receiver.isEmpty() ? "" : ", ");
    List<Template.Part> update = Template.parts(
        set,
        "(",
        trace.typeOf(target),
        ") (",
        self,
        ".",
        bridges.getter(field),
        "(",
        receiver,
        ") ");
    if (tree instanceof UnaryTree) {
      boolean up = tree.getKind().name().endsWith("INCREMENT");
      List<Template.Part> step = Template.parts(update, up ? "+ 1))" : "- 1))");
      Type type = trace.typeOf(target);
      if (!tree.getKind().name().startsWith("POSTFIX") || isDiscarded(tree)) {
        edits.replace(tree, step);
      } else if (type instanceof Scalar && !type.isFloating()) {
        edits.replace(tree, "((", type, ") (", step, up ? " - 1))" : " + 1))");
      } else {
        refuse(tree, "the value of this change to " + Syntax.describe(field));
      }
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

  /** Whether an expression only reads variables, so that it may be evaluated twice. */
  private static boolean isRepeatable(ExpressionTree expression) {
    ExpressionTree tree = Syntax.withoutParentheses(expression);
    return tree instanceof IdentifierTree
        || (tree instanceof MemberSelectTree select && isRepeatable(select.getExpression()));
  }

  private boolean isDiscarded(Tree expression) {
    Set<Tree> discarded = new HashSet<>();
    Syntax.forEach(root, tree -> {
      if (tree instanceof ExpressionStatementTree statement) {
        discarded.add(statement.getExpression());
      } else if (tree instanceof LambdaExpressionTree lambda
          && javac
              .functionOf(lambda)
              .filter(f -> f.getReturnType().getKind() == TypeKind.VOID)
              .isPresent()) {
        discarded.add(lambda.getBody());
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
