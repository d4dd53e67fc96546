package dev.fluxion.processor.graph;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * One operation. Nodes are equal by identity.
 *
 * <p>A node's {@linkplain #parameters parameters} are values that only its regions see, such as a
 * loop's index.
 */
public final class Node {
  private final Op op;
  private final List<Value> operands;
  private final List<Value> results;
  private final List<Value> parameters;
  private final List<Region> regions;
  private final Role role;
  private final Origin origin;

  public Node(
      Op op,
      List<Value> operands,
      List<Value> results,
      List<Value> parameters,
      List<Region> regions,
      Role role,
      Origin origin) {
    this.op = op;
    this.operands = List.copyOf(operands);
    this.results = List.copyOf(results);
    this.parameters = List.copyOf(parameters);
    this.regions = List.copyOf(regions);
    this.role = role;
    this.origin = origin;
  }

  /** One of the compiler's own, without regions. */
  public static Node derived(Op op, List<Value> operands, List<Value> results, Origin origin) {
    return new Node(op, operands, results, List.of(), List.of(), Role.DERIVED, origin);
  }

  public Op op() {
    return op;
  }

  public boolean is(Op other) {
    return op.equals(other);
  }

  public boolean applies(Op other, Value... arguments) {
    return is(other) && operands.equals(List.of(arguments));
  }

  public List<Value> operands() {
    return operands;
  }

  public Value operand(int position) {
    return operands.get(position);
  }

  public Value lastOperand() {
    return operands.get(operands.size() - 1);
  }

  public List<Value> results() {
    return results;
  }

  public Value result() {
    return results.get(0);
  }

  public List<Value> parameters() {
    return parameters;
  }

  public List<Region> regions() {
    return regions;
  }

  public Region region(int position) {
    return regions.get(position);
  }

  public Role role() {
    return role;
  }

  public Origin origin() {
    return origin;
  }

  public Node withOp(Op newOp) {
    return new Node(newOp, operands, results, parameters, regions, role, origin);
  }

  public Node withOperands(List<Value> newOperands) {
    return new Node(op, newOperands, results, parameters, regions, role, origin);
  }

  public Node withResults(List<Value> newResults) {
    return new Node(op, operands, newResults, parameters, regions, role, origin);
  }

  public Node withParameters(List<Value> newParameters) {
    return new Node(op, operands, results, newParameters, regions, role, origin);
  }

  public Node withRegions(List<Region> newRegions) {
    return new Node(op, operands, results, parameters, newRegions, role, origin);
  }

  public Node withRole(Role newRole) {
    return new Node(op, operands, results, parameters, regions, newRole, origin);
  }

  public Node withOrigin(Origin newOrigin) {
    return new Node(op, operands, results, parameters, regions, role, newOrigin);
  }

  /** Whether it is a call such as that of {@code exp}, which costs many operators. */
  public boolean isSlowFunction() {
    return op instanceof Library library
        && library.function().filter(function -> !function.isCheap()).isPresent();
  }

  public boolean isLoop() {
    return op instanceof Control.For || op instanceof Control.While;
  }

  /** Whether it is one of the two ends of a {@link TapeRecord}. */
  public boolean isTape() {
    return op instanceof Op.Save || op instanceof Op.Restore;
  }

  public boolean is(Conduct.Trait trait) {
    return op instanceof Foreign foreign && foreign.conduct().has(trait);
  }

  /** Whether equal operands always give equal results, and nothing is written. It may throw. */
  public boolean isRepeatable() {
    return op instanceof Primitive
        || op instanceof Library
        || op == Memory.LENGTH
        || (op instanceof TensorOp query && query.isQuery())
        || op instanceof ObjectOp.Cast
        || op instanceof ObjectOp.Test
        || op instanceof ObjectOp.Resolve
        || op instanceof ObjectOp.RequireNonNull
        || reads(Field.Mutability.FIXED)
        || is(Conduct.Trait.REPEATABLE);
  }

  /** Whether it reads an element or a field that gives the same again until this thread writes it. */
  public boolean isRead() {
    return op == Memory.LOAD || reads(Field.Mutability.FINAL) || reads(Field.Mutability.MUTABLE);
  }

  private boolean reads(Field.Mutability mutability) {
    return op instanceof ObjectOp.Get get && get.field().mutability() == mutability;
  }

  /** Whether it may run anywhere that its operands are defined, any number of times. */
  public boolean isPure() {
    return isRepeatable() && !isPartial();
  }

  /** Whether some operands make it throw. */
  public boolean isPartial() {
    if (op == Primitive.DIVIDE || op == Primitive.REMAINDER) {
      return !result().type().isFloating()
          && (!operand(1).isConstant() || operand(1).is(0));
    }
    if (op instanceof Library library) {
      return library.mayThrow();
    }
    if (op instanceof ObjectOp.Access access) {
      return !access.field().isStatic();
    }
    if (op instanceof ObjectOp.Cast cast) {
      return cast.checked();
    }
    return op instanceof Memory
        ? op != Memory.LITERAL
        : op instanceof Routine
            || op instanceof TensorOp
            || op instanceof Launch
            || op instanceof ObjectOp.Resolve
            || op instanceof ObjectOp.RequireNonNull;
  }

  /** Whether it must run even if nothing uses its results. Regions and callees do not count. */
  public boolean hasEffect() {
    if (op instanceof Foreign) {
      return !isRepeatable();
    }
    return is(Control.THROW)
        || op instanceof Control.Fork
        || (op instanceof Steering steering && steering.hasEffect())
        || op instanceof StripRoutine
        || (op instanceof TensorOp tensor && !tensor.isQuery() && results.isEmpty())
        || op instanceof Launch.Scatter
        || (op instanceof Routine routine && routine.hasEffect())
        || is(Control.CAUGHT)
        || op instanceof Control.Dispatch
        || (op instanceof ObjectOp.New made && made.of().kind() == ClassInfo.Kind.EXTENSION)
        || reads(Field.Mutability.VOLATILE)
        || op.writes()
        || (role == Role.PRIMAL && isPartial());
  }

  /** Visits this node and then every node inside it, in order. */
  public void forEachNode(Consumer<Node> visitor) {
    visitor.accept(this);
    regions.forEach(region -> region.forEachNode(visitor));
  }

  /** Whether this node, or one inside it, passes the test. */
  public boolean anyNode(Predicate<Node> test) {
    return test.test(this) || regions.stream().anyMatch(region -> region.anyNode(test));
  }

  /** Its operands that are not constants, and then what it captures. */
  public Set<Value> inputs() {
    Set<Value> inputs = new LinkedHashSet<>(Lists.filter(operands, value -> !value.isConstant()));
    if (!regions.isEmpty()) {
      inputs.addAll(captured());
    }
    return inputs;
  }

  /** The values from outside that its regions use, in order of first use. */
  public Set<Value> captured() {
    Set<Value> used = new LinkedHashSet<>();
    regions.forEach(region -> used.addAll(region.captured()));
    parameters.forEach(used::remove);
    return used;
  }

  @Override
  public String toString() {
    return results + " = " + op + " " + operands + " at " + origin.line();
  }
}
