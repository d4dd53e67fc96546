package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways in which data gets from one place to another: the edges of the activity analysis. */
final class Flows {
  /** What a heap location holds: an array's elements, a field's value, or a compiled class's own state. */
  record Elements(int location) {}

  /** Where data goes that no reference leads to. */
  private enum World {
    BITS,
    THROWN
  }

  /** What an edge does to a derivative. */
  enum Kind {
    /** Carries it. */
    DIFFERENTIABLE,
    /** Carries only data that has no derivative of its own, such as text. */
    OPAQUE,
    /** Carries data and loses its derivative. */
    LOSSY
  }

  /**
   * An edge between values and the kinds of place above.
   *
   * @param node when the data moves, or null if it does at once
   */
  record Edge(Object from, Object to, Kind kind, @Nullable Node node) {}

  private final Heap heap;
  private final Set<Node> untraced;
  private final List<Edge> edges = new ArrayList<>();

  /** Takes the nodes that foreign code runs, which leave the shadows as they are. */
  Flows(Program program, Heap heap, Set<Node> untraced) {
    this.heap = heap;
    this.untraced = untraced;
    program.forEachCopy((from, to) -> add(from, to, kindFor(to.type()), null));
    program.forEachNode(this::visit);
  }

  List<Edge> edges() {
    return edges;
  }

  private void visit(Node node) {
    if (Heap.isLoad(node)) {
      node.operands().stream()
          .limit(1)
          .forEach(holder -> add(holder, node.result(), Kind.OPAQUE, node));
      elements(heap.accessedBy(node))
          .forEach(e -> add(e, node.result(), kindFor(node.result().type()), node));
    } else if (node.op() instanceof Memory op) {
      memory(op, node);
    } else if (node.op() instanceof ObjectOp op) {
      objects(op, node);
    } else if (node.op() instanceof Foreign && !heap.isDoomed(node)) {
      foreign(node);
    } else if (node.op() instanceof Primitive || node.op() instanceof Library) {
      arithmetic(node);
    } else if (TensorClass.isOperation(node)) {
      tensors(node);
    } else if (node.is(Routine.APPLY_RULE)) {
      write(elements(heap.pointsTo(node.operand(1))), heap.pointsTo(node.operand(2)), node);
    } else if (node.is(Control.THROW)) {
      thrown(node.operand(0), node);
    } else if (node.is(Control.CAUGHT)) {
      add(World.THROWN, node.result(), Kind.OPAQUE, node);
    }
    if (node.op().writes() && untraced.contains(node)) {
      // The shadow goes on holding the derivative of what was overwritten.
      elements(heap.writtenBy(node)).forEach(target -> add(target, target, Kind.LOSSY, node));
    }
  }

  /** An exception's text stays with it where that is possible, so that it casts no doubt on the others. */
  private void thrown(Value exception, Node node) {
    BitSet objects = heap.pointsTo(exception);
    elements(Bits.filter(objects, location -> !heap.isMadeElsewhere(location)))
        .forEach(state -> add(exception, state, Kind.OPAQUE, node));
    if (objects.stream().anyMatch(heap::isMadeElsewhere)) {
      add(exception, World.THROWN, Kind.OPAQUE, node);
    }
  }

  private void arithmetic(Node node) {
    Type type = node.result().type();
    Optional<MathFunction> function =
        node.op() instanceof Library library ? library.function() : Optional.empty();
    for (int i = 0; i < node.operands().size(); i++) {
      Type from = node.operand(i).type();
      boolean rounds = from.isFloating() && !type.isFloating();
      boolean decides = from == Scalar.BOOLEAN || type == Scalar.BOOLEAN;
      if (!rounds && !decides && (function.isEmpty() || function.get().variesWith(i))) {
        add(node.operand(i), node.result(), kindFor(from), node);
      }
    }
  }

  private void tensors(Node node) {
    List<Object> sources = new ArrayList<>();
    for (Value source : Lists.map(TensorClass.sources(node), node::operand)) {
      sources.add(source);
      sources.addAll(elements(numbersOf(source)));
    }
    for (Value result : node.results()) {
      if (result.type().isReference()) {
        write(sources, numbersOf(result), node);
      } else {
        sources.forEach(source -> add(source, result, Kind.DIFFERENTIABLE, node));
      }
    }
  }

