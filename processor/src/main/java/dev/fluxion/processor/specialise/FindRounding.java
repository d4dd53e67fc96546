package dev.fluxion.processor.specialise;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds where a number's last bits are masked off. Accurate sums and products split their terms so,
 * and the part that is left keeps the derivative, as it does in a cast to {@code float}.
 */
final class FindRounding extends Rewriter {
  private static final Library SHORTEN = Library.runtime("Rounding", "shorten");

  /** Any more, and the result is no longer close to the number. */
  private static final int MOST_CLEARED = 32;

  private final Map<Value, Node> definitions;

  private FindRounding(Procedure procedure) {
    super(new Builder(procedure.origin(), Role.PRIMAL));
    definitions = procedure.body().definitions();
  }

  static Procedure in(Procedure procedure) {
    if (!procedure.body().anyNode(node -> node.is(Conduct.Trait.SPELLS_BITS))) {
      return procedure;
    }
    Procedure rounded = new FindRounding(procedure).rewrite(procedure);
    return withoutUnused(
        withoutUnused(rounded, node -> node.is(Primitive.AND)), FindRounding::spellsBits);
  }

  private static Procedure withoutUnused(Procedure procedure, Predicate<Node> kind) {
    Set<Value> used = procedure.body().useCounts().keySet();
    return new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (!kind.test(node) || used.contains(node.result())) {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure);
  }

  @Override
  protected void rewrite(Node node) {
    Node masking =
        isCall(node, "Double.longBitsToDouble") ? definitions.get(node.operand(0)) : null;
    for (int side = 0; side < 2 && masking != null && masking.is(Primitive.AND); side++) {
      Node bits = definitions.get(masking.operand(side));
      Value mask = masking.operand(1 - side);
      if (bits != null && spellsBits(bits) && clearsLastBits(mask)) {
        builder.append(node.withOp(SHORTEN).withOperands(List.of(bits.operand(0), mask)));
        return;
      }
    }
    super.rewrite(node);
  }

  private static boolean spellsBits(Node node) {
    return isCall(node, "Double.doubleToRawLongBits") || isCall(node, "Double.doubleToLongBits");
  }

  private static boolean isCall(Node node, String method) {
    return node.op() instanceof Foreign foreign
        && foreign.description().equals(method)
        && !node.is(Conduct.Trait.GLOBAL);
  }

  private static boolean clearsLastBits(Value mask) {
    return mask.isConstant() && mask.number().longValue() >> MOST_CLEARED == -1;
  }
}
