package dev.fluxion.processor.formula;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Sums a {@link Share} over the iterations in which its read falls on one place. Each axis gives an
 * equation. One with a single unknown of factor one gives that outright. Otherwise the unknown with the
 * longest stride gets a loop over just the values that leave the others a chance.
 */
final class Solver {
  private static final Value ZERO = Value.integer(0);

  private final Builder builder;
  private final Indexing indexing;
  private final Formula formula;
  private final Value seed;
  private final Optional<Value> seedTotal;
  private final Share share;
  private final List<Value> place;

  /** Those that are still to hold: each is to be zero. */
  private final List<Polynomial> equations = new ArrayList<>();

  private final Map<Value, Value> known = new HashMap<>();

  /** The unknowns that the range of a loop keeps within their own. */
  private final Set<Value> inRange = new HashSet<>();

  /** Takes the sum of the seed if the formula ignores its indices, and then does not loop over those. */
  Solver(
      Builder builder,
      Indexing indexing,
      Value seed,
      Optional<Value> seedTotal,
      Share share,
      List<Value> place) {
    this.seedTotal = seedTotal;
    this.builder = builder;
    this.indexing = indexing;
    this.seed = seed;
    this.share = share;
    this.place = place;
    formula = indexing.formula();
    Lists.forEachPair(
        share.site().indices(),
        place,
        (index, at) -> equations.add(indexing.formOf(index).minus(Polynomial.of(at))));
  }

  Value sum() {
    List<Value> conditions = new ArrayList<>();
    if (seedTotal.isPresent()) {
      // A formula without elements has not run, so its reads may be out of range.
      Value count = builder.value(TensorOp.COUNT, Scalar.INT, seed);
      conditions.add(builder.compare(Primitive.GREATER, count, ZERO));
    }
    return solve(Value.zero(Scalar.DOUBLE), conditions);
  }

  private Value solve(Value total, List<Value> conditions) {
    for (Optional<Polynomial> next = outright(); next.isPresent(); next = outright()) {
      equations.remove(next.get());
      conditions.addAll(settle(next.get()));
    }
    return conditions.stream()
        .reduce((a, b) -> builder.apply(Primitive.AND, a, b))
        .map(all -> builder.choose(all, () -> search(total), () -> total))
        .orElseGet(() -> search(total));
  }

  private Optional<Polynomial> outright() {
    return equations.stream()
        .filter(
            equation -> unknownsOf(equation).isEmpty() || isOneUnit(equation, unknownsOf(equation)))
        .findFirst();
  }

  private static boolean isOneUnit(Polynomial equation, List<Value> unknowns) {
    return unknowns.size() == 1
        && equation
            .factorOf(unknowns.get(0))
            .constant()
            .filter(c -> Math.abs(c) == 1)
            .isPresent();
  }

  /** Gives the conditions under which the solution counts. */
  private List<Value> settle(Polynomial equation) {
    List<Value> unknowns = unknownsOf(equation);
    if (unknowns.isEmpty()) {
      return List.of(builder.compare(Primitive.EQUAL, emit(equation, Scalar.INT), ZERO));
    }
    Value variable = unknowns.get(0);
    Polynomial solution =
        Polynomial.ZERO.minus(equation.without(unknowns)).times(equation.factorOf(variable));
    Value value = emit(solution, Scalar.INT).suggestName(variable.name());
    known.put(variable, value);
    if (inRange.contains(variable)) {
      return List.of();
    }
    Value below = builder.compare(Primitive.LESS, value, countOf(variable));
    return place.contains(value)
        ? List.of(below)
        : List.of(builder.compare(Primitive.GREATER_EQUAL, value, ZERO), below);
  }

  private Value search(Value total) {
    Polynomial equation = equations.stream()
        .min(Comparator.comparingInt(each -> unknownsOf(each).size()))
        .orElse(null);
    if (equation == null) {
      return overFree(total);
    }
    List<Value> others = new ArrayList<>(unknownsOf(equation));
    // Of equal strides, the last index follows from the place, so that both walk along memory.
    Value last = formula.indices().get(formula.indices().size() - 1);
    Value variable = Collections.max(
        others,
        Comparator.comparing(equation::factorOf, Solver::compareStrides)
            .thenComparing(unknown -> !unknown.equals(last)));
    others.remove(variable);
    if (others.isEmpty()) {
      equations.remove(equation);
    } else if (isOneUnit(equation, others)) {
      inRange.addAll(others);
    }
    Polynomial rest = Polynomial.ZERO.minus(equation.without(List.of(variable)));
    Interval reach = Interval.of(builder, rest, others, this::countOf, this::valueOf);
    Value stride = emit(equation.factorOf(variable), Scalar.LONG);
    return loop(
        variable,
        Axes.FIRST.call(builder, stride, reach.low(), reach.high()),
        Axes.END.call(builder, stride, reach.low(), reach.high(), countOf(variable)),
        total,
        soFar -> solve(soFar, new ArrayList<>()));
  }

  /** A guess, which only bears on speed: a product of more extents is the longer. */
  private static int compareStrides(Polynomial a, Polynomial b) {
    return Comparator.<Polynomial>comparingInt(stride -> stride.degree(atom -> true))
        .thenComparingLong(
            stride -> stride.terms().values().stream().mapToLong(Math::abs).sum())
        .compare(a, b);
  }

  /** Sums over the variables that the read does not depend on. */
  private Value overFree(Value total) {
    List<Value> indices = seedTotal.isPresent() ? List.of() : formula.indices();
    for (Value variable : Lists.concat(indices, Lists.map(share.site().loops(), Loop::index))) {
      if (!known.containsKey(variable)) {
        return loop(variable, ZERO, countOf(variable), total, this::overFree);
      }
    }
    Value weight = seedTotal.orElseGet(() -> builder.value(
        formula.isFlat() ? TensorOp.READ_FLAT : TensorOp.READ,
        Scalar.DOUBLE,
        Lists.concat(List.of(seed), Lists.map(formula.indices(), this::valueOf))));
    return builder.add(total, share.emit(builder, known, place, weight.suggestHint("weight")));
  }

  private Value loop(
      Value variable, Value from, Value to, Value initial, UnaryOperator<Value> step) {
    Value index = variable.fresh();
    Value total = Value.named(Scalar.DOUBLE, "sum");
    known.put(variable, index);
    Region body = builder.region(() -> List.of(step.apply(total)));
    return builder
        .loop(Control.For.by(1), List.of(from, to, initial), List.of(index, total), body)
        .result();
  }

  private List<Value> unknownsOf(Polynomial equation) {
    return Lists.filter(indexing.variablesOf(equation), variable -> !known.containsKey(variable));
  }

  private Value countOf(Value variable) {
    int axis = formula.indices().indexOf(variable);
    if (axis < 0) {
      return valueOf(indexing.countOf(variable));
    }
    return formula.isFlat()
        ? builder.value(TensorOp.COUNT, Scalar.INT, seed)
        : builder.value(TensorOp.SIZE, Scalar.INT, seed, Value.integer(axis));
  }

  private Value emit(Polynomial form, Scalar type) {
    return form.emit(builder, type, this::valueOf);
  }

  private Value valueOf(Value atom) {
    return indexing.isVariable(atom) ? Maps.get(known, atom) : indexing.repeat(builder, atom);
  }
}
