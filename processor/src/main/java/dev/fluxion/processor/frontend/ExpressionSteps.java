package dev.fluxion.processor.frontend;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.library.Steps;
import dev.fluxion.processor.library.Steps.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Adds the {@link Steps} of expressions, in the order in which javac writes their code. */
final class ExpressionSteps {
  /** The lambdas that were met. Each is compiled as a method of its own. */
  final List<LambdaExpressionTree> lambdas = new ArrayList<>();

  private final Javac javac;
  private final Steps steps;
  private final ConstantExpressions constants;
  private final ConditionSteps conditions;
  private final Consumer<Tree> statements;

  private @Nullable Tree discarded;

  ExpressionSteps(Javac javac, Steps steps, Consumer<Tree> statements) {
    this.javac = javac;
    this.steps = steps;
    this.statements = statements;
    constants = new ConstantExpressions(javac);
    conditions = new ConditionSteps(steps, constants, this::add);
  }

  ConditionSteps conditions() {
    return conditions;
  }

  void add(Tree tree) {
    Optional<Value> constant = constants.of(tree);
    if (constant.isPresent()) {
      if (constant.get().type() instanceof Scalar type) {
        steps.constant(
            type != Scalar.BOOLEAN
                ? constant.get().number()
                : (Number) (constant.get().equals(Value.TRUE) ? 1 : 0));
      }
    } else if (ConditionSteps.isTest(tree)) {
      conditions.asValue(tree);
    } else if (Syntax.assignedBy(tree).isPresent()) {
      assignment(tree, Syntax.assignedBy(tree).get());
    } else if (Syntax.isName(tree) || tree instanceof ArrayAccessTree) {
      address(tree);
      read(tree);
    } else if (tree instanceof BinaryTree binary) {
      add(binary.getLeftOperand());
      add(binary.getRightOperand());
      operator(tree, binary.getLeftOperand(), binary.getRightOperand());
    } else if (tree instanceof UnaryTree unary) {
      unary(unary);
    } else if (tree instanceof ConditionalExpressionTree choice) {
      conditions.branch(
          choice.getCondition(),
          () -> add(choice.getTrueExpression()),
          () -> add(choice.getFalseExpression()));
    } else if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
      call(tree);
    } else if (tree instanceof NewArrayTree array) {
      array.getDimensions().forEach(this::add);
      Optional.ofNullable(array.getInitializers()).ifPresent(this::elements);
    } else {
      other(tree);
    }
  }

  private void other(Tree tree) {
    if (tree instanceof TypeCastTree cast) {
      add(cast.getExpression());
      narrow(isFloating(cast.getExpression()), tree);
    } else if (tree instanceof ParenthesizedTree inner) {
      add(inner.getExpression());
    } else if (tree instanceof InstanceOfTree test) {
      add(test.getExpression());
      steps.limitTo(test.getPattern() == null ? Detail.ALL : Detail.NO_ORDER);
    } else if (tree instanceof LambdaExpressionTree lambda) {
      lambdas.add(lambda);
      steps.limitTo(Detail.NO_VARIABLES);
    } else if (tree instanceof MemberReferenceTree reference) {
      add(reference.getQualifierExpression());
      steps.limitTo(Detail.NO_VARIABLES);
    } else if (tree instanceof SwitchExpressionTree) {
      statements.accept(tree);
    }
  }

  private void unary(UnaryTree tree) {
    add(tree.getExpression());
    if (tree.getKind() == Tree.Kind.UNARY_MINUS) {
      steps.operator("negate", isFloating(tree));
    } else if (tree.getKind() == Tree.Kind.BITWISE_COMPLEMENT) {
      steps.constant(-1);
      steps.operator("^", false);
    }
  }

  private void operator(Tree tree, Tree left, Tree right) {
    if (constants.scalarOf(left).isPresent() && constants.scalarOf(right).isPresent()) {
      steps.operator(
          Operators.operator(tree.getKind()).symbol(), isFloating(left) || isFloating(right));
    } else if (Stream.of(left, right)
        .anyMatch(part ->
            constants.of(part).filter(value -> value.type() instanceof Scalar).isPresent())) {
      // Newer compilers put such a constant into the text around it.
      steps.excuse(Stream.of(left, right)
          .flatMap(part -> constants.of(part).stream())
          .filter(value -> value.type() != Scalar.BOOLEAN && value.type() instanceof Scalar)
          .map(Value::number)
          .toList());
    }
  }

  private void narrow(boolean fromFloating, Tree to) {
    if (fromFloating && javac.typeOf(to).getKind().isPrimitive() && !isFloating(to)) {
      steps.operator("truncate", true);
    }
  }

  private boolean isFloating(Tree tree) {
    return constants.scalarOf(tree).filter(Scalar::isFloating).isPresent();
  }

  private void address(Tree place) {
    if (place instanceof ArrayAccessTree access) {
      add(access.getExpression());
      add(access.getIndex());
    } else if (place instanceof MemberSelectTree select) {
      add(select.getExpression());
    }
  }

  private void read(Tree place) {
    if (place instanceof ArrayAccessTree) {
      steps.add(Steps.ELEMENT);
    }
    Usage.local(javac, place).ifPresent(steps::load);
    javac.fieldNamedBy(place).ifPresent(field -> steps.add("get " + Syntax.name(field)));
  }

  private void write(Tree place) {
    if (place instanceof ArrayAccessTree) {
      steps.add("set " + Steps.ELEMENT);
    }
    Usage.local(javac, place).ifPresent(steps::store);
    javac.fieldNamedBy(place).ifPresent(field -> steps.add("set " + Syntax.name(field)));
  }

  private void assignment(Tree tree, Tree place) {
    address(place);
    if (tree instanceof AssignmentTree assignment) {
      add(assignment.getExpression());
      write(place);
      return;
    }
    Optional<Tree> right = tree instanceof CompoundAssignmentTree compound
        ? Optional.of(compound.getExpression())
        : Optional.empty();
    boolean subtracts =
        tree.getKind() == Tree.Kind.MINUS_ASSIGNMENT || tree.getKind().name().endsWith("DECREMENT");
    Optional<VariableElement> counter =
        Usage.local(javac, place).filter(local -> local.asType().getKind() == TypeKind.INT);
    Optional<Integer> amount = right
        .map(constants::of)
        .orElse(Optional.of(Value.integer(1)))
        .filter(value ->
            Set.of(Scalar.INT, Scalar.SHORT, Scalar.CHAR, Scalar.BYTE).contains(value.type()))
        .map(value -> subtracts ? -value.number().intValue() : value.number().intValue())
        .filter(step -> step == step.shortValue()
            && (subtracts || right.isEmpty() || tree.getKind() == Tree.Kind.PLUS_ASSIGNMENT));
    if (counter.isPresent() && amount.isPresent()) {
      increment(tree, counter.get(), amount.get());
      return;
    }
    if (!javac.typeOf(place).getKind().isPrimitive()
        && constants.scalarOf(place).isPresent()) {
      steps.limitTo(Detail.NO_ORDER);
    }
    read(place);
    if (right.isPresent()) {
      add(right.get());
      operator(tree, place, right.get());
      narrow(isFloating(right.get()), place);
    } else {
      steps.constant(1);
      steps.operator(subtracts ? "-" : "+", isFloating(place));
    }
    write(place);
  }

  /** An expression whose value nothing uses. */
  void discard(Tree tree) {
    discarded = tree;
    add(tree);
  }

  private void increment(Tree tree, VariableElement counter, int amount) {
    boolean used = !tree.equals(discarded);
    boolean before = tree.getKind().name().startsWith("POSTFIX");
    if (used && before) {
      steps.load(counter);
    }
    steps.increment(counter, amount);
    if (used && !before) {
      steps.load(counter);
    }
  }

  private void elements(List<? extends Tree> items) {
    steps.constant(items.size());
    for (int i = 0; i < items.size(); i++) {
      steps.constant(i);
      add(items.get(i));
      steps.add("set " + Steps.ELEMENT);
    }
  }

  private void call(Tree tree) {
    ExecutableElement method = javac.calleeOf(tree);
    TypeElement owner = Syntax.owner(method);
    List<? extends ExpressionTree> arguments;
    if (tree instanceof NewClassTree creation) {
      Optional.ofNullable(creation.getEnclosingExpression()).ifPresent(this::add);
      arguments = creation.getArguments();
    } else {
      address(((MethodInvocationTree) tree).getMethodSelect());
      arguments = ((MethodInvocationTree) tree).getArguments();
    }
    boolean spread = Calls.isSpread(javac, method, Lists.map(arguments, javac::typeOf))
        && !method.getModifiers().contains(Modifier.NATIVE);
    int fixed = spread ? method.getParameters().size() - 1 : arguments.size();
    arguments.subList(0, fixed).forEach(this::add);
    if (spread) {
      elements(Lists.from(arguments, fixed));
    }
    if (method.getKind() != ElementKind.CONSTRUCTOR) {
      steps.call(
          Optional.of(Syntax.name(owner)).filter(unused -> Syntax.isStatic(method)),
          Syntax.name(method));
      return;
    }
    steps.add("new " + Syntax.name(owner));
    steps.limitTo(Syntax.isLocalClass(owner) ? Detail.NO_VARIABLES : Detail.ALL);
  }
}