  private BitSet numbersOf(Value value) {
    return TensorClass.isTensor(value)
        ? heap.fields(value, TensorClass.ELEMENTS)
        : heap.pointsTo(value);
  }

  private void memory(Memory op, Node node) {
    switch (op) {
      case STORE, ACCUMULATE, DEDUCT, FILL ->
        write(List.of(node.lastOperand()), heap.pointsTo(node.operand(0)), node);
      case LITERAL -> write(node.operands(), heap.pointsTo(node.result()), node);
      case CLONE, COPY_OF, COPY_OF_RANGE ->
        write(arrayAndElements(node), heap.pointsTo(node.result()), node);
      case ARRAYCOPY -> write(arrayAndElements(node), heap.pointsTo(node.operand(2)), node);
      case LOAD, NEW, LENGTH, SORT -> {}
    }
  }

  private List<Object> arrayAndElements(Node copy) {
    return Lists.concat(List.of(copy.operand(0)), elements(heap.pointsTo(copy.operand(0))));
  }

  private void objects(ObjectOp op, Node node) {
    if (op instanceof ObjectOp.Put) {
      write(List.of(node.lastOperand()), heap.accessedBy(node), node);
    } else if (op instanceof ObjectOp.Cast) {
      add(node.operand(0), node.result(), Kind.OPAQUE, node);
    } else if (op instanceof ObjectOp.New made) {
      for (int i = 0; i < node.operands().size(); i++) {
        Value operand = node.operand(i);
        if (i < made.fields().size()) {
          write(List.of(operand), heap.fields(node.result(), made.fields().get(i)), node);
        } else if (made.of().kind() == ClassInfo.Kind.EXTENSION) {
          // The constructor of a compiled superclass may keep what it reads.
          for (Object source : Lists.concat(List.of(operand), elements(heap.pointsTo(operand)))) {
            elements(heap.pointsTo(node.result()))
                .forEach(state -> add(source, state, Kind.LOSSY, node));
          }
        }
      }
    }
  }

  private void write(List<?> sources, BitSet targets, Node node) {
    for (Elements target : elements(targets)) {
      Kind kind = untraced.contains(node) ? Kind.LOSSY : kindFor(heap.heldBy(target.location()));
      sources.forEach(source -> add(source, target, kind, node));
    }
  }

  /** Whatever foreign code reads goes through the node itself to whatever it may write. */
  private void foreign(Node node) {
    ForeignReach reach = heap.reachOf(node);
    node.operands().forEach(operand -> add(operand, node, Kind.LOSSY, node));
    elements(reach.read()).forEach(source -> add(source, node, Kind.LOSSY, node));
    elements(reach.changed()).forEach(target -> add(node, target, Kind.OPAQUE, node));
    if (node.is(Conduct.Trait.READS_BITS)) {
      add(World.BITS, node, Kind.OPAQUE, node);
    }
    if (node.is(Conduct.Trait.EXPOSES_BITS)) {
      add(node, World.BITS, Kind.OPAQUE, node);
    }
    for (Value result : node.results()) {
      // An integer or a truth value is a step function of its inputs, unless it spells them.
      Type type = result.type();
      boolean discrete = type instanceof Scalar
          && !type.isFloating()
          && type != Scalar.CHAR
          && type != Scalar.BYTE;
      if (!discrete || node.is(Conduct.Trait.SPELLS_BITS)) {
        add(node, result, Kind.OPAQUE, node);
      }
    }
  }

  static List<Elements> elements(BitSet locations) {
    return locations.stream().mapToObj(Elements::new).toList();
  }

  private static Kind kindFor(Type type) {
    return type.isFloating() ? Kind.DIFFERENTIABLE : Kind.OPAQUE;
  }

  private void add(Object from, Object to, Kind kind, @Nullable Node node) {
    if (!(from instanceof Value value && value.isConstant())) {
      edges.add(new Edge(from, to, kind, node));
    }
  }

  /** The places from which data can get to some targets. */
  static Set<Object> sourcesOf(List<Object> targets, List<Edge> edges) {
    Map<Object, List<Object>> sources = new HashMap<>();
    edges.forEach(edge -> Maps.add(sources, edge.to(), edge.from()));
    return Reach.along(targets, sources);
  }
}
