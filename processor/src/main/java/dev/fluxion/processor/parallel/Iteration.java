package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One iteration of a parallel loop, with everything that it calls, and how its values vary. */
final class Iteration {
  final Loop loop;

  /** Every node, in order. A function with several callers appears once. */
  final List<Node> nodes = new ArrayList<>();

  private final Program program;
  private final CallGraph calls;
  private final Heap heap;
  private final BitSet written;
  private final Map<Value, Node> definitions = new HashMap<>();
  private final Map<Value, Value> arguments = new HashMap<>();
  private final Map<Value, Loop> innerLoops = new HashMap<>();
  private final Set<Procedure.Id> entered = new HashSet<>();
  private final Set<Value> changing = new HashSet<>();
  private final Set<Value> differing = new HashSet<>();
  private final Set<Value> used = new HashSet<>();
  private final Set<Node> conditional = new HashSet<>();

  Iteration(Loop loop, Program program, CallGraph calls, Heap heap, Writes writes) {
    this.loop = loop;
    this.program = program;
    this.calls = calls;
    this.heap = heap;
    written = writes.of(loop.node());
    mark(loop.node().parameters(), true, true);
    walk(loop.body(), false);
  }

  private void walk(Region region, boolean inSomeIterations) {
    used.addAll(region.yields());
    for (Node node : region.nodes()) {
      nodes.add(node);
      used.addAll(node.operands());
      if (inSomeIterations) {
        conditional.add(node);
      }
      node.results().forEach(result -> definitions.put(result, node));
      Set<Value> inputs = node.inputs();
      boolean unknown = node.anyNode(this::isUnpredictable);
      boolean differs = unknown || inputs.stream().anyMatch(this::differs);
      mark(node.results(), differs || !inputs.stream().allMatch(this::isInvariant), differs);
      if (node.op() instanceof Control.For) {
        Loop inner = new Loop(node);
        boolean rangeDiffers = differs(inner.from()) || differs(inner.to());
        innerLoops.put(inner.index(), inner);
        mark(List.of(inner.index()), true, rangeDiffers);
        mark(inner.carried(), true, differs);
        walk(inner.body(), inSomeIterations || rangeDiffers);
      } else if (node.op() instanceof Control.Call) {
        enter(node, inSomeIterations);
      } else {
        mark(node.parameters(), true, differs);
        // What runs under a lock is safe to share, and so is no certain dependence.
        boolean skips =
            node.is(Control.IF) ? differs(node.operand(0)) : differs || node.is(Control.LOCK);
        node.regions().forEach(inner -> walk(inner, inSomeIterations || skips));
      }
    }
  }

  private boolean isUnpredictable(Node node) {
    return node.isRead()
        ? heap.accessedBy(node).intersects(written)
        : !node.isRepeatable() && node.regions().isEmpty() && !node.results().isEmpty();
  }

  private void enter(Node call, boolean inSomeIterations) {
    Procedure callee = program.callee(call);
    if (!entered.add(callee.id())) {
      return;
    }
    boolean onlyCall = calls.sitesOf(callee.id()).size() == 1;
    if (onlyCall) {
      Lists.forEachPair(
          callee.parameters(),
          call.operands(),
          (p, argument) -> arguments.put(p, resolve(argument)));
    } else {
      mark(callee.parameters(), true, true);
    }
    walk(callee.body(), inSomeIterations || !onlyCall);
  }

  private void mark(List<Value> values, boolean changes, boolean differs) {
    if (changes) {
      changing.addAll(values);
    }
    if (differs) {
      differing.addAll(values);
    }
  }

  /** The argument that a callee's parameter stands for. */
  Value resolve(Value value) {
    return arguments.getOrDefault(value, value);
  }

  /** The value that a reference was before any casts. */
  Value identityOf(Value reference) {
    return definitionOf(reference)
        .filter(node -> node.op() instanceof ObjectOp.Cast)
        .map(cast -> identityOf(cast.operand(0)))
        .orElse(resolve(reference));
  }

  Optional<Node> definitionOf(Value value) {
    return Optional.ofNullable(definitions.get(resolve(value)));
  }

  /** The counted loop within the iteration whose index a value is. */
  Optional<Loop> loopOf(Value index) {
    return Optional.ofNullable(innerLoops.get(resolve(index)));
  }

  LinearForm formOf(Value index) {
    return LinearForm.of(index, this::definitionOf, this::resolve);
  }

  /** Whether a value is one and the same throughout the loop. */
  boolean isInvariant(Value value) {
    return !changing.contains(resolve(value));
  }

  /** Whether a value, or the run of values that it takes, may differ between iterations. */
  boolean differs(Value value) {
    return differing.contains(resolve(value));
  }

  boolean isUsed(Value value) {
    return used.contains(value);
  }

  /** Whether some iterations may run a node and others not. */
  boolean isConditional(Node node) {
    return conditional.contains(node);
  }
}
