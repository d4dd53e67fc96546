package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The ways in which data gets from one place to another: the edges of the activity analysis. */
final class Flows {

  /** The elements of the arrays at a heap location. */
  record Elements(int location) {}

  /** A field, in any object. */
  record Field(String name) {}

  /** Where foreign code can leave data. */
  enum World {
    TEXT,
    BITS,
    OBJECTS,
    FIELDS,
    ANYWHERE
  }

  /** What an edge does to a derivative. */
  enum Kind {
    /** Carries it. */
    DIFFERENTIABLE,
    /** Carries only data that has no derivative of its own, such as text. */
    OPAQUE,
    /** Carries data and loses its derivative. */
    LOSSY,
    /** The same, and also for data that arrives after the node has run. */
    LASTING
  }

  /**
   * An edge between values and the kinds of place above.
   *
   * @param node when the data moves, or null if it does at once
   */
  record Edge(Object from, Object to, Kind kind, @Nullable Node node) {}

  private final Heap heap;
  private final List<Edge> edges = new ArrayList<>();

  Flows(Program program, Heap heap) {
    this.heap = heap;
    program.forEachCopy((from, to) -> add(from, to, kindFor(to.type()), null));
    program.forEachNode(this::visit);
    heap.shared().stream().forEach(l -> add(World.ANYWHERE, new Elements(l), Kind.OPAQUE, null));
  }

  List<Edge> edges() {
    return edges;
  }

