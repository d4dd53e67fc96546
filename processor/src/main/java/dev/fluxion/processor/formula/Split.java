package dev.fluxion.processor.formula;

import dev.fluxion.processor.analysis.Slice;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Cuts a formula into several launches where that makes its sums into matrix products or gathers. A piece
 * is no larger than the result or than an input.
 */
public final class Split {
  private final Builder host;
  private final Builder builder;
  private final Formula formula;
  private final Indexing indexing;
  private final Value outline;

  /** The host's value for each input, to which the pieces are added. */
  private final Map<Value, Value> operands = new LinkedHashMap<>();

  private Split(Builder host, Formula formula, Value outline, Collection<Value> arguments) {
    this.host = host;
    this.formula = formula;
    this.outline = outline;
    indexing = new Indexing(formula);
    builder = new Builder(formula.origin(), Role.DERIVED);
    Lists.forEachPair(formula.inputs(), List.copyOf(arguments), operands::put);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (node.op() instanceof Launch.Compute compute && isCandidate(compute.formula())) {
          Split split = new Split(
              builder,
              NormalForm.of(compute.formula()),
              node.operand(0),
              Lists.from(node.operands(), 1));
          builder
              .as(node.role(), split::cut)
              .ifPresentOrElse(
                  result -> supersede(node.result(), result), () -> builder.append(node));
        } else {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure));
  }

  private static boolean isCandidate(Formula formula) {
    return formula.body().anyNode(Node::isLoop)
        && !formula.body().anyNode(node -> node.op().writes());
  }

  /** Emits the launches, unless the formula is best left whole. */
  private Optional<Value> cut() {
    if (!Product.allOf(indexing).isEmpty()) {
      return Optional.empty();
    }
    for (Node node : Lists.filter(formula.body().nodes(), indexing::isRectangular)) {
      Loop loop = new Loop(node);
      if (node.results().stream().anyMatch(result -> result.type() != Scalar.DOUBLE)
          || OuterReduction.of(loop).filter(OuterReduction::isSum).isEmpty()) {
        continue;
      }
      Optional<List<List<Factoring>>> products = Factoring.of(loop, indexing);
      if (products.isPresent()) {
        return Optional.of(without(loop, i -> sumOf(products.get().get(i))));
      } else if (hidesGathers(loop)) {
        return Optional.of(without(loop, i -> wholeSum(loop)));
      }
    }
    return Optional.empty();
  }

  /** Launches what is left of the formula, given how to get the sum of each total's terms. */
  private Value without(Loop loop, IntFunction<Value> sums) {
    Region body = builder.region(() -> {
      for (Node node : formula.body().nodes()) {
        if (!node.equals(loop.node())) {
          builder.append(node);
          continue;
        }
        for (int i = 0; i < node.results().size(); i++) {
          builder.node(
              Primitive.ADD,
              List.of(loop.initial().get(i), sums.apply(i)),
              List.of(node.results().get(i)));
        }
      }
      return formula.body().yields();
    });
    Formula rest = NormalForm.simplified(formula.with(List.copyOf(operands.keySet()), body));
    List<Node> nodes = rest.body().nodes();
    if (nodes.size() == 1 && nodes.get(0).results().equals(rest.body().yields())) {
      Value read = nodes.get(0).operand(0);
      if (read.type().equals(TensorOp.TENSOR) && !formula.inputs().contains(read)) {
        return Maps.get(operands, read);
      }
    }
    return new Split(host, rest, outline, operands.values())
        .cut()
        .orElseGet(() -> launch(rest, outline));
  }

  /**
   * Whether the formula goes on to use a sum in a way that ties its terms together. Only sums of
   * products are cut out, since a piece may hold floats, whose range an exponential soon leaves.
   */
  private boolean hidesGathers(Loop loop) {
    List<Indexing.Site> reads = Lists.filter(
        indexing.sites(), site -> site.isRead() && site.around().contains(loop.node()));
    List<Node> needed = sliceOf(loop.node().result()).nodes();
    return loop.carried().size() == 1
        && reads.size() > 1
        && reads.stream().allMatch(site -> indexing.affineIndices(site.query()).isPresent())
        && Lists.filter(needed, Node::isLoop).size() == 1
        && !new Region(needed, List.of()).anyNode(Node::isSlowFunction)
        && Term.expand(formula.body().yields().get(0), Set.of(), indexing).stream()
            .flatMap(List::stream)
            .noneMatch(term -> term.summed().contains(loop.index()));
  }

  private Slice sliceOf(Value value) {
    return Slice.of(value, formula.body(), node -> true, Integer.MAX_VALUE).orElseThrow();
  }

  private Value wholeSum(Loop loop) {
    List<Value> zero = List.of(Value.zero(Scalar.DOUBLE));
    Node sum = loop.with(zero, loop.carried(), loop.body(), loop.node().results());
    List<Node> nodes =
        Lists.map(formula.body().nodes(), node -> node.equals(loop.node()) ? sum : node);
    Slice slice = Slice.of(
            sum.result(), new Region(nodes, List.of()), node -> true, Integer.MAX_VALUE)
        .orElseThrow();
    return read(piece("Sum", formula.indices(), outline, () -> copy(slice)), formula.indices());
  }

  private Value sumOf(List<Factoring> terms) {
    Value sum = Value.zero(Scalar.DOUBLE);
    for (Factoring term : terms) {
      Supplier<Value> left = operand(term.left());
      Supplier<Value> right = operand(term.right());
      Supplier<Value> product = () -> builder.multiply(left.get(), right.get());
      Value tensor = piece(
          "Product",
          formula.indices(),
          outline,
          () -> summed(term.summed(), Value.zero(Scalar.DOUBLE), product));
      Value scaled = scaled(read(tensor, formula.indices()), term);
      sum = term.negated() ? builder.subtract(sum, scaled) : builder.add(sum, scaled);
    }
    return sum;
  }

  /** A sum without terms is zero, whatever would have scaled them. */
  private Value scaled(Value product, Factoring term) {
    if (term.outside().isEmpty()) {
      return product;
    }
    Value hasTerms = term.summed().stream()
        .map(index -> builder.compare(Primitive.GREATER, countOf(index), Value.integer(0)))
        .reduce((a, b) -> builder.apply(Primitive.AND, a, b))
        .orElseThrow();
    return builder.choose(
        hasTerms, () -> times(product, term.outside()), () -> Value.zero(Scalar.DOUBLE));
  }

  private Value summed(List<Value> indices, Value initial, Supplier<Value> term) {
    if (indices.isEmpty()) {
      return builder.add(initial, term.get());
    }
    Value total = Value.named(Scalar.DOUBLE, "sum");
    Region body = builder.region(() -> List.of(summed(Lists.from(indices, 1), total, term)));
    List<Value> range = List.of(Value.integer(0), countOf(indices.get(0)), initial);
    return builder
        .loop(Control.For.by(1), range, List.of(indices.get(0), total), body)
        .result();
  }

  /** Launches a matrix unless it is only read, and gives the way to one of its elements. */
  private Supplier<Value> operand(Factoring.Matrix matrix) {
    Supplier<Value> element = () -> times(Value.number(Scalar.DOUBLE, 1), matrix.factors());
    if (matrix.isRead()) {
      return element;
    }
    List<Value> extents =
        host.as(Role.DERIVED, () -> Lists.map(matrix.variables(), this::extentOnHost));
    Value shape = host.value(TensorOp.OUTLINE, TensorOp.TENSOR, extents);
    Value tensor = piece("Factor", matrix.variables(), shape, element);
    return () -> read(tensor, matrix.variables());
  }

  /** Nothing is read for an empty result. */
  private Value extentOnHost(Value variable) {
    int axis = formula.indices().indexOf(variable);
    if (axis >= 0) {
      return host.value(TensorOp.SIZE, Scalar.INT, outline, Value.integer(axis));
    }
    Cloner onHost = new Cloner(host);
    operands.forEach(onHost::replace);
    Value count =
        onHost.splice(builder.region(() -> List.of(countOf(variable)))).get(0);
    Value none = Value.integer(0);
    Value isEmpty =
        host.compare(Primitive.EQUAL, host.value(TensorOp.COUNT, Scalar.INT, outline), none);
    return host.select(isEmpty, none, host.apply(MathFunction.MAX.op(), count, none));
  }

  private Value countOf(Value index) {
    return indexing.repeat(builder, indexing.countOf(index));
  }

  private Value times(Value start, List<Factoring.Factor> factors) {
    Value product = start;
    for (Factoring.Factor factor : factors) {
      product = builder.apply(
          factor.divides() ? Primitive.DIVIDE : Primitive.MULTIPLY, product, copy(factor.slice()));
    }
    return product;
  }

  private Value copy(Slice slice) {
    return new Cloner(builder)
        .splice(new Region(slice.nodes(), List.of(slice.result())))
        .get(0);
  }

  /** Launches a formula, and gives the input that its result is. All inputs keep their say in its type. */
  private Value piece(String suffix, List<Value> indices, Value shape, Supplier<Value> element) {
    Formula piece = new Formula(
        formula.name() + suffix,
        formula.origin(),
        indices,
        formula.isFlat(),
        List.copyOf(operands.keySet()),
        builder.region(() -> List.of(element.get())));
    Value input = Value.named(TensorOp.TENSOR, Names.uncapitalised(suffix) + "s");
    operands.put(input, launch(NormalForm.simplified(piece), shape).suggestHint(input.name()));
    return input;
  }

  private Value read(Value tensor, List<Value> indices) {
    TensorOp op = formula.isFlat() ? TensorOp.READ_FLAT : TensorOp.READ;
    return builder.value(op, Scalar.DOUBLE, Lists.concat(List.of(tensor), indices));
  }

  private Value launch(Formula piece, Value shape) {
    return host.value(
        new Launch.Compute(piece),
        TensorOp.TENSOR,
        Lists.concat(List.of(shape), operands.values()));
  }
}
