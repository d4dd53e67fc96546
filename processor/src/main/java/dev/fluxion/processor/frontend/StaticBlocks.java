package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/**
 * Calling a static method first initialises its class. Generated code calls a copy, so it has to
 * ask for the static blocks to run.
 */
final class StaticBlocks {
  private final MethodTrace trace;
  private final TypeElement owner;

  StaticBlocks(MethodTrace trace) {
    this.trace = trace;
    owner = Syntax.owner(trace.method);
  }

  /** Initialises the method's class, unless only reading its fields, which does so, could tell. */
  void run() {
    List<Tree> steps = new ArrayList<>();
    trace.javac.trees.getTree(owner).getMembers().stream()
        .filter(member -> member instanceof BlockTree block && block.isStatic())
        .forEach(block -> Syntax.forEach(block, steps::add));
    if (steps.stream().anyMatch(this::reachesOutside)) {
      Template code = Template.of(Template.Form.STATEMENT, initialiser(), "()");
      trace.builder.effect(new Foreign(code, Conduct.of(CLOBBERS), "a static block"));
    }
  }

  private boolean reachesOutside(Tree step) {
    if (step instanceof ExpressionStatementTree statement
        && statement.getExpression() instanceof MethodInvocationTree call) {
      return !call.getMethodSelect().toString().matches("Arrays\\.\\w+|System\\.arraycopy");
    }
    return trace
        .javac
        .fieldNamedBy(step)
        .filter(field -> Syntax.isStatic(field) && field.getConstantValue() == null)
        .filter(field -> !owner.equals(field.getEnclosingElement()))
        .isPresent();
  }

  /** A class of its own makes this happen once, and costs nothing afterwards. */
  private Template.Excerpt initialiser() {
    return new Template.Excerpt(
        "initialise" + Syntax.name(owner),
        trace.source.origin(trace.tree),
        List.of(),
        ObjectType.OBJECT,
        List.of(),
        Template.parts(
            "class Once {\n  static {\n    try {\n      ",
            ObjectType.of("java.lang", "Class"),
            ".forName(",
            new Template.Constant(Value.text(trace.types.binaryName(owner))),
            ");\n    } catch (",
            ObjectType.of("java.lang", "ClassNotFoundException"),
            " failure) {\n      throw ",
            ObjectType.runtime("Members"),
            ".rethrow(failure);\n    }\n  }\n}\nreturn new Once();\n"));
  }
}
