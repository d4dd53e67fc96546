package dev.fluxion.processor.frontend;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.library.Steps;
import dev.fluxion.processor.library.Steps.Detail;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Draws up the {@link Steps} of a method or a lambda from its source. */
final class BodySteps {
  final Steps steps;
  final ExpressionSteps expressions;

  private final Javac javac;
  private final ConditionSteps conditions;
  private final boolean storesConstants;

  /** Whether javac stores the value of a local constant depends on its options. */
  BodySteps(Javac javac, List<? extends VariableTree> parameters, boolean storesConstants) {
    this.javac = javac;
    this.storesConstants = storesConstants;
    steps = new Steps(Lists.map(parameters, javac::elementOf));
    expressions = new ExpressionSteps(javac, steps, this::add);
    conditions = expressions.conditions();
  }

  void method(MethodTree tree, TypeElement owner) {
    for (StatementTree statement : tree.getBody().getStatements()) {
      add(statement);
      if (Construction.callsSuper(statement)) {
        Construction.initialisers(javac, owner).forEach(this::add);
      }
    }
  }

  void add(@Nullable Tree tree) {
    if (tree instanceof ExpressionStatementTree statement) {
      expressions.discard(statement.getExpression());
    } else if (tree instanceof VariableTree variable) {
      declaration(variable);
    } else if (tree instanceof IfTree branch) {
      conditions.branch(
          branch.getCondition(),
          () -> add(branch.getThenStatement()),
          () -> add(branch.getElseStatement()));
    } else if (tree instanceof SwitchTree choice) {
      cases(choice.getExpression(), choice.getCases());
    } else if (tree instanceof SwitchExpressionTree choice) {
      steps.limitTo(Detail.NO_ORDER);
      cases(choice.getExpression(), choice.getCases());
    } else if (tree instanceof TryTree attempt) {
      attempt(attempt);
    } else if (tree instanceof AssertTree check) {
      steps.test("!=");
      if (!conditions.jump(check.getCondition(), true).orElse(false)) {
        add(check.getDetail());
        steps.add("new AssertionError");
      }
    } else if (tree instanceof ExpressionTree) {
      expressions.add(tree);
    } else if (tree != null && !loop(tree) && !(tree instanceof ClassTree)) {
      steps.limitTo(tree instanceof SynchronizedTree ? Detail.NO_VARIABLES : Detail.ALL);
      Syntax.children(tree).forEach(this::add);
    }
  }

  private void declaration(VariableTree tree) {
    VariableElement variable = (VariableElement) javac.elementOf(tree);
    boolean isField = variable.getKind().isField();
    if (tree.getInitializer() != null
        && (isField || storesConstants || variable.getConstantValue() == null)) {
      add(tree.getInitializer());
      if (isField) {
        steps.add("set " + Syntax.name(variable));
      } else {
        steps.store(variable);
      }
    }
  }

  private void cases(Tree selector, List<? extends CaseTree> cases) {
    add(selector);
    Element type = javac.types.asElement(javac.typeOf(selector));
    if (type != null && type.getKind() == ElementKind.ENUM) {
      steps.call(Optional.empty(), "ordinal");
    }
    // Only the oldest kind of switch has nothing added to it.
    if ((type != null && type.getKind() != ElementKind.ENUM)
        || cases.stream().anyMatch(each -> each.getBody() != null)) {
      steps.limitTo(Detail.NO_ORDER);
    }
    if (!cases.isEmpty()) {
      steps.add("switch");
    }
    for (CaseTree each : cases) {
      Optional.ofNullable(each.getStatements())
          .ifPresentOrElse(all -> all.forEach(this::add), () -> add(each.getBody()));
    }
  }

  private void attempt(TryTree tree) {
    if (tree.getFinallyBlock() != null || !tree.getResources().isEmpty()) {
      steps.limitTo(Detail.NO_ORDER);
    }
    tree.getResources().forEach(this::add);
    add(tree.getBlock());
    for (CatchTree handler : tree.getCatches()) {
      steps.store(javac.elementOf(handler.getParameter()));
      add(handler.getBlock());
    }
    add(tree.getFinallyBlock());
  }

  /** Tells whether the tree is a loop. */
  private boolean loop(Tree tree) {
    if (tree instanceof WhileLoopTree loop) {
      conditions.jump(loop.getCondition(), false);
      add(loop.getStatement());
    } else if (tree instanceof DoWhileLoopTree loop) {
      add(loop.getStatement());
      if (mayRepeat(loop.getStatement())) {
        conditions.jump(loop.getCondition(), true);
      }
    } else if (tree instanceof ForLoopTree loop) {
      loop.getInitializer().forEach(this::add);
      Optional.ofNullable(loop.getCondition()).ifPresent(test -> conditions.jump(test, false));
      add(loop.getStatement());
      if (mayRepeat(loop.getStatement())) {
        loop.getUpdate().forEach(this::add);
      }
    } else if (tree instanceof EnhancedForLoopTree loop) {
      forEach(loop);
    } else {
      return false;
    }
    return true;
  }

  /** Javac writes no code for what follows a body that always leaves its loop. */
  private static boolean mayRepeat(Tree body) {
    return Syntax.treesIn(body).anyMatch(ContinueTree.class::isInstance) || !leaves(body);
  }

  private static boolean leaves(@Nullable Tree tree) {
    if (tree instanceof BlockTree block) {
      return block.getStatements().stream().anyMatch(BodySteps::leaves);
    }
    return tree instanceof IfTree branch
        ? leaves(branch.getThenStatement()) && leaves(branch.getElseStatement())
        : tree instanceof BreakTree || tree instanceof ReturnTree || tree instanceof ThrowTree;
  }

  private void forEach(EnhancedForLoopTree loop) {
    Object source = new Object();
    Object length = new Object();
    Object index = new Object();
    boolean overArray = javac.typeOf(loop.getExpression()).getKind() == TypeKind.ARRAY;
    add(loop.getExpression());
    if (overArray) {
      steps.store(source);
      steps.load(source);
      steps.add("get length");
      steps.store(length);
      steps.constant(0);
      steps.store(index);
      List.of(index, length).forEach(steps::load);
      steps.test(">=");
      List.of(source, index).forEach(steps::load);
      steps.add(Steps.ELEMENT);
    } else {
      steps.call(Optional.empty(), "iterator");
      steps.store(source);
      steps.load(source);
      steps.call(Optional.empty(), "hasNext");
      steps.test("==");
      steps.load(source);
      steps.call(Optional.empty(), "next");
    }
    steps.store(javac.elementOf(loop.getVariable()));
    add(loop.getStatement());
    if (overArray && mayRepeat(loop.getStatement())) {
      steps.increment(index, 1);
    }
  }
}
