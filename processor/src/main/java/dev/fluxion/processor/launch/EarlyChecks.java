package dev.fluxion.processor.launch;

import dev.fluxion.processor.formula.Axes;
import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.formula.Interval;
import dev.fluxion.processor.formula.Polynomial;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks in front of a kernel's loops the indices that every iteration uses, by the ends of their ranges.
 * An index that is out of range there would have been in some iteration. A query under a branch keeps its
 * checks, but those of plain variables are skipped if their whole ranges fit.
 */
final class EarlyChecks {
  private final Lowering lowering;
  private final Indexing indexing;
  private final Builder builder;

  /** When a check is still needed, by its query's result and its axis. */
  private final Map<List<Object>, Value> conditions = new HashMap<>();

  /** The checks that have been emitted, each with the condition that it stands under. */
  private final Set<List<Object>> made = new HashSet<>();

  /** Emits the checks, for a result that is not empty. */
  EarlyChecks(Lowering lowering, Builder builder) {
    this.lowering = lowering;
    this.builder = builder;
    indexing = lowering.indexing();
    Value mayOverrun = Value.FALSE;
    List<Lowering.Check> likelyToHold = new ArrayList<>();
    for (Indexing.Site site :
        Lists.filter(indexing.sites(), each -> each.query().role() == Role.PRIMAL)) {
      if (site.around().stream().allMatch(indexing::isRectangular)) {
        hoist(site);
      } else {
        likelyToHold.addAll(
            Lists.filter(lowering.checksOf(site.query()), check -> isUntested(check.index())));
      }
    }
    for (Lowering.Check check : likelyToHold) {
      Value longer =
          builder.compare(Primitive.GREATER, lowering.countOf(check.index()), check.extent());
      mayOverrun = builder.apply(Primitive.OR, mayOverrun, longer);
    }
    for (Lowering.Check check : likelyToHold) {
      conditions.put(keyOf(check), mayOverrun.suggestName("mayOverrun"));
    }
  }

  /** Whether an index is a variable that the formula does not compare, as it would one that ran too far. */
  private boolean isUntested(Value index) {
    return indexing.isVariable(index)
        && !indexing
            .formula()
            .body()
            .anyNode(node -> node.op() instanceof Primitive op
                && op.isComparison()
                && node.operands().contains(index));
  }

  /** The condition under which a check is still to be made where its query stands. */
  Value remains(Lowering.Check check) {
    return conditions.getOrDefault(keyOf(check), check.asWritten());
  }

  /** Whether nothing is left in the formula that could throw. */
  boolean areAll() {
    return !indexing
        .formula()
        .body()
        .anyNode(node -> node.op() instanceof TensorOp
            ? !lowering.checksOf(node).stream().map(this::remains).allMatch(Value.FALSE::equals)
            : node.hasEffect());
  }

  private static List<Object> keyOf(Lowering.Check check) {
    return List.of(check.query().result(), check.axis());
  }

  private void hoist(Indexing.Site site) {
    Value runs = Value.TRUE;
    for (Loop loop : site.loops()) {
      Value some =
          builder.compare(Primitive.GREATER, lowering.countOf(loop.index()), Value.integer(0));
      runs = builder.apply(Primitive.AND, runs, some);
    }
    Set<Value> counts = Set.copyOf(Lists.map(site.loops(), loop -> indexing.countOf(loop.index())));
    builder.when(
        runs, () -> lowering.checksOf(site.query()).forEach(check -> hoist(check, counts)));
  }

  private void hoist(Lowering.Check check, Set<Value> counts) {
    Polynomial index = indexing.affine(check.index()).orElse(null);
    if (index == null) {
      return;
    }
    conditions.put(keyOf(check), Value.FALSE);
    if (!made.add(List.of(index, check.extent(), counts))) {
      return;
    }
    List<Value> variables = indexing.variablesOf(index);
    if (variables.size() == 1 && index.equals(Polynomial.of(variables.get(0)))) {
      Value last = builder.subtract(lowering.countOf(variables.get(0)), Value.integer(1));
      Axes.check(builder, last, check.extent());
    } else {
      Interval range =
          Interval.of(builder, index, variables, lowering::countOf, lowering::invariant);
      Axes.check(builder, range.low(), check.extent());
      Axes.check(builder, range.high(), check.extent());
    }
  }
}
