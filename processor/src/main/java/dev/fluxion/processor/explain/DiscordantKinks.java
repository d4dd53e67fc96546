package dev.fluxion.processor.explain;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds kinks that may be meant to cancel, as in {@code max(z, 0) + log1p(exp(-abs(z)))}. At a tie,
 * {@code max} takes one side, {@code min} the other and {@code abs} neither, so the sum of their
 * derivatives is not that of the smooth whole. Assumes that equal expressions are one value.
 */
public final class DiscordantKinks {
  /** A call of one of the three, which has its kink where two values are equal. */
  private record Kink(Node node, MathFunction function, Value first, Value second) {
    Set<Value> place() {
      return Set.copyOf(List.of(first, second));
    }

    /** The value that a tie counts as the greater, if either. */
    Optional<Value> side() {
      return function == MathFunction.ABS
          ? Optional.empty()
          : Optional.of(function == MathFunction.MAX ? first : second);
    }
  }

  private DiscordantKinks() {}

  /** The later of each two that carry derivatives and disagree. */
  public static List<Origin> in(Program program, Signature signature) {
    List<List<Kink>> pairs = new ArrayList<>();
    for (Procedure procedure : program.emitted()) {
      search(procedure.body(), new HashMap<>(), procedure.body().definitions(), pairs);
    }
    if (pairs.isEmpty()) {
      return List.of();
    }
    Activity activity = new Activity(program, signature);
    return pairs.stream()
        .filter(
            pair -> pair.stream().allMatch(kink -> activity.isActive(kink.node().result())))
        .map(pair -> pair.get(1).node().origin())
        .toList();
  }

  /** Takes the kinks that have run before a region, by their places. */
  private static void search(
      Region region,
      Map<Set<Value>, Kink> earlier,
      Map<Value, Node> definitions,
      List<List<Kink>> pairs) {
    List<Set<Value>> own = new ArrayList<>();
    for (Node node : region.nodes()) {
      node.regions().forEach(inner -> search(inner, earlier, definitions, pairs));
      kinkAt(node, definitions).ifPresent(kink -> {
        Kink other = earlier.putIfAbsent(kink.place(), kink);
        if (other == null) {
          own.add(kink.place());
        } else if (!other.side().equals(kink.side())) {
          pairs.add(List.of(other, kink));
        }
      });
    }
    own.forEach(earlier::remove);
  }

  private static Optional<Kink> kinkAt(Node node, Map<Value, Node> definitions) {
    MathFunction function =
        node.op() instanceof Library library ? library.function().orElse(null) : null;
    if (function != MathFunction.ABS
        && function != MathFunction.MAX
        && function != MathFunction.MIN) {
      return Optional.empty();
    }
    Value zero = Value.zero(node.result().type());
    Value first = node.operand(0);
    Value second = function == MathFunction.ABS ? zero : node.operand(1);
    // A difference is compared with zero where its terms are compared with each other.
    Node maker = definitions.get(second.is(0) ? first : second);
    if ((first.is(0) || second.is(0)) && maker != null && maker.is(Primitive.SUBTRACT)) {
      int leading = second.is(0) ? 0 : 1;
      return Optional.of(
          new Kink(node, function, maker.operand(leading), maker.operand(1 - leading)));
    }
    return Optional.of(new Kink(node, function, first, second));
  }
}
