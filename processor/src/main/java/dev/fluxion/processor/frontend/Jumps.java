package dev.fluxion.processor.frontend;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Where each {@code break}, {@code continue}, {@code yield} and {@code return} of a method goes. */
final class Jumps {
  private final Map<Tree, Slot.Jump> taken = new HashMap<>();
  private final Map<Tree, Set<Slot.Jump>> leaving = new HashMap<>();
  private final Deque<Tree> enclosing = new ArrayDeque<>();

  /** Takes a method, a lambda or an initialiser. */
  Jumps(Tree root) {
    scan(root);
  }

  /** The jump that a tree is, if it is one of this method's own. */
  Optional<Slot.Jump> takenBy(Tree tree) {
    return Optional.ofNullable(taken.get(tree));
  }

  /** The jumps that start within a tree and go beyond it. */
  Set<Slot.Jump> leaving(Tree tree) {
    return leaving.getOrDefault(tree, Set.of());
  }

  /** Whether a statement plainly cannot reach its own end. */
  boolean neverCompletes(Tree statement) {
    if (statement instanceof BlockTree block) {
      List<? extends StatementTree> statements = block.getStatements();
      return !statements.isEmpty() && neverCompletes(statements.get(statements.size() - 1));
    }
    if (statement instanceof IfTree branch) {
      return branch.getElseStatement() != null
          && neverCompletes(branch.getThenStatement())
          && neverCompletes(branch.getElseStatement());
    }
    return statement instanceof ThrowTree || taken.containsKey(statement);
  }

  private Set<Slot.Jump> scan(Tree tree) {
    Set<Slot.Jump> jumps = new LinkedHashSet<>();
    if (!enclosing.isEmpty()
        && (tree instanceof LambdaExpressionTree || tree instanceof ClassTree)) {
      return jumps;
    }
    resolve(tree).ifPresent(jump -> {
      taken.put(tree, jump);
      jumps.add(jump);
    });
    enclosing.push(tree);
    Syntax.children(tree).forEach(child -> jumps.addAll(scan(child)));
    enclosing.pop();
    jumps.removeIf(jump -> jump.target().equals(tree));
    if (!jumps.isEmpty()) {
      leaving.put(tree, jumps);
    }
    return jumps;
  }

  private Optional<Slot.Jump> resolve(Tree tree) {
    Tree target;
    if (tree instanceof ReturnTree) {
      target = enclosing.getLast();
    } else if (tree instanceof YieldTree) {
      target = nearest(outer -> outer instanceof SwitchExpressionTree);
    } else if (tree instanceof BreakTree jump) {
      target = jump.getLabel() == null
          ? nearest(outer -> isLoop(outer) || outer instanceof SwitchTree)
          : labelled(jump.getLabel());
    } else if (tree instanceof ContinueTree jump) {
      target = jump.getLabel() == null ? nearest(Jumps::isLoop) : labelled(jump.getLabel());
    } else {
      return Optional.empty();
    }
    // A jump to the label of a loop or switch is a jump to that statement.
    while (target instanceof LabeledStatementTree label && isTarget(label.getStatement())) {
      target = label.getStatement();
    }
    return Optional.of(new Slot.Jump(target, tree instanceof ContinueTree));
  }

  private Tree labelled(CharSequence name) {
    return nearest(outer ->
        outer instanceof LabeledStatementTree label && label.getLabel().contentEquals(name));
  }

  private Tree nearest(Predicate<Tree> test) {
    return enclosing.stream().filter(test).findFirst().orElseThrow();
  }

  private static boolean isTarget(Tree tree) {
    return isLoop(tree) || tree instanceof LabeledStatementTree;
  }

  private static boolean isLoop(Tree tree) {
    return tree instanceof ForLoopTree
        || tree instanceof EnhancedForLoopTree
        || tree instanceof WhileLoopTree
        || tree instanceof DoWhileLoopTree;
  }
}
