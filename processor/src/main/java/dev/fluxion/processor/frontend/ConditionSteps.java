package dev.fluxion.processor.frontend;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.library.Steps;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds the {@link Steps} of conditions, which javac turns into jumps and leaves out where it knows the answer. */
final class ConditionSteps {

  private final Steps steps;
  private final ConstantExpressions constants;
  private final Consumer<Tree> values;

  ConditionSteps(Steps steps, ConstantExpressions constants, Consumer<Tree> values) {
    this.steps = steps;
    this.constants = constants;
    this.values = values;
  }

  /** Whether an operator's code is jumps. */
  static boolean isTest(Tree tree) {
    return switch (tree.getKind()) {
      case CONDITIONAL_AND, CONDITIONAL_OR, LOGICAL_COMPLEMENT -> true;
      default ->
        tree instanceof BinaryTree && Operators.operator(tree.getKind()).isComparison();
    };
  }

  void asValue(Tree test) {
    branch(test, () -> steps.constant(1), () -> steps.constant(0));
  }

  void branch(Tree condition, Runnable then, Runnable otherwise) {
    Optional<Boolean> known = jump(condition, false);
    if (known.orElse(true)) {
      then.run();
    }
    if (!known.orElse(false)) {
      otherwise.run();
    }
  }

  /** Adds a jump that is taken if a condition has some value, and gives that condition's value if javac knows it. */
  Optional<Boolean> jump(Tree condition, boolean when) {
    Tree tree = Syntax.withoutParentheses((ExpressionTree) condition);
    Optional<Value> constant = constants.of(tree);
    if (constant.isPresent()) {
      return constant.map(Value.TRUE::equals);
    } else if (tree instanceof UnaryTree not && isTest(tree)) {
      return jump(not.getExpression(), !when).map(holds -> !holds);
    } else if (tree instanceof BinaryTree binary && isTest(tree)) {
      return tree.getKind().name().startsWith("CONDITIONAL")
          ? shortCircuit(binary, when)
          : compare(binary, when);
    } else if (tree instanceof ConditionalExpressionTree choice) {
      steps.limitTo(Steps.Detail.NO_ORDER);
      branch(
          choice.getCondition(),
          () -> jump(choice.getTrueExpression(), false),
          () -> jump(choice.getFalseExpression(), when));
    } else {
      values.accept(tree);
      steps.test(when ? "!=" : "==");
    }
    return Optional.empty();
  }

  private Optional<Boolean> shortCircuit(BinaryTree tree, boolean when) {
    boolean decisive = tree.getKind() == Tree.Kind.CONDITIONAL_OR;
    if (constants.of(tree.getRightOperand()).isPresent()) {
      // Compilers differ in how much of this they work out.
      steps.limitTo(Steps.Detail.NO_ORDER);
    }
    Optional<Boolean> left = jump(tree.getLeftOperand(), decisive);
    if (left.equals(Optional.of(decisive))) {
      return left;
    }
    return jump(tree.getRightOperand(), when)
        .filter(right -> left.isPresent() || right == decisive);
  }

  private Optional<Boolean> compare(BinaryTree tree, boolean when) {
    values.accept(tree.getLeftOperand());
    boolean withZero = Stream.of(tree.getLeftOperand(), tree.getRightOperand())
            .allMatch(side -> constants
                .scalarOf(side)
                .filter(type -> type != Scalar.LONG && !type.isFloating())
                .isPresent())
        && constants
            .of(tree.getRightOperand())
            .filter(value -> value.equals(Value.zero(value.type())))
            .isPresent();
    if (!withZero) {
      values.accept(tree.getRightOperand());
    }
    Primitive op = Operators.operator(tree.getKind());
    steps.test((when ? op : op.opposite()).symbol());
    return Optional.empty();
  }
}
