package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.StaticField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Finds, in the source of initialisers, what each {@link StaticField} is computed from. */
final class StaticFields {
  private final Javac javac;

  /** The annotated class, which is initialised before its methods run. */
  private final TypeElement entry;

  private final Map<Op, VariableElement> reads = new HashMap<>();
  private final Map<VariableElement, Set<String>> lateInputs = new HashMap<>();

  StaticFields(Javac javac, TypeElement entry) {
    this.javac = javac;
    this.entry = entry;
  }

  /** Takes note of an operation that reads a field, and gives it back. */
  Op note(Op read, VariableElement field) {
    if (Syntax.isStatic(field) && javac.isInSight(Syntax.owner(field))) {
      reads.put(read, field);
    }
    return read;
  }

  Optional<StaticField> readBy(Op op) {
    return Optional.ofNullable(reads.get(op))
        .map(field -> new StaticField(
            nameOf(field), () -> lateInputs.computeIfAbsent(field, this::findLateInputs)));
  }

  private String nameOf(VariableElement field) {
    return javac.binaryName(Syntax.owner(field)) + "." + Syntax.name(field);
  }

  private Set<String> findLateInputs(VariableElement field) {
    TypeElement owner = Syntax.owner(field);
    Scan callbacks = new Scan(true);
    initialiserOf(field).ifPresent(code -> callbacksIn(code, field).forEach(callbacks::visit));
    Scan eager = new Scan(false);
    if (!javac.supertypesOf(entry).contains(owner)) {
      eager.visitDefinition(field);
    }
    // A class is initialised before anything is written to its own fields.
    return Stream.concat(
            callbacks.found.stream(),
            eager.found.stream().filter(read -> !Syntax.owner(read).equals(owner)))
        .map(this::nameOf)
        .collect(Collectors.toSet());
  }

  private Optional<Tree> initialiserOf(VariableElement field) {
    TreePath path = javac.isInSight(Syntax.owner(field)) ? javac.trees.getPath(field) : null;
    if (path == null || !(path.getLeaf() instanceof VariableTree declaration)) {
      return Optional.empty();
    }
    javac.typed(path);
    return Optional.ofNullable(declaration.getInitializer());
  }

  /** The code that the JDK runs unseen: all of a thread-local's, and that of a collection which a call may wrap. */
  private List<Tree> callbacksIn(Tree initialiser, VariableElement field) {
    if (javac.isSubtype(field.asType(), "java.lang.ThreadLocal")) {
      return List.of(initialiser);
    }
    List<Tree> wrapped = new ArrayList<>();
    if (initialiser instanceof MethodInvocationTree call
        && isCallOf(call, "java\\.util\\.Collections\\..*")) {
      for (Tree argument : call.getArguments()) {
        javac
            .fieldNamedBy(argument)
            .flatMap(this::initialiserOf)
            .or(() -> Optional.of(argument))
            .filter(NewClassTree.class::isInstance)
            .flatMap(javac::findElement)
            .map(constructor -> javac.trees.getTree(Syntax.owner(constructor)))
            .ifPresent(wrapped::add);
      }
    }
    return wrapped;
  }

  private boolean isCallOf(MethodInvocationTree call, String methods) {
    return javac
        .findElement(call.getMethodSelect())
        .filter(
            method -> (method.getEnclosingElement() + "." + Syntax.name(method)).matches(methods))
        .isPresent();
  }

  /** Collects the fields that some code, and the methods in sight that it calls, take numbers from. */
  private final class Scan {
    private final Set<VariableElement> found = new HashSet<>();
    private final Set<Tree> seen = new HashSet<>();

    /** Whether every lambda and inner class may run, and not only those of streams and their like. */
    private final boolean runsAll;

    Scan(boolean runsAll) {
      this.runsAll = runsAll;
    }

    /** Visits what gives a field its first value. A mere other name for an array takes no numbers from it. */
    void visitDefinition(VariableElement field) {
      initialiserOf(field)
          .ifPresentOrElse(
              this::visitUnlessAlias,
              () -> staticBlocksOf(Syntax.owner(field)).forEach(this::visit));
      if (field.asType().getKind() == TypeKind.ARRAY) {
        staticBlocksOf(Syntax.owner(field)).forEach(this::visit);
      }
    }

    private List<? extends Tree> staticBlocksOf(TypeElement type) {
      ClassTree declaration = javac.isInSight(type) ? javac.trees.getTree(type) : null;
      return declaration == null
          ? List.of()
          : Lists.filter(declaration.getMembers(), Syntax::isStaticBlock);
    }

    private void visitUnlessAlias(Tree value) {
      if (javac
          .fieldNamedBy(value)
          .filter(field -> !field.asType().getKind().isPrimitive())
          .isEmpty()) {
        visit(value);
      }
    }

    void visit(Tree tree) {
      boolean deferred = Syntax.isClosure(tree) || tree instanceof ClassTree;
      if (runsAll || !deferred) {
        enter(tree);
      }
    }

    private void enter(Tree tree) {
      if (!seen.add(tree)
          || (tree instanceof MemberSelectTree select
              && select.getIdentifier().contentEquals("length"))) {
        return;
      }
      javac.fieldNamedBy(tree).filter(field -> isOfStatic(tree, field)).ifPresent(this::add);
      if (tree instanceof LambdaExpressionTree lambda) {
        visitUnlessAlias(lambda.getBody());
        return;
      }
      if (tree instanceof MethodInvocationTree call
          && isCallOf(call, "java\\.util\\.(stream\\..*|Arrays\\..*)|java\\..*\\.forEach")) {
        call.getArguments().forEach(this::enter);
      }
      if (Syntax.refers(tree)) {
        javac
            .findElement(tree)
            .flatMap(element -> element instanceof ExecutableElement method
                ? javac.declaration(method)
                : Optional.empty())
            .ifPresent(callee -> visit(callee.getLeaf()));
      }
      Syntax.children(tree).forEach(this::visit);
    }

    /** Whether a name is a static field's, or that of a field of the object in one. */
    private boolean isOfStatic(Tree name, VariableElement field) {
      return Syntax.isStatic(field)
          || (name instanceof MemberSelectTree select
              && javac
                  .fieldNamedBy(select.getExpression())
                  .filter(holder -> isOfStatic(select.getExpression(), holder))
                  .isPresent());
    }

    private void add(VariableElement field) {
      if (field.getConstantValue() == null
          && found.add(field)
          && Syntax.isStatic(field)
          && !javac.supertypesOf(entry).contains(Syntax.owner(field))) {
        visitDefinition(field);
      }
    }
  }
}
