package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Folds constants, applies {@link Identities}, reuses values that are already computed or stored,
 * and removes branches and carried values that decide nothing.
 */
public final class Fold extends Rewriter {
  private final Map<Value, Node> definitions = new HashMap<>();
  private final Map<Expression, Value> available = new HashMap<>();
  private final Deque<List<Expression>> scopes = new ArrayDeque<>();
  private final ObjectIdentities objects = new ObjectIdentities(this::definitionOf);
  private final Identities identities = new Identities(this::definitionOf, this::make);
  private final MemoryVersions versions = new MemoryVersions();

  /** The role of the nodes that take the place of the current one. */
  private Role role = Role.DERIVED;

  private record Expression(Op op, List<Value> operands, Type type, int memoryVersion) {}

  private Fold(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(Fold::of);
  }

  public static Procedure of(Procedure procedure) {
    return new Fold(procedure).rewrite(procedure);
  }

  @Override
  public Region rewrite(Region region) {
    return scoped(() -> splice(region));
  }

  /** Builds a region, and then forgets what holds only inside it. */
  private Region scoped(Supplier<List<Value>> action) {
    scopes.push(new ArrayList<>());
    Region rewritten = builder.region(action);
    scopes.pop().forEach(available::remove);
    return rewritten;
  }

  @Override
  protected void rewrite(Node node) {
    role = node.role() == Role.LINEAR ? Role.LINEAR : Role.DERIVED;
    if (node.is(Control.IF)) {
      branch(node);
    } else if (node.isLoop()) {
      loop(new Loop(node));
    } else if (node.op() instanceof Control.Choice) {
      versions.noteWrites(node);
      builder.append(withRewrittenRegions(node));
    } else if (node.is(ObjectOp.REQUIRE_NON_NULL)) {
      if (!isKnownNonNull(node.operand(0))) {
        append(node);
      }
    } else if ((node.isRepeatable() && !node.results().isEmpty()) || node.isRead()) {
      Value simplified = simplify(node);
      boolean sameKind = definitionOf(simplified)
          .filter(other -> (other.role() == Role.PRIMAL) == (node.role() == Role.PRIMAL))
          .isPresent();
      if (sameKind && node.result().type() != Scalar.INT) {
        supersede(node.result(), simplified);
      } else {
        replace(node.result(), simplified);
      }
    } else if (node.op() instanceof Memory op && op.isUpdate() && node.role() != Role.PRIMAL) {
      update(op, node);
    } else {
      append(node);
    }
  }

  private Value simplify(Node node) {
    Optional<Value> simpler = Optional.empty();
    if (ObjectNodes.comparedWithNull(node).filter(this::isKnownNonNull).isPresent()) {
      simpler = Optional.of(node.is(Primitive.EQUAL) ? Value.FALSE : Value.TRUE);
    } else if (node.op() instanceof Primitive op) {
      simpler = identities.simplify(op, node);
    } else if (node.op() instanceof ObjectOp op) {
      simpler = objects.simplify(op, node);
    } else if (node.is(Memory.LENGTH)) {
      simpler = definitionOf(node.operand(0)).flatMap(Fold::lengthOf);
    } else if (node.is(Library.TRIPS)) {
      simpler = trips(node.operand(0), node.operand(1), node.operand(2));
    }
    if (simpler.isPresent()) {
      return simpler.get();
    }
    int version = node.isRead() ? versions.of(node) : 0;
    Expression expression =
        new Expression(node.op(), node.operands(), node.result().type(), version);
    Value known = available.get(expression);
    if (known != null) {
      return known;
    }
    remember(expression, append(node).result());
    return node.result();
  }

  private static Optional<Value> lengthOf(Node allocation) {
    if (allocation.is(Memory.LITERAL)) {
      return Optional.of(Value.integer(allocation.operands().size()));
    }
    return allocation.is(Memory.NEW) ? Optional.of(allocation.operand(0)) : Optional.empty();
  }

  private Optional<Value> trips(Value from, Value to, Value step) {
    if (step.is(1) && from.isConstant() && to.isConstant()) {
      long distance = to.number().longValue() - from.number().longValue();
      return Optional.of(distance)
          .filter(d -> d <= Integer.MAX_VALUE)
          .map(d -> Value.number(Scalar.INT, Math.max(0, d)));
    }
    boolean toLength = definitionOf(to).filter(node -> node.is(Memory.LENGTH)).isPresent();
    return step.is(1) && from.is(0) && toLength ? Optional.of(to) : Optional.empty();
  }

  private Value make(Op op, List<Value> operands) {
    List<Value> result = List.of(Value.of(operands.get(0).type()));
    return simplify(new Node(op, operands, result, List.of(), List.of(), role, builder.origin()));
  }

  private void update(Memory op, Node node) {
    Node negation =
        definitionOf(node.lastOperand()).filter(n -> n.is(Primitive.NEGATE)).orElse(null);
    if (negation != null && node.lastOperand().name().isEmpty()) {
      List<Value> operands = List.of(node.operand(0), node.operand(1), negation.operand(0));
      append(node.withOp(op == Memory.DEDUCT ? Memory.ACCUMULATE : Memory.DEDUCT)
          .withOperands(operands));
    } else if (!node.lastOperand().is(0)) {
      append(node);
    }
  }

