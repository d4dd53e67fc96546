package dev.fluxion.processor.frontend;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import javax.lang.model.element.VariableElement;

/** Something that the tracer binds to a value as it goes through a method. */
sealed interface Slot {

  /** What generated source should call it. */
  String name();

  /** A parameter or local variable. */
  record Local(VariableElement variable) implements Slot {
    @Override
    public String name() {
      return Syntax.name(variable);
    }
  }

  /** Whether a jump has been taken and has not yet arrived. */
  record Jump(Tree target, boolean continues) implements Slot {
    @Override
    public String name() {
      return continues
          ? "skipped"
          : target instanceof MethodTree || target instanceof LambdaExpressionTree
              ? "returned"
              : "done";
    }
  }

  /** The value that a {@code return} or {@code yield} takes to its target. */
  record Outcome(Tree target) implements Slot {
    @Override
    public String name() {
      return "result";
    }
  }

  /** The value of a conditional expression while its arms are traced. */
  record Choice(Tree expression) implements Slot {
    @Override
    public String name() {
      return "";
    }
  }

  /** The number of the exit that a fixed-point loop has taken, or zero. */
  record Exit(Tree loop) implements Slot {
    @Override
    public String name() {
      return "exit";
    }
  }

  /** What a loop's counter was when its last iteration started. */
  record Last(VariableElement counter) implements Slot {
    @Override
    public String name() {
      return "last";
    }
  }

  /** The hidden index of a loop over an array. */
  record Cursor(Tree loop) implements Slot {
    @Override
    public String name() {
      return "i";
    }
  }
}
