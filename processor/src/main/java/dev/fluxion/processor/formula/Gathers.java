package dev.fluxion.processor.formula;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Chooses the inputs whose adjoints are gathers: formulas over an input's own indices. */
final class Gathers {
  /** Each distinct read takes a linearisation, and repeats what it shares with the others. */
  private static final int MOST_READS = 32;

  /** Beyond this many times the formula's cost, and a little more, one scatter is cheaper. */
  private static final int MOST_GROWTH = 3;

  private static final int SMALL_COST = 24;
  private static final int SLOW_FUNCTION_COST = 16;

  private final Indexing indexing;
  private final Formula formula;

  private Gathers(Formula formula) {
    this.formula = formula;
    indexing = new Indexing(formula);
  }

  /** Takes a {@link Retrace}. Each gather takes the formula's inputs and then the seed. */
  static Map<Integer, Formula> of(Formula formula, List<Integer> active) {
    return new Gathers(formula).choose(active);
  }

  private Map<Integer, Formula> choose(List<Integer> active) {
    Map<Integer, List<Share>> shares = new TreeMap<>();
    active.forEach(
        input -> sharesOf(formula.inputs().get(input)).ifPresent(all -> shares.put(input, all)));
    // One scatter runs the formula's other loops once for all inputs, and each gather would again.
    long passes = shares.values().stream()
        .flatMap(List::stream)
        .filter(Share::hasOwnLoops)
        .count();
    if (passes > 1 || shares.size() < active.size()) {
      shares.values().removeIf(all -> all.stream().anyMatch(Share::hasOwnLoops));
    }
    int cost = shares.values().stream()
        .flatMap(List::stream)
        .mapToInt(share -> costOf(share.tangent()))
        .sum();
    Map<Integer, Formula> gathers = new TreeMap<>();
    if (cost <= MOST_GROWTH * costOf(formula.body()) + SMALL_COST) {
      shares.forEach((input, all) -> {
        if (!all.isEmpty()) {
          gathers.put(input, gather(formula.inputs().get(input), all));
        }
      });
    }
    return gathers;
  }

  private static int costOf(Region region) {
    return region.allNodes().stream()
        .mapToInt(node -> node.isSlowFunction() ? SLOW_FUNCTION_COST : 1)
        .sum();
  }

  /** What each distinct read of an input adds to its adjoint, if all can be solved for. */
  private Optional<List<Share>> sharesOf(Value input) {
    Map<List<Object>, List<Indexing.Site>> alike = new LinkedHashMap<>();
    Set<List<Object>> ranks = new HashSet<>();
    for (Indexing.Site site : indexing.sites()) {
      if (site.isRead() && site.tensor().equals(input)) {
        List<Polynomial> indices = indexing.affineIndices(site.query()).orElse(List.of());
        // The adjoints of numbers that all elements share are best summed together, in one pass.
        if (indices.stream().allMatch(index -> indexing.variablesOf(index).isEmpty())
            || !site.loops().stream().allMatch(loop -> indexing.isRectangular(loop.node()))) {
          return Optional.empty();
        }
        ranks.add(List.of(site.query().op(), indices.size()));
        Maps.add(alike, List.of(indices, site.loops()), site);
      }
    }
    if (ranks.size() > 1 || alike.size() > MOST_READS) {
      return Optional.empty();
    }
    List<Share> shares = new ArrayList<>();
    for (List<Indexing.Site> sites : alike.values()) {
      Share share = new Share(formula, sites);
      if (!share.isZero()) {
        if (!share.isIndependent()) {
          return Optional.empty();
        }
        shares.add(share);
      }
    }
    return Optional.of(shares);
  }

  private static Value totalOf(Builder builder, Value seed) {
    Value position = Value.named(Scalar.INT, "position");
    Value total = Value.named(Scalar.DOUBLE, "weight");
    Value count = builder.value(TensorOp.COUNT, Scalar.INT, seed);
    Region step = builder.region(() -> List.of(
        builder.add(total, builder.value(TensorOp.READ_FLAT, Scalar.DOUBLE, seed, position))));
    List<Value> range = List.of(Value.integer(0), count, Value.zero(Scalar.DOUBLE));
    return builder
        .loop(Control.For.by(1), range, List.of(position, total), step)
        .result();
  }

  private Formula gather(Value input, List<Share> shares) {
    Indexing.Site first = shares.get(0).site();
    List<Value> place = Lists.map(
        first.indices(),
        index -> Value.named(Scalar.INT, index.name().isEmpty() ? "place" : index.name()));
    Value seed = Value.named(TensorOp.TENSOR, "seed");
    Builder builder = new Builder(formula.origin(), Role.DERIVED);
    Region body = builder.region(() -> {
      Optional<Value> total =
          indexing.ignoresIndices() ? Optional.of(totalOf(builder, seed)) : Optional.empty();
      return List.of(shares.stream()
          .map(share -> new Solver(builder, indexing, seed, total, share, place).sum())
          .reduce(builder::add)
          .orElseThrow());
    });
    return NormalForm.simplified(new Formula(
        formula.name() + "AdjointOf" + Names.capitalised(input.name()),
        formula.origin(),
        place,
        first.query().is(TensorOp.READ_FLAT),
        Lists.concat(formula.inputs(), List.of(seed)),
        body));
  }
}
