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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Describes what a loop of the backward sweep does as sums of {@link Term}s, if it can. */
final class LoopAlgebra {
  private static final int MOST_TERMS = 4;
  private static final Value ONE = Value.number(Scalar.DOUBLE, 1);

  /** Each says {@code target += term}. */
  final List<Update> updates = new ArrayList<>();

  /** The lanes that are set to zero, after everything has read them. */
  final List<Term.Lane> cleared = new ArrayList<>();

  final List<Term.Lane> read = new ArrayList<>();

  private final Loop loop;
  private final Builder builder;
  private final Map<Value, Node> definitions;
  private final Map<Value, List<Term>> sums = new HashMap<>();
  private final Map<Value, Total> totals = new HashMap<>();

  record Update(Term.Lane target, Term term) {}

  /** A carried value plus some terms. */
  private record Total(Value carried, List<Term> terms) {}

  /** Coefficients go to the builder, in front of the loop. */
  LoopAlgebra(Loop loop, Builder builder) {
    this.loop = loop;
    this.builder = builder;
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
      return Term.Lane.of(node, loop, definitions)
          .filter(lane -> access(op, node, lane))
          .isPresent();
    }
    if (!node.isPure()) {
      return false;
    }
    // Arithmetic that fits no pattern does no harm unless something here needs it.
    if (node.result().type() == Scalar.DOUBLE && !extendTotal(node)) {
      arithmetic(node).ifPresent(terms -> sums.put(node.result(), terms));
    }
    return true;
  }

  private boolean access(Memory op, Node node, Term.Lane lane) {
    if (op == Memory.LOAD) {
      read.add(lane);
      sums.put(node.result(), List.of(new Term(ONE, List.of(lane))));
      return !cleared.contains(lane);
    }
    if (op == Memory.STORE) {
      cleared.add(lane);
      return node.role() == Role.LINEAR && node.lastOperand().is(0);
    }
    Optional<List<Term>> terms =
        termsOf(node.lastOperand()).map(t -> op == Memory.DEDUCT ? negated(t) : t);
    terms.ifPresent(all -> all.forEach(term -> updates.add(new Update(lane, term))));
    return terms.isPresent();
  }

  private boolean extendTotal(Node node) {
    if (node.role() != Role.LINEAR || !(node.is(Primitive.ADD) || node.is(Primitive.SUBTRACT))) {
      return false;
    }
    int position = totals.containsKey(node.operand(0)) || node.is(Primitive.SUBTRACT) ? 0 : 1;
    Total total = totals.get(node.operand(position));
    Optional<List<Term>> added = termsOf(node.operand(1 - position));
    if (total == null || added.isEmpty()) {
      return false;
    }
    List<Term> terms = node.is(Primitive.ADD) ? added.get() : negated(added.get());
    totals.put(node.result(), new Total(total.carried(), Lists.concat(total.terms(), terms)));
    return true;
  }

  private Optional<List<Term>> arithmetic(Node node) {
    List<Term> left =
        node.operands().isEmpty() ? null : termsOf(node.operand(0)).orElse(null);
    List<Term> right = left == null ? null : termsOf(node.lastOperand()).orElse(null);
    if (left == null || right == null) {
      return Optional.empty();
    }
    List<Term> terms;
    if (node.is(Primitive.NEGATE)) {
      terms = negated(left);
    } else if (node.is(Primitive.MULTIPLY) || node.is(Primitive.TIMES)) {
      terms = left.stream().flatMap(a -> right.stream().map(b -> product(a, b))).toList();
    } else if (node.role() == Role.LINEAR
        && (node.is(Primitive.ADD) || node.is(Primitive.SUBTRACT))) {
      // Only sums of adjoints are taken apart. A difference of the user's may cancel, and must
      // first.
      terms = Lists.concat(left, node.is(Primitive.ADD) ? right : negated(right));
    } else {
      return Optional.empty();
    }
    boolean fits = terms.size() <= MOST_TERMS
        && terms.stream().allMatch(term -> term.lanes().size() <= 2);
    return fits ? Optional.of(terms) : Optional.empty();
  }

  private Optional<List<Term>> termsOf(Value value) {
    return isInvariant(value) && value.type() == Scalar.DOUBLE
        ? Optional.of(List.of(new Term(value, List.of())))
        : Optional.ofNullable(sums.get(value));
  }

  private Term product(Term a, Term b) {
    return new Term(
        builder.apply(Primitive.TIMES, a.coefficient(), b.coefficient()),
        Lists.concat(a.lanes(), b.lanes()));
  }

  private List<Term> negated(List<Term> terms) {
    return Lists.map(terms, term -> new Term(builder.negate(term.coefficient()), term.lanes()));
  }

  private boolean isInvariant(Value value) {
    return !definitions.containsKey(value) && !loop.node().parameters().contains(value);
  }
}
