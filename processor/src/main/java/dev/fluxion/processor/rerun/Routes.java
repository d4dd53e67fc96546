package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Bits;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The ways by which an iteration comes to hold some references: where they start, and the fields that they
 * go through. Between two iterations, a walk along them finds all that later iterations can get at that way.
 */
final class Routes {
  /** The values from before the iteration: captured, or carried. */
  private final Set<Value> roots = new LinkedHashSet<>();

  /** The reads of constants and static fields, which give further roots. */
  private final Map<Op, Node> globals = new LinkedHashMap<>();

  final Set<Field> fields = new LinkedHashSet<>();

  /** The references that come from where no walk can follow. */
  final List<Value> lost = new ArrayList<>();

  private final LoopBody body;
  private final Predicate<Node> isGiven;
  private final Map<Integer, List<Node>> fillers = new HashMap<>();
  private boolean throughCollections;
  private boolean throughIdentities;

  /**
   * Follows some references back.
   *
   * @param demand what runs again
   * @param isGiven whether a step's results are had in another way
   */
  Routes(LoopBody body, List<Value> references, Demand demand, Predicate<Node> isGiven) {
    this.body = body;
    this.isGiven = isGiven;
    for (Node node : demand.parts()) {
      Bits.union(Effects.writtenBy(node, body.heap), body.heap.madeBy(node)).stream()
          .forEach(location -> Maps.add(fillers, location, node));
    }
    Reach.<Object>from(
        references, item -> item instanceof Value value ? originsOf(value) : putIn((Integer) item));
    // What only goes to a passive function's call that does not run again is no root.
    roots.removeIf(root -> body.loop.carried().contains(root) && !demand.has(root));
  }

  private Collection<?> originsOf(Value value) {
    Node node = body.definitionOf(value).orElse(null);
    if (!value.type().isReference() || value.isNull()) {
      return List.of();
    } else if (node == null) {
      // Any other value is a callee's parameter, or comes from a path that only throws.
      if (value.isConstant() || body.isGivenToIterations(value)) {
        roots.add(value);
      }
      return body.sourcesOf(value);
    } else if (isGiven.test(node)) {
      lost.add(value);
      return List.of();
    } else if (node.op() instanceof Control || node.is(Steering.Splice.OP)) {
      return body.sourcesOf(value);
    }
    return originsOf(node);
  }

  private Collection<?> originsOf(Node node) {
    boolean isConstant = node.is(Conduct.Trait.REPEATABLE) && node.operands().isEmpty();
    if (isConstant || Effects.staticOf(node).isPresent()) {
      globals.putIfAbsent(node.op(), node);
    } else if (node.op() instanceof ObjectOp.Get get) {
      fields.add(get.field());
    } else if (node.is(Conduct.Trait.PREDICTABLE)
        || node.is(Conduct.Trait.ITERATES)
        || node.is(Conduct.Trait.INDEXES_SHADOWS)) {
      throughCollections = true;
    } else if (node.op() instanceof ObjectOp.Resolve
        || (node.is(Routine.FIND) && node.result().type().rank() < 2)) {
      throughIdentities = true;
    } else if ((node.op() instanceof Foreign && !node.is(Conduct.Trait.MEASURES))
        || node.is(Routine.FIND)) {
      lost.add(node.result());
      return List.of();
    } else if (!body.heap.madeBy(node).isEmpty()) {
      return List.of();
    }
    return operandsAndContents(node);
  }

  /** Whatever an iteration may put in a location. */
  private Collection<?> putIn(int location) {
    List<Object> items = new ArrayList<>();
    for (Node node : fillers.getOrDefault(location, List.of())) {
      Optional<Field> field = body.heap.fieldOf(location);
      if (node.op() instanceof ObjectOp.New made && field.isPresent()) {
        items.addAll(Lists.at(
            node.operands(),
            i -> i < made.fields().size() && made.fields().get(i).equals(field.get())));
      } else if (node.op() instanceof ObjectOp.Put
          || node.is(Memory.STORE)
          || node.is(Memory.FILL)) {
        items.add(node.lastOperand());
      } else {
        items.addAll(operandsAndContents(node));
      }
    }
    return items;
  }

  private List<Object> operandsAndContents(Node node) {
    return Lists.concat(
        node.operands(), Effects.readBy(node, body.heap).stream().boxed().toList());
  }

  /** The locations that a walk may come to. It takes every element, and goes by the names of fields. */
  BitSet walked() {
    Heap heap = body.heap;
    Set<String> names = new HashSet<>(Lists.map(fields, Field::name));
    BitSet starts = throughIdentities ? (BitSet) heap.identified().clone() : new BitSet();
    roots.forEach(root -> starts.or(heap.pointsTo(root)));
    globals.values().forEach(read -> starts.or(heap.pointsTo(read.result())));
    Function<Integer, Collection<? extends Integer>> next = location -> Bits.union(
            heap.contents(location),
            Bits.filter(
                heap.parts(location),
                part -> heap.fieldOf(part).filter(f -> names.contains(f.name())).isPresent()))
        .stream()
        .boxed()
        .toList();
    return Bits.of(
        Reach.from(starts.stream().boxed().toList(), next).stream().mapToInt(Integer::intValue));
  }

  boolean isEmpty() {
    return roots.isEmpty() && globals.isEmpty();
  }

  /** Emits the reads of the roots, and visits each with its value here, given those of some of the loop's parameters. */
  void forEachRoot(
      Builder builder,
      List<Value> parameters,
      List<Value> values,
      BiConsumer<Value, Value> action) {
    // A fixed point pairs states by position, and what is carried must not count as found already.
    List<Value> carried = Lists.filter(body.loop.carried(), roots::contains);
    new LinkedHashSet<>(Lists.concat(carried, roots))
        .forEach(root -> action.accept(
            root, parameters.contains(root) ? values.get(parameters.indexOf(root)) : root));
    globals
        .values()
        .forEach(read ->
            action.accept(read.result(), builder.value(read.op(), read.result().type())));
  }

  /** Emits the runtime's description of the walk, given what to say of each field. */
  Value shape(Builder builder, Function<Field, String> describe) {
    Type type = ObjectType.runtime("StateShape");
    List<String> entries = new ArrayList<>(new TreeSet<>(Lists.map(fields, describe)));
    List<Template.Part> creation = Template.parts(
        "new ",
        type,
        "(",
        ObjectType.of("java.lang.invoke", "MethodHandles"),
        ".lookup(), " + throughCollections + ", " + throughIdentities,
        Lists.map(entries, entry -> Template.parts(", ", new Template.Constant(Value.text(entry)))),
        ")");
    Template code =
        Template.of(Template.Form.PRIMARY, new Template.Cached("stateShape", type, creation));
    return builder.value(
        new Foreign(code, Conduct.of(Conduct.Trait.REPEATABLE), "a description of state"), type);
  }
}