  private Node append(Node node) {
    builder.append(node);
    node.results().forEach(result -> definitions.put(result, node));
    versions.noteWrites(node);
    if ((node.is(Memory.STORE) || node.op() instanceof ObjectOp.Put)
        && !node.lastOperand().isNull()) {
      Value stored = node.lastOperand();
      Op read = node.op() instanceof ObjectOp.Put put ? new ObjectOp.Get(put.field()) : Memory.LOAD;
      List<Value> address = node.operands().subList(0, node.operands().size() - 1);
      remember(new Expression(read, address, stored.type(), versions.of(node)), stored);
    }
    if (node.role() == Role.PRIMAL
        && node.isPartial()
        && dereferences(node)
        && !isKnownNonNull(node.operand(0))) {
      remember(nullCheck(node.operand(0)), Value.TRUE);
    }
    return node;
  }

  private static boolean dereferences(Node node) {
    return node.op() instanceof ObjectOp.Access
        || node.is(ObjectOp.REQUIRE_NON_NULL)
        || node.is(Memory.LENGTH)
        || (node.op() instanceof Memory op && op.isElementAccess());
  }

  private boolean isKnownNonNull(Value reference) {
    return objects.isNeverNull(reference) || available.containsKey(nullCheck(reference));
  }

  private Expression nullCheck(Value reference) {
    return new Expression(
        ObjectOp.REQUIRE_NON_NULL, List.of(objects.uncast(reference)), Scalar.BOOLEAN, 0);
  }

  private void remember(Expression expression, Value value) {
    available.put(expression, value);
    scopes.element().add(expression);
  }

  private void branch(Node node) {
    Value condition = decide(node.operand(0));
    if (condition.isConstant()) {
      replace(node.results(), splice(node.region(condition.equals(Value.TRUE) ? 0 : 1)));
      return;
    }
    Node branch = node.withRegions(List.of(
        assuming(condition, true, node.region(0)), assuming(condition, false, node.region(1))));
    List<Region> arms = branch.regions();
    BitSet kept = new BitSet();
    for (int i = 0; i < node.results().size(); i++) {
      Value result = node.results().get(i);
      Value ifTrue = arms.get(arms.get(0).alwaysThrows() ? 1 : 0).yields().get(i);
      Value ifFalse = arms.get(arms.get(1).alwaysThrows() ? 0 : 1).yields().get(i);
      boolean visible =
          Lists.filter(arms, arm -> !arm.alwaysThrows()).size() == 2 || ifTrue.isConstant();
      Optional<Value> simpler = visible
          ? identities
              .select(condition, ifTrue, ifFalse)
              .or(() -> nullOrItself(condition, ifTrue, ifFalse))
          : Optional.empty();
      simpler.ifPresent(value -> replace(result, value));
      kept.set(i, simpler.isEmpty());
    }
    if (kept.isEmpty() && arms.stream().allMatch(arm -> arm.nodes().isEmpty())) {
      return;
    }
    builder.append(branch
        .withRegions(Lists.map(arms, arm -> arm.withYields(Lists.at(arm.yields(), kept::get))))
        .withResults(Lists.at(node.results(), kept::get)));
    if (arms.get(0).alwaysThrows() != arms.get(1).alwaysThrows()) {
      assume(condition, arms.get(1).alwaysThrows());
    }
  }

  /** Simplifies {@code x == null ? null : x}. */
  private Optional<Value> nullOrItself(Value condition, Value ifTrue, Value ifFalse) {
    return definitionOf(condition)
        .filter(test -> test.is(Primitive.EQUAL) && ifTrue.isNull())
        .flatMap(ObjectNodes::comparedWithNull)
        .filter(ifFalse::equals);
  }

  /** Rewrites an arm, in which its branch's condition is decided. */
  private Region assuming(Value condition, boolean holds, Region arm) {
    return scoped(() -> {
      assume(condition, holds);
      return Lists.map(splice(arm), this::decide);
    });
  }

  private void assume(Value condition, boolean holds) {
    Value subject = unnegated(condition);
    remember(outcome(subject), Value.constant(Scalar.BOOLEAN, holds == subject.equals(condition)));
  }

  private static Expression outcome(Value condition) {
    return new Expression(Control.IF, List.of(condition), Scalar.BOOLEAN, 0);
  }

  /** A value, or the constant that a branch on the way here has shown it to be. */
  private Value decide(Value value) {
    Value subject = unnegated(value);
    Value known = value.type() == Scalar.BOOLEAN ? available.get(outcome(subject)) : null;
    return known == null
        ? value
        : Value.constant(Scalar.BOOLEAN, known.equals(Value.TRUE) == subject.equals(value));
  }

  private Value unnegated(Value value) {
    return definitionOf(value)
        .filter(node -> node.is(Primitive.NOT))
        .map(node -> node.operand(0))
        .orElse(value);
  }

  private void loop(Loop original) {
    BitSet changes = new BitSet();
    for (int i = 0; i < original.carried().size(); i++) {
      Value next = original.body().yields().get(i);
      Value initial = original.initial().get(i);
      if (next.equals(original.carried().get(i)) || resolve(next).equals(initial)) {
        replace(original.carried().get(i), initial);
        replace(original.node().results().get(i), initial);
      } else {
        changes.set(i);
      }
    }
    Node node = original.keeping(changes::get);
    // What any iteration writes, the next may read.
    node.forEachNode(versions::noteWrites);
    Loop loop = new Loop(withRewrittenRegions(node));
    if (!loop.isCounted()
        && loop.test().yields().get(0).equals(Value.FALSE)
        && loop.test().nodes().isEmpty()) {
      replace(node.results(), loop.initial());
    } else {
      builder.append(loop.node());
    }
  }

  private Optional<Node> definitionOf(Value value) {
    return Optional.ofNullable(definitions.get(value));
  }
}
