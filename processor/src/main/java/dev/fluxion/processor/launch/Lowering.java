package dev.fluxion.processor.launch;

import dev.fluxion.processor.formula.Axes;
import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A formula over flat arrays. A tensor becomes a {@code double[]} and an {@code int[]} for its shape,
 * and a query becomes checks, index arithmetic and a load. Only {@link Axes} looks into a shape.
 */
public final class Lowering {

  private static final Type SHAPE = new ArrayType(Scalar.INT);
  private static final Value ZERO = Value.integer(0);

  private final Indexing indexing;
  private final Formula formula;
  private final Builder builder;
  private final Layout layout;
  private final Map<Value, Operand> parameters = new LinkedHashMap<>();
  private final Map<Value, Value> elements = new HashMap<>();
  private final Map<Value, Value> shapes = new HashMap<>();
  private final Map<Value, Value> invariants = new HashMap<>();
  private final Map<List<Object>, Value> extents = new HashMap<>();
  private final List<Value> counts = new ArrayList<>();

  /** A condition that a query needs: {@code 0 <= index < extent}. */
  public record Check(Node query, int axis, Value index, Value extent) {
    /** Whether it is to be made: the compiler's own queries cannot fail. */
    Value asWritten() {
      return query.role() == Role.PRIMAL ? Value.TRUE : Value.FALSE;
    }
  }

  /** Emits all that is the same for each element, none of which can throw. Takes a normal form. */
  public Lowering(Formula formula, Builder builder) {
    this(formula, builder, Layout.DOUBLES);
  }

  Lowering(Formula formula, Builder builder, Layout layout) {
    this.layout = layout;
    this.formula = formula;
    this.builder = builder;
    indexing = new Indexing(formula);
    Value shape = parameter(SHAPE, "shape", Operand.of(Operand.Kind.SHAPE));
    IntStream.range(0, formula.inputs().size()).forEach(this::declare);
    for (int axis = 0; axis < formula.indices().size(); axis++) {
      Value count = formula.isFlat()
          ? Axes.COUNT.call(builder, shape)
          : Axes.SIZE.call(builder, shape, Value.integer(axis));
      String index = formula.indices().get(axis).name();
      counts.add(count.suggestName(index.isEmpty() ? "count" : index + "Count"));
    }
    Copy copy = new Copy(check -> Value.FALSE);
    List<Value> results = Lists.map(indexing.invariants(), Node::result);
    Lists.forEachPair(
        results, copy.splice(new Region(indexing.invariants(), results)), invariants::put);
    indexing.sites().forEach(site -> checksOf(site.query()));
  }

  /** A program whose entry is named after a formula. */
  static Program function(Formula formula, Collection<Value> parameters, Region body) {
    return new Formula(
            formula.name(), formula.origin(), List.of(), false, List.copyOf(parameters), body)
        .asProgram();
  }

  private void declare(int position) {
    Value input = formula.inputs().get(position);
    if (input.type().equals(TensorOp.TENSOR)) {
      String name = input.name().isEmpty() ? "input" : input.name();
      elements.put(input, parameter(layout.arrayType(), name, layout.elementsOf(input, position)));
      shapes.put(input, parameter(SHAPE, name + "Shape", Operand.of(Operand.Kind.SHAPE, position)));
    } else {
      invariants.put(
          input, parameter(input.type(), input.name(), Operand.of(Operand.Kind.VALUE, position)));
    }
  }

  public Value parameter(Type type, String name, Operand operand) {
    Value parameter = Value.named(type, name);
    parameters.put(parameter, operand);
    return parameter;
  }

  public Map<Value, Operand> parameters() {
    return parameters;
  }

  public Indexing indexing() {
    return indexing;
  }

  /** The lowered counterpart of an invariant. */
  public Value invariant(Value value) {
    return invariants.getOrDefault(value, value);
  }

  /** The bound of one of the formula's indices, or of a rectangular loop's. */
  public Value countOf(Value variable) {
    int axis = formula.indices().indexOf(variable);
    return axis >= 0 ? counts.get(axis) : invariant(indexing.countOf(variable));
  }

  /** Emits one element, given the invariant condition under which each check is to be made. */
  public Value element(List<Value> indices, Function<Check, Value> checked) {
    return element(formula.body(), indices, checked);
  }

  /** The same for a part of the formula's body. */
  Value element(Region body, List<Value> indices, Function<Check, Value> checked) {
    Origin origin = builder.origin();
    Value element = copier(indices, checked).splice(body).get(0);
    builder.at(origin);
    return element;
  }

