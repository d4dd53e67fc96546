package dev.fluxion.processor.launch;

import dev.fluxion.processor.formula.Box;
import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.formula.OuterReduction;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Puts a lowered formula under loops over its result. For a {@link Launch.Compute} they store each
 * element. For a {@link Launch.Scatter} they add up each element times its seed, and the reverse mode
 * of that sum is the scatter.
 */
public final class ElementLoops {
  private static final Value ZERO = Value.integer(0);
  private static final Control.For PARALLEL = new Control.For(1, true, null);

  /** So many axes share one parallel loop, in case the first is short. */
  private static final int MOST_PARALLEL_AXES = 2;

  private final Formula formula;
  private final boolean scatters;
  private final Builder builder;
  private final List<Node> prelude;
  private final Lowering lowering;
  private final Value array;
  private final Program program;
  private Function<Lowering.Check, Value> checked = check -> Value.TRUE;
  private Region body;
  private boolean sweepsRows;
  private Optional<Value> laneIndex = Optional.empty();

  /** The index and the bounds of the loop along each axis. */
  private record Ranges(List<Value> indices, List<Value> from, List<Value> to) {}

  private ElementLoops(
      Formula formula, boolean scatters, Layout layout, Function<ElementLoops, Program> loops) {
    this.formula = formula;
    this.scatters = scatters;
    body = formula.body();
    builder = new Builder(formula.origin(), Role.DERIVED);
    Builder.Built<Lowering> built = builder.build(() -> new Lowering(formula, builder, layout));
    prelude = built.nodes();
    lowering = built.result();
    array = scatters
        ? lowering.parameter(layout.arrayType(), "seed", Operand.of(Operand.Kind.SEED))
        : lowering.parameter(layout.arrayType(), "result", Operand.of(Operand.Kind.RESULT));
    program = loops.apply(this);
  }

  /**
   * The loops over all elements of a normal form, of which the outermost is parallel.
   *
   * @param laneAxis the axis whose loop is to be offered to the lanes
   */
  public static ElementLoops overAll(Formula formula, boolean scatters, int laneAxis) {
    List<Value> indices = formula.indices();
    Layout layout = Layout.forLanes(formula, List.of(indices.get(laneAxis)), indices);
    return new ElementLoops(formula, scatters, layout, loops -> loops.allElements(laneAxis));
  }

  /** The same for a launch whose tensors all hold floats. */
  public static ElementLoops overFloats(Formula formula, boolean scatters) {
    int laneAxis = scatters ? 0 : formula.indices().size() - 1;
    return new ElementLoops(formula, scatters, Layout.FLOATS, loops -> loops.allElements(laneAxis));
  }

  /** The code for one element, in which some outer reductions are parallel. */
  public static ElementLoops forOne(
      Formula formula, boolean scatters, List<OuterReduction> parallel) {
    List<Value> lanes = Lists.map(parallel, reduction -> reduction.loop().index());
    return new ElementLoops(
        formula,
        scatters,
        Layout.forLanes(formula, lanes, List.of()),
        loops -> loops.oneElement(lanes));
  }

  public Program program() {
    return program;
  }

  /** Whether an element takes no more than a few operators. */
  public boolean isLight() {
    return !formula.body().anyNode(node -> node.isLoop() || node.isSlowFunction());
  }

  /** Whether the lanes are to have one of its loops. */
  public boolean offersLanes() {
    return !sweepsRows && !isOnFloats();
  }

  public boolean isOnFloats() {
    return array.type().element() == Scalar.FLOAT;
  }

  public Map<Value, Operand> operands() {
    return lowering.parameters();
  }

  /** The index of the loop for the lanes, unless that is the parallel one. */
  public Optional<Value> laneIndex() {
    return laneIndex;
  }

