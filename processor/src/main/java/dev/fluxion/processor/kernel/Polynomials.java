package dev.fluxion.processor.kernel;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The numbers that a loop computes, each as a sum of {@link Term}s with at most two lanes. */
final class Polynomials {
  private static final int MOST_TERMS = 4;

  /** From this many uses on, it pays to work out a product or a sum only once. */
  private static final int MANY_USES = 3;

  final Temporaries temporaries = new Temporaries();

  /** What the loop divides by, and the terms multiply by the reciprocal of. */
  final Set<Value> divisors = new LinkedHashSet<>();

  private final Builder builder;
  private final Set<Value> varying;
  private final Map<Value, Integer> uses;
  private final Map<Value, List<Term>> sums = new HashMap<>();

  /** Coefficients go to the builder, in front of the loop. */
  Polynomials(Loop loop, Builder builder) {
    this.builder = builder;
    varying = new HashSet<>(
        Lists.concat(loop.body().definitions().keySet(), loop.node().parameters()));
    uses = loop.body().useCounts();
  }

  Optional<List<Term>> of(Value value) {
    return !varying.contains(value) && value.type() == Scalar.DOUBLE
        ? Optional.of(List.of(new Term(value, List.of())))
        : Optional.ofNullable(sums.get(value));
  }

  void define(Value loaded, Lane lane) {
    sums.put(loaded, List.of(Term.of(lane)));
  }

  /** Describes a pure node's result, if it is arithmetic on numbers that are described. */
  void define(Node node) {
    if (node.op() instanceof Primitive op
        && node.operands().stream().allMatch(operand -> of(operand).isPresent())) {
      arithmetic(op, node).ifPresent(terms -> {
        // Only sums of adjoints are taken apart: the user's differences must get to cancel first.
        int mostTerms = node.role() == Role.LINEAR ? MOST_TERMS : 1;
        boolean shared = uses.getOrDefault(node.result(), 0) >= MANY_USES
            && (terms.size() > 1 || degree(terms) > 1);
        sums.put(node.result(), terms.size() > mostTerms || shared ? evaluated(terms) : terms);
      });
    }
  }

  private Optional<List<Term>> arithmetic(Primitive op, Node node) {
    Value a = node.operand(0);
    Value b = node.lastOperand();
    return switch (op) {
      case NEGATE -> Optional.of(negated(termsOf(a)));
      case ADD, SUBTRACT -> {
        List<Term> terms =
            Lists.concat(termsOf(a), op == Primitive.ADD ? termsOf(b) : negated(termsOf(b)));
        yield Optional.of(node.role() == Role.LINEAR ? collected(terms) : terms);
      }
      case MULTIPLY, TIMES -> Optional.of(product(a, b));
      case DIVIDE, OVER ->
        node.role() == Role.LINEAR && !varying.contains(b)
            ? Optional.of(quotient(a, b))
            : Optional.empty();
      default -> Optional.empty();
    };
  }

  private List<Term> product(Value a, Value b) {
    for (Value factor : List.of(a, b)) {
      List<Term> terms = termsOf(factor);
      if (degree(termsOf(a)) + degree(termsOf(b)) > 2 && degree(terms) == 2) {
        sums.put(factor, evaluated(terms));
      }
    }
    return termsOf(a).stream()
        .flatMap(left -> termsOf(b).stream()
            .map(right -> new Term(
                builder.apply(Primitive.TIMES, left.coefficient(), right.coefficient()),
                Lists.concat(left.lanes(), right.lanes()))))
        .toList();
  }

  private List<Term> quotient(Value dividend, Value divisor) {
    divisors.add(divisor);
    return Lists.map(
        termsOf(dividend),
        term -> term.withCoefficient(builder.apply(Primitive.OVER, term.coefficient(), divisor)));
  }

  /** Joins like terms. */
  private List<Term> collected(List<Term> terms) {
    List<Term> distinct = new ArrayList<>();
    for (Term term : terms) {
      distinct.stream()
          .filter(term::isLike)
          .findFirst()
          .ifPresentOrElse(
              like -> distinct.set(
                  distinct.indexOf(like),
                  like.withCoefficient(builder.add(like.coefficient(), term.coefficient()))),
              () -> distinct.add(term));
    }
    return distinct;
  }

  /** The same sum as a single term, which no longer reads any of the loop's own arrays. */
  List<Term> evaluated(List<Term> terms) {
    return List.of(
        degree(terms) > 0
            ? temporaries.of(terms)
            : new Term(
                terms.stream().map(Term::coefficient).reduce(builder::add).orElseThrow(),
                List.of()));
  }

  List<Term> negated(List<Term> terms) {
    return Lists.map(terms, term -> term.withCoefficient(builder.negate(term.coefficient())));
  }

  private List<Term> termsOf(Value described) {
    return of(described).orElseThrow();
  }

  private static int degree(List<Term> terms) {
    return terms.stream().mapToInt(term -> term.lanes().size()).max().orElse(0);
  }
}
