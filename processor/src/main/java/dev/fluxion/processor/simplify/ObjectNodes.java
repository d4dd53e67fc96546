package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Value;
import java.util.Optional;

/** What the passes that take objects apart ask about nodes. */
final class ObjectNodes {
  private ObjectNodes() {}

  /** Whether a node compares two references, or a reference and null. */
  static boolean isComparison(Node node) {
    return (node.is(Primitive.EQUAL) || node.is(Primitive.NOT_EQUAL))
        && node.operand(0).type().isReference();
  }

  /** The reference that a node compares with null, if that is what it does. */
  static Optional<Value> comparedWithNull(Node node) {
    return isComparison(node) && node.operands().stream().anyMatch(Value::isNull)
        ? Optional.of(node.operand(node.operand(0).isNull() ? 1 : 0))
        : Optional.empty();
  }

  /** Whether a node makes an object, and gives it fields that never change. */
  static boolean makesImmutable(Node node) {
    if (!(node.op() instanceof ObjectOp.New creation) || node.hasEffect()) {
      return false;
    }
    // A constructor with other operands may compute a twin of what a merely final field is said to
    // get.
    boolean onlyAssigns = creation.fields().size() == node.operands().size();
    return makesValue(node)
        || (!creation.fields().isEmpty()
            && creation.fields().stream()
                .allMatch(
                    f -> onlyAssigns ? f.isFinal() : f.mutability() == Field.Mutability.FIXED));
  }

  /** Whether a node makes an object that is nothing but the operands it is made of. */
  static boolean makesValue(Node node) {
    return node.op() instanceof ObjectOp.New creation
        && (creation.of().kind() == ClassInfo.Kind.VALUE || creation.of().isLambda())
        && creation.fields().size() == node.operands().size();
  }
}
