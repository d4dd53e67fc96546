package dev.fluxion.processor.launch;

import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.formula.Axes;
import dev.fluxion.processor.formula.Guard;
import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.formula.Polynomial;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Computes a row of a result with the loop along it innermost. The tests of padding and the ranges of
 * windows then bound that loop, instead of being worked out for each element.
 */
final class RowSweep {
  private static final Value ZERO = Value.integer(0);
  private static final Value UNBOUNDED = Value.number(Scalar.LONG, Long.MAX_VALUE / 2);

  private final Builder builder;
  private final Indexing indexing;
  private final Cloner copy;
  private final Value result;
  private final Value start;
  private final Value column;
  private final boolean sums;
  private final Set<Value> varying = new HashSet<>();

  /** The running totals of loops, whose terms go straight to the result. */
  private final Set<Value> totals = new HashSet<>();

  /**
   * The columns that get as far as some place in the formula, of which there is at least one.
   *
   * @param deferred the nodes on the way that differ between them
   */
  private record Span(Value from, Value to, List<Node> deferred) {}

  /** Takes what lowers the formula's nodes in this row, and the row's position in the result. */
  RowSweep(Builder builder, Indexing indexing, Cloner copy, Value result, Value start) {
    this.builder = builder;
    this.indexing = indexing;
    this.copy = copy;
    this.result = result;
    this.start = start;
    List<Value> indices = indexing.formula().indices();
    column = indices.get(indices.size() - 1);
    varying.add(column);
    sums = indexing.formula().body().anyNode(Node::isLoop);
  }

  /** Whether a formula gathers from windows, or else is zero outside bounds that are no {@link Box}. */
  static boolean suits(Indexing indexing) {
    Region body = indexing.formula().body();
    if (indexing.formula().indices().size() < 2
        || body.anyNode(node -> node.isSlowFunction() || ElementLoops.hasState(node))) {
      return false;
    } else if (body.anyNode(Node::isLoop)) {
      return body.anyNode(node -> node.is(Axes.FIRST.op()));
    }
    return indexing.definitionOf(body.yields().get(0)).stream()
        .flatMap(node -> Guard.of(node, value -> value.is(0), indexing).stream())
        .flatMap(guard -> guard.slacks().stream())
        .anyMatch(slack -> indexing.variablesOf(slack).size() > 1);
  }

  void emit(Region body, Value columns) {
    Value zero = Value.zero(result.type().element());
    builder.forEach(
        Control.For.by(1),
        column.name(),
        ZERO,
        columns,
        at -> builder.effect(Memory.STORE, result, builder.add(start, at), zero));
    sweep(body, new Span(ZERO, columns, List.of()));
  }

  private void sweep(Region region, Span outer) {
    List<Node> common = new ArrayList<>();
    List<Node> own = new ArrayList<>();
    for (Node node : region.nodes()) {
      boolean varies = !Collections.disjoint(node.inputs(), varying);
      (varies ? own : common).add(node);
      varying.addAll(varies ? node.results() : List.of());
    }
    copy.splice(new Region(common, List.of()));

    List<Value> terms = new ArrayList<>(region.yields());
    List<Consumer<Span>> parts = new ArrayList<>();
    Map<Value, Integer> uses = region.useCounts();

    for (Node node : Lists.reversed(own)) {
      if (node.results().size() == 1
          && terms.contains(node.result())
          && Maps.get(uses, node.result()) == 1
          && takeApart(node, terms, parts)) {
        terms.remove(node.result());
        own.remove(node);
      }
    }
    Span span = new Span(outer.from(), outer.to(), Lists.concat(outer.deferred(), own));
    terms.removeIf(this::isNothing);
    if (!terms.isEmpty() || new Region(own, List.of()).anyNode(Node::hasEffect)) {
      along(span, terms);
    }
    Lists.reversed(parts).forEach(part -> part.accept(span));
  }

  private boolean isNothing(Value value) {
    return value.is(0) || totals.contains(value);
  }