  /** What emits the formula's nodes piece by piece, given the values of its first indices. */
  Cloner copier(List<Value> leading, Function<Check, Value> checked) {
    Copy copy = new Copy(checked);
    copy.replace(formula.indices().subList(0, leading.size()), leading);
    return copy;
  }

  /** Emits nodes that need no index, for all elements that are emitted after them. */
  void share(List<Node> nodes, Function<Check, Value> checked) {
    Origin origin = builder.origin();
    List<Value> results =
        nodes.stream().flatMap(node -> node.results().stream()).toList();
    Lists.forEachPair(
        results, new Copy(checked).splice(new Region(nodes, results)), invariants::put);
    builder.at(origin);
  }

  /** What must hold for a query, in terms of the formula's own indices. */
  public List<Check> checksOf(Node query) {
    int rank = query.operands().size() - 1;
    IntFunction<Value> index = axis -> rank == 0 ? ZERO : query.operand(axis + 1);
    if (query.is(TensorOp.RANK) || query.is(TensorOp.COUNT)) {
      // Only null has no place for one more axis.
      return List.of(new Check(query, 0, ZERO, extent(query, 0)));
    }
    return IntStream.range(0, Math.max(1, rank))
        .mapToObj(axis -> new Check(query, axis, index.apply(axis), extent(query, axis)))
        .toList();
  }

  /** The position that a read would have at some indices. */
  public Value address(Node read, List<Value> indices) {
    Value address = ZERO;
    for (int axis : layout.axesOf(read.operand(0), indices.size())) {
      Value start = address.is(0) ? ZERO : builder.multiply(address, extent(read, axis));
      address = start.is(0) ? indices.get(axis) : builder.add(start, indices.get(axis));
    }
    return address;
  }

  /** The constructor asks for all of them, so that they are computed once. */
  private Value extent(Node query, int axis) {
    Value tensor = query.operand(0);
    Value rank = Value.integer(query.operands().size() - 1);
    return extents.computeIfAbsent(List.of(query.op(), tensor, rank, axis), key -> {
      Value shape = shapeOf(tensor);
      Value extent = switch ((TensorOp) query.op()) {
        case READ -> Axes.EXTENT.call(builder, shape, rank, Value.integer(axis));
        case READ_FLAT -> Axes.COUNT.call(builder, shape);
        case SIZE -> Axes.RANK.call(builder, shape);
        default ->
          builder.select(builder.isNull(shape), Axes.RANK.call(builder, shape), Value.integer(1));
      };
      return extent.suggestName(tensor.name() + "Extent" + (query.is(TensorOp.READ) ? axis : ""));
    });
  }

  private Value shapeOf(Value tensor) {
    return Maps.get(shapes, tensor);
  }

  private final class Copy extends Cloner {
    private final Function<Check, Value> checked;

    Copy(Function<Check, Value> checked) {
      super(Lowering.this.builder);
      this.checked = checked;
      invariants.forEach(this::replace);
    }

    @Override
    protected void rewrite(Node node) {
      if (node.op() instanceof TensorOp op) {
        check(node);
        if (!invariants.containsKey(node.result())) {
          supersede(node.result(), query(op, node));
        }
      } else if (node.results().size() != 1 || !invariants.containsKey(node.result())) {
        super.rewrite(node);
      }
    }

    private void check(Node query) {
      Map<Value, List<Check>> byCondition = new LinkedHashMap<>();
      checksOf(query).forEach(check -> Maps.add(byCondition, checked.apply(check), check));
      byCondition.forEach((condition, checks) -> {
        Runnable all =
            () -> checks.forEach(check -> Axes.check(builder, check.index(), check.extent()));
        if (condition.equals(Value.TRUE)) {
          all.run();
        } else if (!condition.equals(Value.FALSE)) {
          builder.when(condition, all);
        }
      });
    }

    private Value query(TensorOp op, Node node) {
      Value tensor = node.operand(0);
      return switch (op) {
        case RANK -> Axes.RANK.call(builder, shapeOf(tensor));
        case COUNT -> Axes.COUNT.call(builder, shapeOf(tensor));
        case SIZE -> Axes.SIZE.call(builder, shapeOf(tensor), node.operand(1));
        default ->
          builder.convert(
              builder.load(
                  Maps.get(elements, tensor), address(node, Lists.from(node.operands(), 1))),
              Scalar.DOUBLE);
      };
    }
  }
}
