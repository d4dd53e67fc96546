package dev.fluxion.processor.analysis;

import dev.fluxion.processor.analysis.SetConstraints.Cell;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which arrays each value may refer to, by inclusion over the whole program.
 *
 * <p>Arrays are grouped into numbered locations: one for each level of each allocation and of each
 * {@linkplain Program#exclusive exclusive} parameter, and one for all the arrays of a type that come
 * from outside. Calls are told apart because each has its own copy of its callee. The sets that this
 * class returns must not be changed.
 */
public final class Heap {
  private static final Type OBJECTS = new ArrayType(ObjectType.OBJECT);
  private static final BitSet NONE = new BitSet(0);

  private final SetConstraints solver = new SetConstraints();
  private final List<Type> types = new ArrayList<>();
  private final List<Cell> contents = new ArrayList<>();
  private final Map<Value, Cell> cells = new HashMap<>();
  private final Map<Type, Integer> outsideByType = new HashMap<>();
  private final BitSet outside = new BitSet();
  private final Cell shared = new Cell();
  private final Set<Node> doomed = new HashSet<>();

  public Heap(Program program) {
    shared.forEachMember(this::share);
    for (Value parameter : program.entry().parameters()) {
      if (program.exclusive().contains(parameter)) {
        allocate(parameter, parameter.type().rank());
      } else if (parameter.type().isArray()) {
        solver.add(cell(parameter), outside(parameter.type()));
      }
    }
    program.forEachCopy(this::copy);
    program.forEachNode(this::constrain);
    solver.solve();
  }

  private void constrain(Node node) {
    node.regions().stream().filter(Region::alwaysThrows).forEach(r -> r.forEachNode(doomed::add));
    if (node.op() instanceof Foreign foreign) {
      constrainForeign(node, foreign.conduct());
    } else if (node.is(Memory.STORE) || node.is(Memory.FILL)) {
      if (node.lastOperand().type().isArray()) {
        store(cell(node.lastOperand()), cell(node.operand(0)));
      }
    } else if (node.is(Memory.ARRAYCOPY)) {
      store(rowsOf(cell(node.operand(0))), cell(node.operand(2)));
    } else if (!(node.op() instanceof Control || node.op() instanceof Op.Restore)
        && !node.results().isEmpty()
        && node.result().type().isArray()) {
      constrainResult(node, node.result());
    }
  }

  private void constrainResult(Node node, Value result) {
    if (node.is(Memory.LOAD)) {
      solver.flow(rowsOf(cell(node.operand(0))), cell(result));
    } else if (node.is(Primitive.SELECT)) {
      node.operands().forEach(operand -> copy(operand, result));
    } else if (node.is(Memory.NEW)) {
      allocate(result, node.operands().size());
    } else if (node.is(Memory.LITERAL)) {
      Cell rows = allocate(result, 1);
      node.operands().stream()
          .filter(element -> element.type().isArray())
          .forEach(element -> solver.flow(cell(element), rows));
    } else if (node.op() instanceof Memory || node.is(Routine.COPY_ROWS)) {
      int levels = node.is(Routine.COPY_ROWS) ? result.type().rank() - 1 : 1;
      Cell rows = cell(node.operand(0));
      for (int level = 0; level < levels; level++) {
        rows = rowsOf(rows);
      }
      solver.flow(rows, allocate(result, levels));
    } else {
      allocate(result, result.type().rank());
    }
  }

  private void constrainForeign(Node node, Conduct conduct) {
    for (int i = 0; i < node.operands().size(); i++) {
      if (node.operand(i).type().isArray() && conduct.keeps(i) && !isDoomed(node)) {
        solver.flow(cell(node.operand(i)), shared);
      }
    }
    for (Value result : Lists.filter(node.results(), value -> value.type().isArray())) {
      Type element = result.type().element();
      if (!conduct.has(Conduct.Trait.ALLOCATES)) {
        solver.add(cell(result), outside(result.type()));
      } else if (element.isArray()) {
        solver.add(allocate(result, 1), outside(element));
      } else {
        allocate(result, 1);
      }
    }
  }

  /** Foreign code can reach the rows of an array that it can reach, and put in its own. */
  private void share(int location) {
    Type element = types.get(location).element();
    solver.flow(contents.get(location), shared);
    if (element.isArray() || element.equals(ObjectType.OBJECT)) {
      solver.add(contents.get(location), outside(element.isArray() ? element : OBJECTS));
    }
  }

  private int outside(Type arrayType) {
    // Arrays of objects are covariant, so their types do not keep them apart.
    Type type = arrayType.leaf() instanceof Scalar ? arrayType : OBJECTS;
    Integer known = outsideByType.get(type);
    if (known != null) {
      return known;
    }
    int location = newLocation(type);
    outsideByType.put(type, location);
    outside.set(location);
    solver.add(shared, location);
    return location;
  }

  /** Makes a location for each of some levels of an array, and gives the contents of the last. */
  private Cell allocate(Value array, int levels) {
    Cell holder = cell(array);
    Type type = array.type();
    for (int level = 0; level < levels; level++) {
      int location = newLocation(type);
      solver.add(holder, location);
      holder = contents.get(location);
      type = type.element();
    }
    return holder;
  }

  private int newLocation(Type type) {
    types.add(type);
    contents.add(new Cell());
    return types.size() - 1;
  }

  private Cell rowsOf(Cell arrays) {
    Cell rows = new Cell();
    arrays.forEachMember(location -> solver.flow(contents.get(location), rows));
    return rows;
  }

  private void store(Cell rows, Cell arrays) {
    arrays.forEachMember(location -> solver.flow(rows, contents.get(location)));
  }

  private void copy(Value from, Value to) {
    if (from.type().isArray()) {
      solver.flow(cell(from), cell(to));
    }
  }

  private Cell cell(Value value) {
    return cells.computeIfAbsent(value, unused -> new Cell());
  }

  public int size() {
    return types.size();
  }

  public Type typeOf(int location) {
    return types.get(location);
  }

  public BitSet pointsTo(Value value) {
    Cell cell = cells.get(value);
    return cell == null ? NONE : cell.members;
  }

  /** The locations of the rows that a location may hold. */
  public BitSet contents(int location) {
    return contents.get(location).members;
  }

  /** The locations of a value's array and of its rows at any depth. */
  public BitSet reachable(Value value) {
    BitSet all = (BitSet) pointsTo(value).clone();
    for (int level = 1; level < value.type().rank(); level++) {
      ((BitSet) all.clone()).stream().forEach(location -> all.or(contents(location)));
    }
    return all;
  }

  /** The locations that foreign code can reach. */
  public BitSet shared() {
    return shared.members;
  }

  /** Whether a location's arrays come from foreign code or are parameters that may alias. */
  public boolean isOutside(int location) {
    return outside.get(location);
  }

  /** Whether a node is always followed by a throw, so that nothing it does can reach a result. */
  public boolean isDoomed(Node node) {
    return doomed.contains(node);
  }

  /** The locations that a node itself may write, not counting its regions and callees. */
  public BitSet writtenBy(Node node) {
    BitSet written = new BitSet(0);
    for (int position : node.op().written()) {
      Value array = node.operand(position);
      written.or(node.op() instanceof Routine ? reachable(array) : pointsTo(array));
    }
    if (node.is(Conduct.Trait.CLOBBERS) && !isDoomed(node)) {
      written.or(shared());
    }
    // An array from outside may be any that was handed out.
    BitSet sharedTargets = (BitSet) written.clone();
    sharedTargets.and(shared());
    if (!node.is(Conduct.Trait.CLOBBERS)) {
      sharedTargets.stream().forEach(target -> written.or(sharedLike(target)));
    }
    return written;
  }

  private BitSet sharedLike(int location) {
    Type type = types.get(location);
    BitSet alike = new BitSet();
    shared().stream()
        .filter(other -> !(type.leaf() instanceof Scalar) || types.get(other).equals(type))
        .forEach(alike::set);
    return alike;
  }
}