  /** Turns a term into other terms and into parts that have loops of their own, if it can. */
  private boolean takeApart(Node node, List<Value> terms, List<Consumer<Span>> parts) {
    if (sums && node.is(Primitive.ADD)) {
      terms.addAll(node.operands());
      return true;
    } else if (node.is(Control.For.by(1))
        && Reduction.of(new Loop(node), 0).equals(Optional.of(Reduction.SUM))) {
      Optional<Consumer<Span>> loop = outside(new Loop(node));
      loop.ifPresent(part -> {
        terms.addAll(new Loop(node).initial());
        parts.add(part);
      });
      return loop.isPresent();
    }
    Optional<Guard> guard = Guard.of(node, this::isNothing, indexing)
        .filter(found -> found.slacks().stream().allMatch(this::isAffine));
    guard.ifPresent(found -> parts.add(span -> within(span, found.slacks(), found.arm())));
    return guard.isPresent();
  }

  /** A window's loop takes all its steps, each for the columns whose range it is in. */
  private Optional<Consumer<Span>> outside(Loop loop) {
    if (!varying.contains(loop.from()) && !varying.contains(loop.to())) {
      return Optional.of(span -> repeat(loop, loop.from(), loop.to(), List.of(), span));
    }
    Node first = indexing.definitionOf(loop.from()).orElse(null);
    Node end = indexing.definitionOf(loop.to()).orElse(null);
    if (first == null || end == null || !first.is(Axes.FIRST.op()) || !end.is(Axes.END.op())) {
      return Optional.empty();
    }
    Polynomial reached = indexing.formOf(first.operand(0)).times(Polynomial.of(loop.index()));
    List<Polynomial> slacks = List.of(
        reached.minus(indexing.formOf(first.operand(1))),
        indexing.formOf(first.operand(2)).minus(reached));
    return slacks.stream().allMatch(this::isAffine)
        ? Optional.of(span -> repeat(loop, ZERO, end.lastOperand(), slacks, span))
        : Optional.empty();
  }

  private boolean isAffine(Polynomial slack) {
    return slack.degree(column::equals) <= 1
        && slack.atoms().stream().allMatch(atom -> atom.equals(column) || !varying.contains(atom));
  }

  private void repeat(Loop loop, Value from, Value to, List<Polynomial> slacks, Span span) {
    totals.addAll(loop.carried());
    copy.replace(loop.carried().get(0), Value.zero(Scalar.DOUBLE));
    builder.forEach(
        Control.For.by(1), loop.index().name(), copy.resolve(from), copy.resolve(to), step -> {
          copy.replace(loop.index(), step);
          within(span, slacks, loop.body());
        });
  }

  /** Sweeps a region over the columns for which no slack is negative. */
  private void within(Span span, List<Polynomial> slacks, Region region) {
    Value from = span.from();
    Value to = span.to();
    Value runs = Value.TRUE;
    for (Polynomial slack : slacks) {
      Polynomial factor = slack.factorOf(column);
      Value stride = factor.emit(builder, Scalar.LONG, copy::resolve);
      Value least = Polynomial.ZERO
          .minus(slack.without(List.of(column)))
          .emit(builder, Scalar.LONG, copy::resolve);
      if (factor.equals(Polynomial.ZERO)) {
        Value holds = builder.compare(Primitive.LESS_EQUAL, least, Value.zero(Scalar.LONG));
        runs = builder.apply(Primitive.AND, runs, holds);
        continue;
      }
      if (factor.constant().filter(known -> known < 0).isEmpty()) {
        from = builder.apply(
            MathFunction.MAX.op(), from, Axes.FIRST.call(builder, stride, least, UNBOUNDED));
      }
      if (factor.constant().filter(known -> known > 0).isEmpty()) {
        to = Axes.END.call(builder, stride, least, UNBOUNDED, to);
      }
    }
    Span narrowed = new Span(from.suggestName("from"), to.suggestName("to"), span.deferred());
    builder.when(
        builder.apply(Primitive.AND, runs, builder.compare(Primitive.LESS, from, to)),
        () -> sweep(region, narrowed));
  }

  private void along(Span span, List<Value> terms) {
    builder.forEach(Control.For.by(1), column.name(), span.from(), span.to(), at -> {
      copy.replace(column, at);
      copy.splice(new Region(span.deferred(), terms)).stream()
          .reduce(builder::add)
          .ifPresent(sum -> builder.effect(
              sums ? Memory.ACCUMULATE : Memory.STORE,
              result,
              builder.add(start, at),
              builder.convert(sum, result.type().element())));
    });
  }
}
