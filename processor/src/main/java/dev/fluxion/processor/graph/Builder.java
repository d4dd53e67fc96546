package dev.fluxion.processor.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Appends nodes to the region under construction. */
public final class Builder {
  private List<Node> nodes = new ArrayList<>();
  private Origin origin;
  private Role role;

  /** Nodes that have not been appended, and what was found out in making them. */
  public record Built<T>(List<Node> nodes, T result) {}

  public Builder(Origin origin, Role role) {
    this.origin = origin;
    this.role = role;
  }

  public Origin origin() {
    return origin;
  }

  /** Sets the origin of the nodes that follow. */
  public void at(Origin newOrigin) {
    origin = newOrigin;
  }

  /** Makes some nodes in another role. */
  public <T> T as(Role otherRole, Supplier<T> action) {
    Role outer = role;
    role = otherRole;
    T result = action.get();
    role = outer;
    return result;
  }

  public void runAs(Role otherRole, Runnable action) {
    Role outer = role;
    role = otherRole;
    action.run();
    role = outer;
  }

  /** Collects the nodes that an action makes, instead of appending them. */
  public List<Node> collect(Runnable action) {
    List<Node> outer = nodes;
    Origin outerOrigin = origin;
    List<Node> inner = new ArrayList<>();
    nodes = inner;
    action.run();
    nodes = outer;
    origin = outerOrigin;
    return inner;
  }

  /** The same for an action that gives something. */
  public <T> Built<T> build(Supplier<T> action) {
    List<T> result = new ArrayList<>(1);
    List<Node> inner = collect(() -> result.add(action.get()));
    return new Built<>(inner, result.get(0));
  }

  /** Builds a region from an action that gives its yields. */
  public Region region(Supplier<List<Value>> action) {
    Built<List<Value>> built = build(action);
    return new Region(built.nodes(), built.result());
  }

  /** Whether the region under construction has thrown, so that nothing more in it can run. */
  public boolean hasThrown() {
    return !nodes.isEmpty() && nodes.get(nodes.size() - 1).is(Control.THROW);
  }

  public Node append(Node node) {
    nodes.add(node);
    return node;
  }

  public Node node(Op op, List<Value> operands, List<Value> results) {
    return append(new Node(op, operands, results, List.of(), List.of(), role, origin));
  }

  public Value value(Op op, Type type, List<Value> operands) {
    return node(op, operands, List.of(Value.of(type)))
        .result()
        .suggestHint(Names.describe(op, type, operands, role));
  }

  public Value value(Op op, Type type, Value... operands) {
    return value(op, type, List.of(operands));
  }

  /** An operation whose result has the type of its first operand. */
  public Value apply(Op op, Value... operands) {
    return value(op, operands[0].type(), operands);
  }

  /** An operation without a result. */
  public void effect(Op op, Value... operands) {
    node(op, List.of(operands), List.of());
  }

  public Value add(Value left, Value right) {
    return apply(Primitive.ADD, left, right);
  }

  public Value subtract(Value left, Value right) {
    return apply(Primitive.SUBTRACT, left, right);
  }

  public Value multiply(Value left, Value right) {
    return apply(Primitive.MULTIPLY, left, right);
  }

  public Value negate(Value value) {
    return apply(Primitive.NEGATE, value);
  }

  public Value not(Value value) {
    return apply(Primitive.NOT, value);
  }

  public Value compare(Primitive comparison, Value left, Value right) {
    return value(comparison, Scalar.BOOLEAN, left, right);
  }

  public Value select(Value condition, Value ifTrue, Value ifFalse) {
    return value(Primitive.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
  }

  public Value convert(Value value, Type type) {
    if (value.type().equals(type)) {
      return value;
    }
    return value.isConstant()
        ? Value.number(type, value.number())
        : value(Primitive.CONVERT, type, value);
  }

  public Value length(Value array) {
    return value(Memory.LENGTH, Scalar.INT, array);
  }

  public Value load(Value array, Value index) {
    return value(Memory.LOAD, array.type().element(), array, index);
  }

  public Value isNull(Value reference) {
    return compare(Primitive.EQUAL, reference, Value.zero(reference.type()));
  }

  /** A reference under a supertype. */
  public Value widen(Value reference, Type type) {
    if (reference.isNull()) {
      return Value.zero(type);
    }
    return reference.type().equals(type)
        ? reference
        : value(ObjectOp.Cast.to(type), type, reference);
  }

  /** Reads a field, of the holder if there is one. */
  public Value get(Field field, List<Value> holder) {
    return value(new ObjectOp.Get(field), field.type(), holder);
  }

  /** Makes a node with new results of some types. */
  public List<Value> results(Op op, List<Value> operands, List<Type> types) {
    return types.size() == 1
        ? List.of(value(op, types.get(0), operands))
        : node(op, operands, Lists.map(types, Value::of)).results();
  }

  public Node choice(
      Control.Choice op, List<Value> operands, List<Region> regions, List<Value> results) {
    return append(new Node(op, operands, results, List.of(), regions, role, origin));
  }

  /** The number of iterations of a counted loop. */
  public Value trips(Loop loop) {
    return trips(loop.from(), loop.to(), loop.step());
  }

  Value trips(Value from, Value to, int step) {
    return value(Library.TRIPS, Scalar.INT, from, to, Value.integer(step));
  }

  public Node branch(Value condition, Region then, Region otherwise, List<Value> results) {
    return choice(Control.IF, List.of(condition), List.of(then, otherwise), results);
  }

  /** A branch without results, whose other arm is empty. */
  public void when(Value condition, Runnable action) {
    branch(condition, new Region(collect(action), List.of()), Region.EMPTY, List.of());
  }

  /** Throws a new exception, as the user's code would, if a condition holds. */
  public void throwIf(Value condition, Foreign creation, Type exception) {
    when(
        condition,
        () -> runAs(Role.PRIMAL, () -> effect(Control.THROW, value(creation, exception))));
  }

  /** A branch that gives one value. */
  public Value choose(Value condition, Supplier<Value> then, Supplier<Value> otherwise) {
    Region first = region(() -> List.of(then.get()));
    Region second = region(() -> List.of(otherwise.get()));
    return branch(
            condition, first, second, List.of(Value.of(first.yields().get(0).type())))
        .result();
  }

  /** A loop with new results. Operands and parameters are laid out as {@link Loop} reads them. */
  public Node loop(Control op, List<Value> operands, List<Value> parameters, Region... regions) {
    List<Value> carried = Lists.from(parameters, op instanceof Control.For ? 1 : 0);
    return append(new Node(
        op,
        operands,
        Lists.map(carried, Value::fresh),
        parameters,
        List.of(regions),
        role,
        origin));
  }

  /** A counted loop that carries nothing. */
  public void forEach(Control.For op, String name, Value from, Value to, Consumer<Value> body) {
    Value index = Value.named(Scalar.INT, name);
    Region region = new Region(collect(() -> body.accept(index)), List.of());
    loop(op, List.of(from, to), List.of(index), region);
  }

  /** Combines the elements of an array, in order, starting from {@code initial}. */
  public Value reduce(Value array, Value initial, String name, BinaryOperator<Value> combine) {
    Value index = Value.named(Scalar.INT, "i");
    Value total = Value.named(initial.type(), name);
    Region body = region(() -> List.of(combine.apply(total, load(array, index))));
    List<Value> operands = List.of(Value.integer(0), length(array), initial);
    return loop(Control.For.by(1), operands, List.of(index, total), body).result();
  }
}
