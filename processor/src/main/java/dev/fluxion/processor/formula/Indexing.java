package dev.fluxion.processor.formula;

import dev.fluxion.processor.analysis.Slice;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Where a formula reads its tensors, and how its integers depend on its indices and loops. */
public final class Indexing {
  /** Beyond this, an integer is not taken for a polynomial, whose terms could multiply without bound. */
  private static final int MOST_TERMS = 32;

  private final Formula formula;
  private final Map<Value, Node> definitions;
  private final Set<Value> invariant = new HashSet<>();
  private final List<Node> invariants = new ArrayList<>();
  private final Map<Value, Value> counts = new HashMap<>();
  private final Map<Value, Polynomial> forms = new HashMap<>();
  private final List<Site> sites = new ArrayList<>();

  /**
   * A query of a tensor.
   *
   * @param around the branches and loops that it stands in, outermost first
   */
  public record Site(Node query, List<Node> around) {
    public Value tensor() {
      return query.operand(0);
    }

    public List<Value> indices() {
      return Lists.from(query.operands(), 1);
    }

    public boolean isRead() {
      return ((TensorOp) query.op()).isRead();
    }

    public List<Loop> loops() {
      return Lists.map(Lists.filter(around, Node::isLoop), Loop::new);
    }
  }

  /** Takes a formula in {@link NormalForm}. */
  public Indexing(Formula formula) {
    this.formula = formula;
    definitions = formula.body().definitions();
    invariant.addAll(formula.inputs());
    visit(formula.body(), List.of());
  }

  private void visit(Region region, List<Node> around) {
    for (Node node : region.nodes()) {
      boolean asksShape = node.op() instanceof TensorOp op && !op.isRead();
      if ((node.isPure() || asksShape) && node.operands().stream().allMatch(this::isInvariant)) {
        invariant.addAll(node.results());
        invariants.add(node);
      }
      if (node.op() instanceof TensorOp) {
        sites.add(new Site(node, around));
      } else if (node.op() instanceof Primitive op
          && (node.result().type() == Scalar.INT || node.result().type() == Scalar.LONG)) {
        expand(op, node)
            .filter(form -> form.terms().size() <= MOST_TERMS)
            .ifPresent(form -> forms.put(node.result(), form));
      } else if (node.is(Control.For.by(1))
          && node.operand(0).is(0)
          && isInvariant(node.operand(1))) {
        counts.put(new Loop(node).index(), node.operand(1));
      }
      node.regions().forEach(inner -> visit(inner, Lists.concat(around, List.of(node))));
    }
  }

  private Optional<Polynomial> expand(Primitive op, Node node) {
    return switch (op) {
      case ADD -> Optional.of(formOf(node.operand(0)).plus(formOf(node.operand(1))));
      case SUBTRACT -> Optional.of(formOf(node.operand(0)).minus(formOf(node.operand(1))));
      case NEGATE -> Optional.of(Polynomial.ZERO.minus(formOf(node.operand(0))));
      case MULTIPLY ->
        Optional.of(formOf(node.operand(0)).times(formOf(node.operand(1))))
            .filter(product -> product.degree(atom -> true) <= MOST_TERMS);
      case CONVERT ->
        Optional.of(node.operand(0)).filter(from -> from.type() == Scalar.INT).map(this::formOf);
      default -> Optional.empty();
    };
  }

  public Formula formula() {
    return formula;
  }

  /** Whether all elements are the same, as in a result that has only one. */
  public boolean ignoresIndices() {
    return Collections.disjoint(formula.body().useCounts().keySet(), formula.indices());
  }

  public List<Site> sites() {
    return sites;
  }

  public Optional<Node> definitionOf(Value value) {
    return Optional.ofNullable(definitions.get(value));
  }

  /** Whether a value follows from the inputs alone, and computing it early can do no harm. */
  public boolean isInvariant(Value value) {
    return value.isConstant() || invariant.contains(value);
  }

  /** The nodes that give such values, in order. */
  public List<Node> invariants() {
    return invariants;
  }

  /** Whether a node is a loop from zero by one to an invariant count. */
  public boolean isRectangular(Node node) {
    return node.op() instanceof Control.For && counts.containsKey(new Loop(node).index());
  }

  /** The count of the rectangular loop that has an index. */
  public Value countOf(Value index) {
    return Maps.get(counts, index);
  }

  /** Whether a value is one of the formula's indices or that of a rectangular loop. */
  public boolean isVariable(Value value) {
    return formula.indices().contains(value) || counts.containsKey(value);
  }

  public Polynomial formOf(Value integer) {
    return forms.getOrDefault(integer, Polynomial.of(integer));
  }

  /** An integer as a sum of invariant multiples of variables and an invariant, if it is one. */
  public Optional<Polynomial> affine(Value integer) {
    return Optional.of(formOf(integer))
        .filter(form -> form.degree(this::isVariable) <= 1
            && form.atoms().stream().allMatch(atom -> isVariable(atom) || isInvariant(atom)));
  }

  /** The indices of a read, if all are affine. */
  public Optional<List<Polynomial>> affineIndices(Node read) {
    List<Optional<Polynomial>> indices = Lists.map(Lists.from(read.operands(), 1), this::affine);
    return indices.stream().allMatch(Optional::isPresent)
        ? Optional.of(Lists.map(indices, Optional::orElseThrow))
        : Optional.empty();
  }

  public List<Value> variablesOf(Polynomial form) {
    return Lists.filter(form.atoms(), this::isVariable);
  }

  /** Computes an invariant again, where nothing else of the formula need have run. */
  public Value repeat(Builder builder, Value invariantValue) {
    Slice slice = Slice.of(invariantValue, new Region(invariants, List.of()), node -> true, -1)
        .orElseThrow();
    return slice.repeat(builder, UnaryOperator.identity());
  }
}
