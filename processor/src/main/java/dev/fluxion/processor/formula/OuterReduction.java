package dev.fluxion.processor.formula;

import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A loop of a formula that no other loop encloses, and whose iterations may run in any grouping.
 *
 * @param reductions how it combines each value that it carries
 */
public record OuterReduction(Loop loop, List<Reduction> reductions) {
  /** Those of a region, also under branches, in order. */
  public static List<OuterReduction> in(Region region) {
    List<OuterReduction> found = new ArrayList<>();
    for (Node node : region.nodes()) {
      if (node.is(Control.IF)) {
        node.regions().forEach(arm -> found.addAll(in(arm)));
      } else if (node.op() instanceof Control.For) {
        of(new Loop(node)).ifPresent(found::add);
      }
    }
    return found;
  }

  static Optional<OuterReduction> of(Loop loop) {
    List<Reduction> reductions = reductionsOf(loop);
    Set<Value> own = loop.body().definitions().keySet();
    boolean writesOutside = loop.body()
        .anyNode(node -> node.op().written().stream()
            .map(node::operand)
            .anyMatch(array -> !own.contains(array) || sharesArrays(loop)));
    return reductions.size() == loop.carried().size() && !reductions.isEmpty() && !writesOutside
        ? Optional.of(new OuterReduction(loop, reductions))
        : Optional.empty();
  }

  /** How a loop combines those of its carried values that it only combines. */
  public static List<Reduction> reductionsOf(Loop loop) {
    return IntStream.range(0, loop.carried().size())
        .mapToObj(position -> Reduction.of(loop, position))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Whether an array that an iteration defines may be an older one. */
  private static boolean sharesArrays(Loop loop) {
    return loop.body()
        .anyNode(node -> node.results().stream().anyMatch(v -> v.type().isArray())
            && !node.is(Memory.NEW)
            && !node.is(Memory.LITERAL));
  }

  public boolean isSum() {
    return reductions.stream().allMatch(Reduction.SUM::equals);
  }
}
