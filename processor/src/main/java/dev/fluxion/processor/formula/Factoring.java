package dev.fluxion.processor.formula;

import dev.fluxion.processor.analysis.Slice;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A term of a sum as a product of two matrices, times what is the same throughout the sum.
 *
 * @param summed the indices of the loops that it stands in
 */
record Factoring(
    boolean negated, List<Value> summed, Matrix left, Matrix right, List<Factor> outside) {
  /** A number that multiplies or divides a term, and the variables that it depends on. */
  record Factor(Slice slice, boolean divides, Set<Value> variables) {}

  /**
   * The product of some factors, for all values of some variables.
   *
   * @param isRead whether a matrix product can take it from an input as it lies
   */
  record Matrix(List<Factor> factors, List<Value> variables, boolean isRead) {}

  /** The terms of each of a loop's totals, if all are products of matrices. */
  static Optional<List<List<Factoring>>> of(Loop loop, Indexing indexing) {
    List<List<Factoring>> totals = new ArrayList<>();
    for (int i = 0; i < loop.carried().size(); i++) {
      List<Term> terms = Term.expand(
              loop.body().yields().get(i), Set.of(loop.carried().get(i)), indexing)
          .orElse(List.of());
      List<Factoring> factored =
          terms.stream().flatMap(term -> of(term, loop, indexing).stream()).toList();
      if (terms.isEmpty()
          || factored.size() < terms.size()
          || indexing.formula().isFlat()) {
        return Optional.empty();
      }
      totals.add(factored);
    }
    return Optional.of(totals);
  }

  private static Optional<Factoring> of(Term term, Loop loop, Indexing indexing) {
    Formula formula = indexing.formula();
    List<Value> summed = Lists.concat(List.of(loop.index()), term.summed());
    List<Node> inScope = new ArrayList<>(formula.body().nodes());
    loop.node().forEachNode(node -> {
      if (node.op() instanceof Control.For && summed.contains(new Loop(node).index())) {
        inScope.addAll(new Loop(node).body().nodes());
      }
    });
    List<Factor> inside = new ArrayList<>();
    List<Factor> outside = new ArrayList<>();
    List<Value> numbers = Lists.concat(term.factors(), term.divisors());
    for (int i = 0; i < numbers.size(); i++) {
      Slice slice = Slice.of(
              numbers.get(i), new Region(inScope, List.of()), node -> true, Integer.MAX_VALUE)
          .orElseThrow();
      Set<Value> variables = slice.inputs();
      formula.inputs().forEach(variables::remove);
      if (!term.guards().isEmpty() || !variables.stream().allMatch(indexing::isVariable)) {
        return Optional.empty();
      }
      Factor factor = new Factor(slice, i >= term.factors().size(), variables);
      (Collections.disjoint(variables, summed) ? outside : inside).add(factor);
    }
    // The rows are those of one of the result's indices. What depends on it is the left matrix.
    for (Value row : formula.indices()) {
      Optional<Matrix> left =
          matrix(Lists.filter(inside, f -> f.variables().contains(row)), indexing);
      Optional<Matrix> right =
          matrix(Lists.filter(inside, f -> !f.variables().contains(row)), indexing);
      if (left.isPresent() && right.isPresent() && isWorthwhile(left.get(), right.get(), summed)) {
        return Optional.of(new Factoring(term.negated(), summed, left.get(), right.get(), outside));
      }
    }
    return Optional.empty();
  }

  /** Computing a matrix first pays only if the product uses each of its elements several times. */
  private static boolean isWorthwhile(Matrix left, Matrix right, List<Value> summed) {
    return Product.isMatrixProduct(
            Set.copyOf(left.variables()), Set.copyOf(right.variables()), summed)
        && (left.isRead() || !left.variables().containsAll(right.variables()))
        && (right.isRead() || !right.variables().containsAll(left.variables()));
  }

  /** Some factors as a matrix, if they read an input that has an element for each of its own. */
  private static Optional<Matrix> matrix(List<Factor> factors, Indexing indexing) {
    Set<Value> variables = new HashSet<>();
    factors.forEach(factor -> variables.addAll(factor.variables()));
    if (factors.size() == 1 && !factors.get(0).divides()) {
      Optional<Node> read = Product.matrixRead(factors.get(0).slice().result(), indexing);
      if (read.isPresent()) {
        return Optional.of(
            new Matrix(factors, List.copyOf(Product.variablesOf(read.get(), indexing)), true));
      }
    }
    // A loop that ran once for the whole sum would run for each of its terms.
    List<Node> nodes =
        factors.stream().flatMap(factor -> factor.slice().nodes().stream()).toList();
    if (new Region(nodes, List.of()).anyNode(Node::isLoop)) {
      return Optional.empty();
    }
    return nodes.stream()
        .filter(node ->
            node.op() instanceof TensorOp op && op.isRead() && !Product.slides(node, indexing))
        .map(read -> Product.variablesOf(read, indexing))
        .filter(variables::equals)
        .findFirst()
        .map(inOrder -> new Matrix(factors, List.copyOf(inOrder), false));
  }
}