  private void visit(Node node) {
    if (node.op() instanceof Memory op) {
      memory(op, node);
    } else if (node.op() instanceof Foreign foreign) {
      if (!heap.isDoomed(node)) {
        foreign(foreign.conduct(), node);
      }
    } else if (node.op() instanceof Primitive || node.op() instanceof Library) {
      arithmetic(node);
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

  private void memory(Memory op, Node node) {
    switch (op) {
      case LOAD -> {
        add(node.operand(0), node.result(), Kind.OPAQUE, node);
        elements(node.operand(0))
            .forEach(e -> add(e, node.result(), kindFor(node.result().type()), node));
        // A collection may be a view of the array, as those of Arrays.asList are.
        if (mayBoxNumber(node.result().type())
            && heap.pointsTo(node.operand(0)).intersects(heap.shared())) {
          add(World.OBJECTS, node.result(), Kind.OPAQUE, node);
        }
      }
      case STORE, ACCUMULATE, DEDUCT, FILL ->
        write(List.of(node.lastOperand()), node.operand(0), node);
      case LITERAL -> write(node.operands(), node.result(), node);
      case CLONE, COPY_OF, COPY_OF_RANGE -> write(arrayAndElements(node), node.result(), node);
      case ARRAYCOPY -> write(arrayAndElements(node), node.operand(2), node);
      case NEW, LENGTH, SORT -> {}
    }
    if (!op.written().isEmpty() && !heap.isDoomed(node)) {
      Value target = node.operand(op.written().get(0));
      if (target.type().rank() > 1 && heap.pointsTo(target).intersects(heap.shared())) {
        handOut(op == Memory.ARRAYCOPY ? node.operand(0) : node.lastOperand(), node);
      }
    }
  }

  private List<Object> arrayAndElements(Node copy) {
    return Lists.concat(List.of(copy.operand(0)), elements(copy.operand(0)));
  }

  private void write(List<?> sources, Value array, Node node) {
    for (Elements target : elements(array)) {
      boolean outside = heap.isOutside(target.location());
      for (Object source : sources) {
        add(source, target, outside ? Kind.LOSSY : kindFor(array.type().element()), node);
        if (outside && !heap.isDoomed(node)) {
          add(source, World.ANYWHERE, Kind.LOSSY, node);
        }
      }
    }
  }

  /** From now on, foreign code may read or change whatever an array holds. */
  private void handOut(Value array, Node node) {
    heap.reachable(array).stream()
        .forEach(location -> add(new Elements(location), World.ANYWHERE, Kind.LASTING, node));
  }

  /** Whatever foreign code reads goes through the node itself to whatever it may write. */
  private void foreign(Conduct conduct, Node node) {
    Kind reading = conduct.has(Conduct.Trait.VIEWS_ARRAYS) ? Kind.LASTING : Kind.LOSSY;
    for (int i = 0; i < node.operands().size(); i++) {
      Value operand = node.operand(i);
      add(operand, node, Kind.LOSSY, node);
      heap.reachable(operand).stream().forEach(l -> add(new Elements(l), node, reading, node));
      if (conduct.keeps(i)) {
        handOut(operand, node);
      }
    }
    observed(conduct, node).forEach(world -> add(world, node, Kind.OPAQUE, node));
    leaked(conduct).forEach(world -> add(node, world, Kind.OPAQUE, node));
    if (conduct.has(Conduct.Trait.VIEWS_ARRAYS) && conduct.has(Conduct.Trait.LEAKS_ANYWHERE)) {
      // Any object may hold on to this closure, and call it with what it is given later.
      add(World.OBJECTS, World.ANYWHERE, Kind.LASTING, node);
    }
    for (Value result : node.results()) {
      // An integer or a truth value is a step function of its inputs, unless it spells them.
      Type type = result.type();
      boolean discrete = type instanceof Scalar && !type.isFloating() && !isText(type);
      if (!discrete || conduct.has(Conduct.Trait.EXPOSES_BITS)) {
        add(node, result, Kind.OPAQUE, node);
      }
    }
  }

  private static List<Object> observed(Conduct conduct, Node node) {
    List<Object> worlds = new ArrayList<>();
    if (conduct.has(Conduct.Trait.OBSERVES)) {
      worlds.addAll(List.of(World.OBJECTS, World.ANYWHERE));
      if (node.results().stream().anyMatch(result -> isText(result.type().leaf()))) {
        worlds.add(World.TEXT);
      }
    }
    if (conduct.has(Conduct.Trait.OBSERVES_ALL)) {
      worlds.addAll(List.of(World.FIELDS, World.ANYWHERE));
    }
    if (conduct.has(Conduct.Trait.READS_TEXT)) {
      worlds.add(World.TEXT);
    }
    if (conduct.has(Conduct.Trait.READS_FIELD)) {
      worlds.addAll(List.of(new Field(conduct.field()), World.ANYWHERE));
    }
    if (conduct.has(Conduct.Trait.READS_BITS)) {
      worlds.add(World.BITS);
    }
    return worlds;
  }

  private static boolean isText(Type type) {
    return type.equals(ObjectType.STRING) || type == Scalar.CHAR || type == Scalar.BYTE;
  }

  private static boolean mayBoxNumber(Type type) {
    return type instanceof ObjectType object
        && object.packageName().equals("java.lang")
        && object.simpleNames().get(0).matches("Double|Float|Number|Object|Comparable");
  }

  private static List<Object> leaked(Conduct conduct) {
    List<Object> worlds = new ArrayList<>();
    for (Conduct.Trait trait : new TreeSet<>(conduct.traits())) {
      switch (trait) {
        case KEEPS_TEXT -> worlds.add(World.TEXT);
        case EXPOSES_BITS -> worlds.add(World.BITS);
        case LEAKS -> worlds.add(World.OBJECTS);
        case LEAKS_ANYWHERE -> worlds.add(World.ANYWHERE);
        case WRITES_FIELD -> worlds.addAll(List.of(new Field(conduct.field()), World.FIELDS));
        default -> {}
      }
    }
    return worlds;
  }

  private List<Elements> elements(Value array) {
    return heap.pointsTo(array).stream().mapToObj(Elements::new).toList();
  }

  private static Kind kindFor(Type type) {
    return type.isFloating() ? Kind.DIFFERENTIABLE : Kind.OPAQUE;
  }

  private void add(Object from, Object to, Kind kind, @Nullable Node node) {
    if (!(from instanceof Value value && value.isConstant())) {
      edges.add(new Edge(from, to, kind, node));
    }
  }
}
