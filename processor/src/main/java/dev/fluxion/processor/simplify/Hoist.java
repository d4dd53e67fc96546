package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Moves what does not change from one iteration to the next in front of its loop. An element that
 * is read there once is also saved once, and its adjoint is summed in a register.
 *
 * <p>A read that may throw moves only if nothing with an effect precedes it, and under a test that
 * the loop runs. So only if two reads of one iteration both fail may the other be reported.
 */
public final class Hoist extends Rewriter {
  private final Heap heap;
  private final Writes writes;
  private final boolean bodies;
  private final Map<Value, Node> definitions;

  /** What each loop index that is never negative stays below. */
  private final Map<Value, Value> limits = new HashMap<>();

  private Hoist(Procedure procedure, Heap heap, Writes writes, boolean bodies) {
    super(procedure);
    this.heap = heap;
    this.writes = writes;
    this.bodies = bodies;
    definitions = procedure.body().definitions();
  }

  public static Program run(Program program) {
    return run(program, true);
  }

  /** Hoists only from the tests of loops, which is what {@link CountLoops} needs. */
  public static Program fromTests(Program program) {
    return run(program, false);
  }

  /** The ascending loop that a node guards, if it is the test that this pass puts around one. */
  public static Optional<Loop> loopGuardedBy(Node node, Map<Value, Node> definitions) {
    List<Node> arm = node.is(Control.IF) ? node.region(0).nodes() : List.of();
    Node test = arm.isEmpty() ? null : definitions.get(node.operand(0));
    if (test == null || !test.is(Primitive.GREATER)) {
      return Optional.empty();
    }
    return Optional.of(new Loop(arm.get(arm.size() - 1)))
        .filter(
            loop -> loop.isCounted() && test.operands().equals(List.of(loop.to(), loop.from())));
  }

  private static Program run(Program program, boolean bodies) {
    Heap heap = new Heap(program);
    Writes writes = new Writes(program, heap);
    return program.map(procedure -> new Hoist(procedure, heap, writes, bodies).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node original) {
    Loop view = new Loop(original);
    if (view.isCounted()
        && view.step() > 0
        && view.from().isConstant()
        && view.from().number().intValue() >= 0) {
      limits.put(view.index(), view.to());
    }
    Node node = withRewrittenRegions(original);
    if (!node.isLoop() || new Loop(node).team() != null) {
      builder.append(node);
      return;
    }
    BitSet written = writes.of(node);
    if (!new Loop(node).isCounted()) {
      // A test runs at least once, so it needs no guard.
      List<Node> hoisted = invariants(node, node.region(0), written, true);
      hoisted.forEach(builder::append);
      node = node.withRegions(List.of(without(node.region(0), hoisted), node.region(1)));
    }
    if (bodies) {
      hoistFromBody(new Loop(node), written);
    } else {
      builder.append(node);
    }
  }

  private void hoistFromBody(Loop loop, BitSet written) {
    Node node = loop.node();
    List<Node> risky = worthwhile(invariants(node, loop.body(), written, loop.isCounted()));
    if (risky.stream().noneMatch(hoisted -> Heap.isLoad(hoisted) && !isInBounds(hoisted))) {
      List<Node> safe = worthwhile(invariants(node, loop.body(), written, false));
      safe.forEach(builder::append);
      builder.append(loop.withBody(without(loop.body(), safe)));
      return;
    }
    List<Value> results = Lists.map(node.results(), Value::fresh);
    Node inner = loop.withBody(without(loop.body(), risky)).withResults(results);
    Value runs = Math.abs(loop.step()) == 1
        ? builder.compare(Primitive.GREATER, loop.end(builder), loop.lowest(builder))
        : builder.compare(
            loop.step() > 0 ? Primitive.LESS : Primitive.GREATER, loop.from(), loop.to());
    builder.branch(
        runs,
        new Region(Lists.concat(risky, List.of(inner)), results),
        new Region(List.of(), loop.initial()),
        node.results());
  }

  private List<Node> invariants(Node loop, Region region, BitSet written, boolean mayThrow) {
    Set<Value> varying = new HashSet<>(loop.parameters());
    List<Node> invariant = new ArrayList<>();
    boolean afterEffect = false;
    boolean afterCheck = false;
    for (Node node : region.nodes()) {
      boolean reads = node.isRead() && !heap.accessedBy(node).intersects(written);
      // A derived read is safe only because the user's own checks come before it.
      boolean blocked = !mayThrow || (node.role() == Role.PRIMAL ? afterEffect : afterCheck);
      boolean movable = isPure(node)
          || (reads && isInBounds(node))
          || (!blocked && (reads || node.isRepeatable()));
      if (movable && Collections.disjoint(varying, node.inputs())) {
        invariant.add(node);
      } else {
        varying.addAll(node.results());
        afterEffect |= node.anyNode(Hoist::isObservable);
        afterCheck |=
            node.anyNode(n -> n.role() == Role.PRIMAL && (n.hasEffect() || isObservable(n)));
      }
    }
    return invariant;
  }

  /** Whether a read is at the index of a loop around it that runs over the whole of its array. */
  private boolean isInBounds(Node load) {
    if (!load.is(Memory.LOAD)) {
      return !load.isPartial();
    }
    Value limit = limits.get(load.operand(1));
    Node length = definitions.get(limit);
    Node array = definitions.get(load.operand(0));
    return (length != null && length.is(Memory.LENGTH) && length.operand(0).equals(load.operand(0)))
        || (array != null && array.is(Memory.NEW) && array.operand(0).equals(limit));
  }

  private static boolean isPure(Node node) {
    return !node.anyNode(inner -> !inner.isPure() && !inner.is(Control.IF));
  }

  private static boolean isObservable(Node node) {
    return node.op() instanceof Control.Invocation
        || node.op().writes()
        || (node.hasEffect() && !node.isPartial());
  }

  /** Leaves out the index arithmetic and tests that nothing else needs, which reads better where it is. */
  private static List<Node> worthwhile(List<Node> invariant) {
    Set<Value> needed = new HashSet<>();
    List<Node> chosen = new ArrayList<>();
    for (Node node : Lists.reversed(invariant)) {
      boolean trivial = !node.results().isEmpty()
          && node.op() instanceof Primitive op
          && (op == Primitive.ADD || op == Primitive.SUBTRACT || op.isComparison())
          && !node.result().type().isFloating();
      if (!trivial || needed.contains(node.result())) {
        chosen.add(node);
        needed.addAll(node.inputs());
      }
    }
    return Lists.reversed(chosen);
  }

  private static Region without(Region region, List<Node> hoisted) {
    Set<Node> gone = new HashSet<>(hoisted);
    return new Region(Lists.filter(region.nodes(), node -> !gone.contains(node)), region.yields());
  }
}
