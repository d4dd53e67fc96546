package dev.fluxion.processor.kernel;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Describes what a loop of the backward sweep does as sums of {@link Term}s, if it can. */
final class LoopAlgebra {
  final Polynomials numbers;

  /** The updates of lanes that the loop does nothing else with. */
  final List<Update> updates = new ArrayList<>();

  /** The lanes that are set to zero, after everything has read them. */
  final Set<Lane> cleared = new LinkedHashSet<>();

  /** The updates of lanes that have been read or cleared. Their terms read only temporaries. */
  final List<Update> lateUpdates = new ArrayList<>();

  final Set<Lane> read = new LinkedHashSet<>();
  final Set<Lane> updated = new LinkedHashSet<>();

  private final Loop loop;
  private final Map<Value, Node> definitions;
  private final Map<Value, Total> totals = new HashMap<>();

  /** Says {@code target += term}. */
  record Update(Lane target, Term term) {}

  /** A carried value plus some terms. */
  private record Total(Value carried, List<Term> terms) {}

  /** Coefficients go to the builder, in front of the loop. */
  LoopAlgebra(Loop loop, Builder builder) {
    this.loop = loop;
    numbers = new Polynomials(loop, builder);
    definitions = loop.body().definitions();
    loop.carried().forEach(carried -> totals.put(carried, new Total(carried, List.of())));
  }

  /** Whether the whole loop has such a description. */
  boolean describe() {
    return loop.body().nodes().stream().allMatch(this::describe)
        && IntStream.range(0, loop.carried().size())
            .allMatch(i -> termsAddedTo(i).isPresent());
  }

  /** What each iteration adds to the value that is carried at a position. */
  Optional<List<Term>> termsAddedTo(int position) {
    Value carried = loop.carried().get(position);
    return Optional.ofNullable(totals.get(loop.body().yields().get(position)))
        .filter(total -> total.carried().equals(carried) && carried.type() == Scalar.DOUBLE)
        .map(Total::terms);
  }

  private boolean describe(Node node) {
    if (node.op() instanceof Memory op && op.isElementAccess() && node.role() != Role.PRIMAL) {
      return Lane.of(node, loop, definitions)
          .filter(lane -> access(op, node, lane))
          .isPresent();
    }
    if (!node.isPure()) {
      return false;
    }
    // Arithmetic that fits no pattern does no harm unless something here needs it.
    if (node.result().type() == Scalar.DOUBLE && !extendTotal(node)) {
      numbers.define(node);
    }
    return true;
  }

  /** An iteration may read an element, then clear it, then add to it, but in no other order. */
  private boolean access(Memory op, Node node, Lane lane) {
    if (op == Memory.LOAD) {
      read.add(lane);
      numbers.define(node.result(), lane);
      return !cleared.contains(lane) && !updated.contains(lane);
    }
    if (op == Memory.STORE) {
      cleared.add(lane);
      return node.role() == Role.LINEAR && node.lastOperand().is(0) && !updated.contains(lane);
    }
    Optional<List<Term>> terms = numbers.of(node.lastOperand());
    terms.ifPresent(all -> update(lane, op == Memory.DEDUCT ? numbers.negated(all) : all));
    return terms.isPresent();
  }

  private void update(Lane target, List<Term> terms) {
    updated.add(target);
    if (read.contains(target) || cleared.contains(target)) {
      numbers.evaluated(terms).forEach(term -> lateUpdates.add(new Update(target, term)));
    } else {
      terms.forEach(term -> updates.add(new Update(target, term)));
    }
  }

  private boolean extendTotal(Node node) {
    if (node.role() != Role.LINEAR || !(node.is(Primitive.ADD) || node.is(Primitive.SUBTRACT))) {
      return false;
    }
    int position = totals.containsKey(node.operand(0)) || node.is(Primitive.SUBTRACT) ? 0 : 1;
    Total total = totals.get(node.operand(position));
    Optional<List<Term>> added = numbers.of(node.operand(1 - position));
    if (total == null || added.isEmpty()) {
      return false;
    }
    List<Term> terms = node.is(Primitive.ADD) ? added.get() : numbers.negated(added.get());
    totals.put(node.result(), new Total(total.carried(), Lists.concat(total.terms(), terms)));
    return true;
  }
}
