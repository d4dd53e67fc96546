package dev.fluxion.processor.frontend;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import javax.lang.model.type.TypeMirror;

/** Traces expressions, in Java's order of evaluation. */
final class Expressions {
  private final MethodTrace trace;

  Expressions(MethodTrace trace) {
    this.trace = trace;
  }

  Value trace(ExpressionTree tree, Type target) {
    if (target.equals(Pipelines.SOURCE) && trace.tracer.models.isStream(trace.javac.typeOf(tree))) {
      return new Pipelines(trace).source(tree);
    }
    return trace.conversions.coerce(trace(tree), target);
  }

  Value condition(ExpressionTree tree) {
    return trace(tree, Scalar.BOOLEAN);
  }

  /** Traces an expression for its effects. It may be a call of a {@code void} method. */
  void discard(ExpressionTree tree) {
    if (tree instanceof MethodInvocationTree call) {
      trace.calls.method(call);
    } else {
      trace(tree);
    }
  }

  Value trace(ExpressionTree tree) {
    trace.at(tree);
    Value value = dispatch(tree);
    trace.at(tree);
    return value;
  }

  private Value dispatch(ExpressionTree tree) {
    if (tree instanceof LiteralTree literal) {
      return Value.constant(trace.typeOf(tree), literal.getValue());
    } else if (Syntax.isKeyword(tree, "this") || Syntax.isKeyword(tree, "super")) {
      return trace.receivers.keyword(tree);
    } else if (tree instanceof BinaryTree binary) {
      return trace.operators.binary(binary);
    } else if (tree instanceof UnaryTree unary) {
      return trace.operators.unary(unary);
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      return trace.operators.compoundAssignment(assignment);
    }
    return switch (tree.getKind()) {
      case PARENTHESIZED -> trace(((ParenthesizedTree) tree).getExpression());
      case IDENTIFIER, ARRAY_ACCESS -> trace.places.of(tree).get();
      case MEMBER_SELECT -> memberSelect((MemberSelectTree) tree);
      case ASSIGNMENT -> {
        Places.Place place = trace.places.of(((AssignmentTree) tree).getVariable());
        yield place.set(trace(((AssignmentTree) tree).getExpression()));
      }
      case CONDITIONAL_EXPRESSION -> conditional((ConditionalExpressionTree) tree);
      case TYPE_CAST -> {
        Value operand = trace(((TypeCastTree) tree).getExpression());
        trace.at(tree);
        yield trace.conversions.cast(operand, trace.javac.typeOf(tree));
      }
      case INSTANCE_OF -> trace.patterns.instanceOf((InstanceOfTree) tree);
      case METHOD_INVOCATION -> trace.calls.method((MethodInvocationTree) tree).orElseThrow();
      case NEW_CLASS -> trace.calls.constructor((NewClassTree) tree);
      case NEW_ARRAY -> trace.arrays.create((NewArrayTree) tree);
      case SWITCH_EXPRESSION -> trace.switches.expression((SwitchExpressionTree) tree);
      case LAMBDA_EXPRESSION, MEMBER_REFERENCE -> trace.tracer.lambdas.trace(trace, tree);
      default -> throw new Untraceable("an expression of a newer Java");
    };
  }

  private Value conditional(ConditionalExpressionTree tree) {
    Type type = trace.typeOf(tree);
    return trace.choose(
        tree,
        condition(tree.getCondition()),
        () -> trace(tree.getTrueExpression(), type),
        () -> trace(tree.getFalseExpression(), type));
  }

  private Value memberSelect(MemberSelectTree tree) {
    TypeMirror qualifier = trace.javac.typeOf(tree.getExpression());
    if (tree.getIdentifier().contentEquals("class")) {
      return trace.classLiteral(qualifier);
    }
    if (trace.types.map(qualifier).isArray()) {
      return trace.builder.length(trace(tree.getExpression()));
    }
    return trace.places.of(tree).get();
  }
}
