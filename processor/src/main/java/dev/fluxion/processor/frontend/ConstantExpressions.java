package dev.fluxion.processor.frontend;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.fluxion.processor.graph.Constants;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The values of the expressions that javac works out itself. It keeps them from its API. */
final class ConstantExpressions {
  private final Javac javac;
  private final Map<Tree, Optional<Value>> known = new HashMap<>();

  ConstantExpressions(Javac javac) {
    this.javac = javac;
  }

  /** Of text, only that it is constant is known. */
  Optional<Value> of(Tree tree) {
    if (!known.containsKey(tree)) {
      known.put(tree, evaluate(tree));
    }
    return Maps.get(known, tree);
  }

  /** The primitive type of an expression, or of what it boxes. */
  Optional<Scalar> scalarOf(Tree tree) {
    TypeMirror type = javac.typeOf(tree);
    if (type == null || type.getKind().isPrimitive()) {
      return Optional.ofNullable(type)
          .map(primitive -> Scalar.valueOf(primitive.getKind().name()));
    }
    String name = Facts.typeName(javac.types.erasure(type));
    return Stream.of(Scalar.values())
        .filter(scalar -> scalar.boxed().binaryName().equals(name))
        .findFirst();
  }

  private Optional<Value> evaluate(Tree tree) {
    if (tree instanceof LiteralTree literal) {
      return literal(tree, literal.getValue());
    } else if (tree instanceof ParenthesizedTree inner) {
      return of(inner.getExpression());
    } else if (tree instanceof TypeCastTree cast) {
      return of(cast.getExpression()).filter(unused -> isPlain(tree)).map(value -> as(tree, value));
    } else if (tree instanceof ConditionalExpressionTree choice) {
      return Stream.of(choice.getTrueExpression(), choice.getFalseExpression())
              .allMatch(arm -> of(arm).isPresent())
          ? of(choice.getCondition())
              .flatMap(holds -> of(
                  holds.equals(Value.TRUE)
                      ? choice.getTrueExpression()
                      : choice.getFalseExpression()))
              .map(value -> as(tree, value))
          : Optional.empty();
    } else if (tree instanceof UnaryTree unary) {
      return of(unary.getExpression()).flatMap(value -> unary(unary, as(tree, value)));
    } else if (tree instanceof BinaryTree binary) {
      return of(binary.getLeftOperand())
          .flatMap(
              left -> of(binary.getRightOperand()).flatMap(right -> binary(binary, left, right)));
    }
    return Syntax.isName(tree)
            && javac.findElement(tree).orElse(null) instanceof VariableElement variable
        ? literal(tree, variable.getConstantValue())
        : Optional.empty();
  }

  private boolean isPlain(Tree tree) {
    return javac.typeOf(tree).getKind().isPrimitive()
        || javac.isSubtype(javac.typeOf(tree), "java.lang.String");
  }

  private Optional<Value> literal(Tree tree, @Nullable Object literal) {
    return Optional.ofNullable(literal)
        .map(value -> value instanceof String text
            ? Value.text(text)
            : Value.constant(scalarOf(tree).orElseThrow(), value));
  }

  private Value as(Tree tree, Value value) {
    return scalarOf(tree).map(type -> convert(value, type)).orElse(Value.text(""));
  }

  private static Value convert(Value value, Scalar type) {
    return type == Scalar.BOOLEAN ? value : Value.number(type, value.number());
  }

  private static Optional<Value> unary(UnaryTree tree, Value operand) {
    return switch (tree.getKind()) {
      case UNARY_MINUS -> Constants.evaluate(Primitive.NEGATE, List.of(operand), operand.type());
      case BITWISE_COMPLEMENT ->
        Constants.evaluate(Primitive.COMPLEMENT, List.of(operand), operand.type());
      case LOGICAL_COMPLEMENT ->
        Constants.evaluate(Primitive.NOT, List.of(operand), operand.type());
      default -> Optional.of(operand);
    };
  }

  private Optional<Value> binary(BinaryTree tree, Value left, Value right) {
    if (!(left.type() instanceof Scalar first && right.type() instanceof Scalar second)) {
      return Optional.of(Value.text("")).filter(unused -> tree.getKind() == Tree.Kind.PLUS);
    }
    Primitive op = switch (tree.getKind()) {
      case CONDITIONAL_AND -> Primitive.AND;
      case CONDITIONAL_OR -> Primitive.OR;
      default -> Operators.operator(tree.getKind());
    };
    Scalar result = scalarOf(tree).orElseThrow();
    Scalar type = op.isComparison() ? first.promotedWith(second) : result;
    return Constants.evaluate(op, List.of(convert(left, type), convert(right, type)), result);
  }
}
