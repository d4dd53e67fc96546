package dev.fluxion.processor.cuda;

import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.formula.OuterReduction;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the outermost loops whose iterations a team of threads can divide, and makes their totals start from
 * nothing. Every thread of the team runs all the rest, and so takes the same branches.
 */
final class SharedLoops extends Rewriter {
  /** A shorter loop could not occupy a warp. */
  private static final int LEAST_TRIPS = 32;

  /** What fits in launch.cuh's {@code PARTIAL_WORDS}, beside the flag that a thread has stopped. */
  private static final int MOST_TOTALS = 63;

  private final Set<Value> shadows;

  /** By a loop's index, in order. */
  private final Map<Value, List<Reduction>> reductions = new LinkedHashMap<>();

  private final Region body;
  private int longestConstant;
  private boolean hasSerialLoop;
  private boolean inLoop;

  SharedLoops(Region element, Set<Value> shadows, Origin origin) {
    super(new Builder(origin, Role.DERIVED));
    this.shadows = shadows;
    body = rewrite(element);
  }

  Region body() {
    return body;
  }

  boolean isEmpty() {
    return reductions.isEmpty();
  }

  /** How a loop combines each of its totals, if it is shared. A {@link Search} carries its winner after those. */
  Optional<List<Reduction>> reductionsOf(Loop loop) {
    return loop.isCounted() ? Optional.ofNullable(reductions.get(loop.index())) : Optional.empty();
  }

  /** Whether the blocks of a team can meet after a loop. All but one leave there, so no other may follow. */
  boolean letsBlocksMeet(Loop loop) {
    return Lists.reversed(List.copyOf(reductions.keySet())).get(0).equals(loop.index());
  }

  /** The most iterations of those whose bounds are constants, or zero. */
  int longestConstant() {
    return longestConstant;
  }

  /** Whether a team would repeat a loop in each of its threads. */
  boolean hasSerialLoop() {
    return hasSerialLoop;
  }

  @Override
  protected void rewrite(Node node) {
    if (!node.isLoop() || inLoop) {
      super.rewrite(node);
      return;
    }
    inLoop = true;
    Loop loop = new Loop(withRewrittenRegions(node));
    inLoop = false;
    List<Reduction> found = OuterReduction.reductionsOf(loop);
    Optional<Reduction> search = Search.of(loop);
    boolean reduces = found.size() == loop.carried().size() && found.size() <= MOST_TOTALS;
    if (loop.isCounted()
        && !isShort(loop)
        && (reduces || search.isPresent())
        && isIndependent(loop)) {
      reductions.put(loop.index(), search.map(List::of).orElse(found));
      longestConstant = Math.max(longestConstant, constantTrips(loop).orElse(0));
      if (search.isPresent()) {
        builder.append(loop.node());
      } else {
        startFromNothing(loop, found);
      }
    } else {
      hasSerialLoop |= !isShort(loop);
      builder.append(loop.node());
    }
  }

  private void startFromNothing(Loop loop, List<Reduction> found) {
    List<Value> results = loop.node().results();
    List<Value> identities = new ArrayList<>();
    Lists.forEachPair(
        found, results, (reduction, result) -> identities.add(reduction.identity(result.type())));
    List<Value> totals = Lists.map(results, Value::fresh);
    builder.append(loop.with(identities, loop.carried(), loop.body(), totals));
    for (int i = 0; i < results.size(); i++) {
      Value initial = loop.initial().get(i);
      replace(
          results.get(i),
          initial.equals(identities.get(i))
              ? totals.get(i)
              : found.get(i).combine(builder, initial, totals.get(i)));
    }
  }

  private static boolean isShort(Loop loop) {
    return constantTrips(loop).filter(trips -> trips < LEAST_TRIPS).isPresent();
  }

  private static Optional<Integer> constantTrips(Loop loop) {
    return loop.isCounted() && loop.from().isConstant() && loop.to().isConstant()
        ? Optional.of((int)
            ((loop.to().number().longValue() - loop.from().number().longValue()) / loop.step()))
        : Optional.empty();
  }

  /** Whether an iteration leaves nothing behind but its terms, and what it adds to shadows. */
  private boolean isIndependent(Loop loop) {
    Map<Value, Node> own = loop.body().definitions();
    Predicate<Value> isNew =
        array -> own.containsKey(array) && Storage.allocates(Maps.get(own, array));
    return Lifetimes.keepsItsArrays(loop)
        && Lifetimes.unpaired(loop).isEmpty()
        && !loop.body()
            .anyNode(node -> node.op().written().stream()
                .map(node::operand)
                .anyMatch(isNew.or(shadows::contains).negate()));
  }
}
