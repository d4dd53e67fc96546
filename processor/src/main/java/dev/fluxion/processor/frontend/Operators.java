package dev.fluxion.processor.frontend;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Traces Java's operators, with their promotions made explicit. */
final class Operators {
  private final MethodTrace trace;

  Operators(MethodTrace trace) {
    this.trace = trace;
  }

  Value binary(BinaryTree tree) {
    Expressions expressions = trace.expressions;
    Supplier<Value> right = () -> expressions.condition(tree.getRightOperand());
    return switch (tree.getKind()) {
      case CONDITIONAL_AND ->
        trace.choose(tree, expressions.condition(tree.getLeftOperand()), right, () -> Value.FALSE);
      case CONDITIONAL_OR ->
        trace.choose(tree, expressions.condition(tree.getLeftOperand()), () -> Value.TRUE, right);
      default -> apply(tree, expressions.trace(tree.getLeftOperand()), tree.getRightOperand());
    };
  }

  Value compoundAssignment(CompoundAssignmentTree tree) {
    Places.Place place = trace.places.of(tree.getVariable());
    return place.set(apply(tree, place.get(), tree.getExpression()));
  }

  Value unary(UnaryTree tree) {
    Builder builder = trace.builder;
    if (Syntax.assignedBy(tree).isPresent()) {
      Places.Place place = trace.places.of(tree.getExpression());
      Value before = place.get();
      Value operand = promoted(before);
      Primitive op =
          tree.getKind().name().endsWith("INCREMENT") ? Primitive.ADD : Primitive.SUBTRACT;
      Value after = place.set(builder.apply(op, operand, Value.number(operand.type(), 1)));
      return tree.getKind().name().startsWith("PREFIX") ? after : before;
    }
    Value operand = promoted(trace.expressions.trace(tree.getExpression()));
    return switch (tree.getKind()) {
      case UNARY_MINUS -> builder.negate(operand);
      case BITWISE_COMPLEMENT -> builder.apply(Primitive.COMPLEMENT, operand);
      case LOGICAL_COMPLEMENT -> builder.not(operand);
      default -> operand;
    };
  }

  private Value promoted(Value value) {
    Scalar type = Scalar.unboxed(value.type()).orElseThrow();
    return trace.conversions.coerce(value, type.promotedWith(type));
  }

  private Value apply(ExpressionTree tree, Value left, ExpressionTree rightTree) {
    Primitive op = operator(tree.getKind());
    Optional<Scalar> leftType = Scalar.unboxed(left.type());
    Optional<Scalar> rightType = Scalar.unboxed(trace.typeOf(rightTree));
    boolean anyPrimitive =
        left.type() instanceof Scalar || trace.typeOf(rightTree) instanceof Scalar;
    if (op == Primitive.ADD && (leftType.isEmpty() || rightType.isEmpty())) {
      return concatenate(tree, left, trace.expressions.trace(rightTree));
    }
    if ((op == Primitive.EQUAL || op == Primitive.NOT_EQUAL) && !anyPrimitive) {
      Value right = trace.expressions.trace(rightTree);
      // The types that stand in for two hidden classes need not be comparable.
      boolean related = right.isNull()
          || left.isNull()
          || trace.types.isSubtype(left.type(), right.type())
          || trace.types.isSubtype(right.type(), left.type());
      return trace.builder.compare(
          op, related ? left : trace.builder.widen(left, ObjectType.OBJECT), right);
    }
    Scalar first = leftType.or(() -> rightType).orElseThrow();
    Scalar second = rightType.orElse(first);
    boolean shifts = op == Primitive.SHIFT_LEFT
        || op == Primitive.SHIFT_RIGHT
        || op == Primitive.UNSIGNED_SHIFT_RIGHT;
    Scalar type = first.promotedWith(shifts ? first : second);
    Value promotedLeft = trace.conversions.coerce(left, type);
    Value right = trace.expressions.trace(rightTree, shifts ? second.promotedWith(second) : type);
    trace.at(tree);
    return trace.builder.value(op, op.isComparison() ? Scalar.BOOLEAN : type, promotedLeft, right);
  }

  private Value concatenate(Tree tree, Value left, Value right) {
    trace.at(tree);
    List<Value> operands = List.of(left, right);
    boolean hasString = operands.stream().anyMatch(v -> v.type().equals(ObjectType.STRING));
    if (operands.stream().allMatch(value -> value.isConstant() && !value.isNull())) {
      return Value.text("" + left.literal() + right.literal());
    }
    Template code = Template.of(
        Template.Form.LOOSE,
        hasString ? "" : "\"\" + ",
        new Template.Operand(0, !left.type().equals(ObjectType.STRING)),
        " + ",
        new Template.Operand(1, true));
    boolean showsObject = operands.stream()
        .anyMatch(v -> Scalar.unboxed(v.type()).isEmpty() && !v.type().equals(ObjectType.STRING));
    Conduct conduct = showsObject ? Conduct.of(Conduct.Trait.INSPECTS) : Conduct.PURE;
    return trace.foreign(code, conduct, "a conversion to text", ObjectType.STRING, operands);
  }

  static Primitive operator(Tree.Kind kind) {
    return switch (kind) {
      case PLUS, PLUS_ASSIGNMENT -> Primitive.ADD;
      case MINUS, MINUS_ASSIGNMENT -> Primitive.SUBTRACT;
      case MULTIPLY, MULTIPLY_ASSIGNMENT -> Primitive.MULTIPLY;
      case DIVIDE, DIVIDE_ASSIGNMENT -> Primitive.DIVIDE;
      case REMAINDER, REMAINDER_ASSIGNMENT -> Primitive.REMAINDER;
      case LEFT_SHIFT, LEFT_SHIFT_ASSIGNMENT -> Primitive.SHIFT_LEFT;
      case RIGHT_SHIFT, RIGHT_SHIFT_ASSIGNMENT -> Primitive.SHIFT_RIGHT;
      case UNSIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT_ASSIGNMENT -> Primitive.UNSIGNED_SHIFT_RIGHT;
      case AND, AND_ASSIGNMENT -> Primitive.AND;
      case OR, OR_ASSIGNMENT -> Primitive.OR;
      case XOR, XOR_ASSIGNMENT -> Primitive.XOR;
      case LESS_THAN -> Primitive.LESS;
      case LESS_THAN_EQUAL -> Primitive.LESS_EQUAL;
      case GREATER_THAN -> Primitive.GREATER;
      case GREATER_THAN_EQUAL -> Primitive.GREATER_EQUAL;
      case EQUAL_TO -> Primitive.EQUAL;
      case NOT_EQUAL_TO -> Primitive.NOT_EQUAL;
      default -> throw new IllegalArgumentException(kind + " is not a binary operator");
    };
  }
}
