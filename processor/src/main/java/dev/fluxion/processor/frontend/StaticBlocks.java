package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Calling a static method or a constructor first initialises its class. Generated code calls a copy,
 * so it has to ask for the static blocks to run.
 */
final class StaticBlocks {
  private StaticBlocks() {}

  /** Initialises a body's class, unless only reading its fields, which does so, could tell. */
  static void run(MethodTrace trace) {
    if (treesIn(trace, Syntax::isStaticBlock).anyMatch(step -> reachesOutside(trace, step))
        || readsOthersVariables(trace)) {
      Template code = Template.of(
          Template.Form.STATEMENT,
          ObjectType.runtime("Classes"),
          ".initialise(",
          trace.tracer.bridges.classObject(trace.owner.asType()),
          ")");
      trace.builder.effect(new Foreign(code, Conduct.of(Conduct.Trait.CLOBBERS), "a static block"));
    }
  }

  /** Whether a static field's initialiser reads a number of another class, which the method may then change. */
  private static boolean readsOthersVariables(MethodTrace trace) {
    return treesIn(trace, StaticBlocks::isStaticField)
        .flatMap(step ->
            trace.javac.fieldNamedBy(step).filter(field -> reachesOutside(trace, step)).stream())
        .anyMatch(field -> field.asType().getKind().isPrimitive());
  }

  private static boolean isStaticField(Tree member) {
    return member instanceof VariableTree field
        && field.getModifiers().getFlags().contains(Modifier.STATIC);
  }

  private static Stream<Tree> treesIn(MethodTrace trace, Predicate<Tree> members) {
    return trace.javac.trees.getTree(trace.owner).getMembers().stream()
        .filter(members)
        .flatMap(Syntax::treesIn);
  }

  private static boolean reachesOutside(MethodTrace trace, Tree step) {
    if (step instanceof ExpressionStatementTree statement
        && statement.getExpression() instanceof MethodInvocationTree call) {
      return !call.getMethodSelect().toString().matches("Arrays\\.\\w+|System\\.arraycopy");
    }
    return trace
        .javac
        .fieldNamedBy(step)
        .filter(field -> Syntax.isStatic(field) && field.getConstantValue() == null)
        .filter(field -> !trace.owner.equals(field.getEnclosingElement()))
        .isPresent();
  }
}