  private Program allElements(int laneAxis) {
    List<Value> indices = Lists.map(formula.indices(), Value::fresh);
    laneIndex = Optional.of(indices.get(laneAxis)).filter(index -> laneAxis > 0);
    sweepsRows = !scatters && RowSweep.suits(lowering.indexing());
    return function(() -> {
      takeCommonPart();
      Box box = sweepsRows ? Box.unbounded() : takeBox();
      List<Value> own = formula.indices();
      List<Value> counts = Lists.map(own, lowering::countOf);
      List<Value> from =
          Lists.map(own, i -> box.from(builder, i, lowering.countOf(i), lowering::invariant));
      List<Value> to =
          Lists.map(own, i -> box.to(builder, i, lowering.countOf(i), lowering::invariant));
      Ranges ranges = new Ranges(indices, from, to);
      if (!scatters) {
        clearUnlessCovered(from, to, counts);
      }
      int shared = Math.max(1, Math.min(MOST_PARALLEL_AXES, laneAxis));
      Value none = Value.zero(Scalar.DOUBLE);
      if (shared == 1) {
        return loop(
            PARALLEL,
            indices.get(0),
            from.get(0),
            to.get(0),
            none,
            (i, total) -> inner(List.of(i), ranges, total));
      }
      List<Value> lengths = IntStream.range(0, shared)
          .mapToObj(axis -> builder.value(
              Library.TRIPS, Scalar.INT, from.get(axis), to.get(axis), Value.integer(1)))
          .toList();
      Value rows = lengths.stream().reduce(builder::multiply).orElseThrow().suggestName("rows");
      return loop(
          PARALLEL,
          Value.named(Scalar.INT, "row"),
          ZERO,
          rows,
          none,
          (row, total) -> inner(unravel(row, from, lengths), ranges, total));
    });
  }

  private Program oneElement(List<Value> marked) {
    body = new Rewriter(builder) {
      @Override
      protected void rewrite(Node node) {
        boolean shared =
            node.op() instanceof Control.For && marked.contains(new Loop(node).index());
        super.rewrite(
            shared ? node.withOp(new Control.For(new Loop(node).step(), true, null)) : node);
      }
    }.rewrite(body);
    Value position = lowering.parameter(Scalar.INT, "position", Operand.of(Operand.Kind.POSITION));
    return function(() -> {
      List<Value> counts = Lists.map(formula.indices(), lowering::countOf);
      List<Value> indices = unravel(position, Collections.nCopies(counts.size(), ZERO), counts);
      return visit(indices, position, Value.zero(Scalar.DOUBLE));
    });
  }

  private Program function(Supplier<Value> loops) {
    Region whole = builder.region(() -> {
      prelude.forEach(builder::append);
      checked = new EarlyChecks(lowering, builder)::remains;
      Value total = loops.get();
      return scatters ? List.of(total) : List.of();
    });
    // Inputs are only read, and each has its own part in the derivative even if two are one array.
    Set<Value> parameters = lowering.parameters().keySet();
    return Lowering.function(formula, parameters, whole)
        .withExclusive(Set.copyOf(Lists.filter(parameters, value -> value.type().isArray())));
  }

  /** Where the element is zero outside a box, as a gather is, the loops keep to that and need no test. */
  private Box takeBox() {
    Box box = Box.unbounded();
    Indexing indexing = lowering.indexing();
    Node branch = indexing.definitionOf(body.yields().get(0)).orElse(null);
    if (branch == null
        || !branch.is(Control.IF)
        || !branch.region(1).equals(new Region(List.of(), List.of(Value.zero(Scalar.DOUBLE))))
        || body.nodes().stream()
            .anyMatch(node -> !node.equals(branch) && node.anyNode(Node::hasEffect))) {
      return box;
    }
    Rewriter within = new Rewriter(builder);
    Lists.filter(Box.conjuncts(branch.operand(0), indexing), test -> box.narrow(test, indexing))
        .forEach(test -> within.replace(test, Value.TRUE));
    body = within.rewrite(body);
    return box;
  }

  /** What is the same for all elements, such as a sum that each is divided by, is computed once. */
  private void takeCommonPart() {
    Set<Value> varying = new HashSet<>(formula.indices());
    List<Node> common = new ArrayList<>();
    List<Node> rest = new ArrayList<>();
    for (Node node : body.nodes()) {
      if (Collections.disjoint(node.inputs(), varying) && !node.anyNode(ElementLoops::hasState)) {
        common.add(node);
      } else {
        rest.add(node);
        varying.addAll(node.results());
      }
    }
    lowering.share(common, checked);
    body = new Region(rest, body.yields());
  }

  static boolean hasState(Node node) {
    return node.op().writes() || node.results().stream().anyMatch(v -> v.type().isArray());
  }

  private void clearUnlessCovered(List<Value> from, List<Value> to, List<Value> counts) {
    Value cut = Value.FALSE;
    for (int axis = 0; axis < counts.size(); axis++) {
      if (!from.get(axis).is(0) || !to.get(axis).equals(counts.get(axis))) {
        Value length = builder.subtract(to.get(axis), from.get(axis));
        cut = builder.apply(
            Primitive.OR, cut, builder.compare(Primitive.LESS, length, counts.get(axis)));
      }
    }
    builder.when(
        cut, () -> builder.effect(Memory.FILL, array, Value.zero(array.type().element())));
  }

  private List<Value> unravel(Value position, List<Value> from, List<Value> lengths) {
    Deque<Value> indices = new ArrayDeque<>();
    Value rest = position;
    for (int axis = lengths.size() - 1; axis >= 0; axis--) {
      Value step = axis == 0 ? rest : builder.apply(Primitive.REMAINDER, rest, lengths.get(axis));
      indices.push(builder
          .add(from.get(axis), step)
          .suggestName(formula.indices().get(axis).name()));
      rest = builder.apply(Primitive.DIVIDE, rest, lengths.get(axis));
    }
    return List.copyOf(indices);
  }

  private Value inner(List<Value> outer, Ranges ranges, Value total) {
    int axis = outer.size();
    if (axis == formula.indices().size()) {
      return visit(outer, positionOf(outer), total);
    } else if (sweepsRows && axis == formula.indices().size() - 1) {
      Value start = positionOf(Lists.concat(outer, List.of(ZERO))).suggestName("rowStart");
      new RowSweep(builder, lowering.indexing(), lowering.copier(outer, checked), array, start)
          .emit(body, ranges.to().get(axis));
      return total;
    }
    return loop(
        Control.For.by(1),
        ranges.indices().get(axis),
        ranges.from().get(axis),
        ranges.to().get(axis),
        total,
        (i, soFar) -> inner(Lists.concat(outer, List.of(i)), ranges, soFar));
  }

  private Value positionOf(List<Value> indices) {
    Value position = indices.get(0);
    for (int i = 1; i < indices.size(); i++) {
      Value count = lowering.countOf(formula.indices().get(i));
      position = builder.add(builder.multiply(position, count), indices.get(i));
    }
    return position;
  }

  private Value visit(List<Value> indices, Value position, Value total) {
    if (scatters) {
      // It comes first so that the sums within the element know their adjoints as they start.
      Value weight = builder.convert(builder.load(array, position), Scalar.DOUBLE);
      return builder.add(total, builder.multiply(weight, lowering.element(body, indices, checked)));
    }
    Value element = lowering.element(body, indices, checked);
    builder.effect(
        Memory.STORE, array, position, builder.convert(element, array.type().element()));
    return total;
  }

  /** A total that nothing adds to is folded away. */
  private Value loop(
      Control.For op,
      Value index,
      Value from,
      Value to,
      Value initial,
      BinaryOperator<Value> step) {
    Value total = Value.named(Scalar.DOUBLE, "weighted");
    Region iteration = builder.region(() -> List.of(step.apply(index, total)));
    return builder
        .loop(op, List.of(from, to, initial), List.of(index, total), iteration)
        .result();
  }
}
