package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Bits;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An index of what one iteration of a loop runs, callees included, but for the paths that only throw.
 *
 * <p>A <i>step</i> runs again as a whole or not at all: a single operation, the call of a passive function,
 * or a {@code try} that has no derivative. Branches, loops and other calls only hold steps.
 */
final class LoopBody {
  final Program program;
  final Heap heap;
  final Loop loop;

  /** Each step, with the nodes that it runs. */
  final Map<Node, List<Node>> steps = new LinkedHashMap<>();

  /** The nodes that hold steps. */
  final List<Node> structures = new ArrayList<>();

  /** The locations of what an iteration makes. */
  final BitSet made = new BitSet();

  private final BitSet local;
  private final Set<Value> given;
  private final Predicate<Node> isWholeTry;
  private final Map<Value, Node> definitions = new HashMap<>();
  private final Map<Value, List<Value>> sources = new HashMap<>();
  private final Map<Node, List<Node>> stepsRunning = new HashMap<>();
  private final Map<Node, Node> parents = new HashMap<>();
  private final Map<Node, Procedure.Id> owners = new HashMap<>();
  private final Map<Procedure.Id, List<Node>> calls = new HashMap<>();
  private final Deque<Procedure> pending = new ArrayDeque<>();

  LoopBody(Program program, Heap heap, Loop loop, Predicate<Node> isWholeTry) {
    this.program = program;
    this.heap = heap;
    this.loop = loop;
    this.isWholeTry = isWholeTry;
    given = new HashSet<>(Lists.concat(loop.node().captured(), loop.carried()));
    Lists.forEachPair(loop.body().yields(), loop.carried(), this::copy);
    index(loop.body(), null);
    while (!pending.isEmpty()) {
      Procedure callee = pending.remove();
      callee.body().nodes().forEach(node -> owners.put(node, callee.id()));
      index(callee.body(), null);
    }
    BitSet outliving = Bits.union(heap.shared(), heap.identified());
    Lists.concat(loop.node().inputs(), loop.carried())
        .forEach(value -> outliving.or(heap.pointsTo(value)));
    local = (BitSet) made.clone();
    local.andNot(heap.reachable(outliving));
  }

  private void index(Region region, @Nullable Node parent) {
    for (Node node : region.alwaysThrows() ? List.<Node>of() : region.nodes()) {
      if (parent != null) {
        parents.put(node, parent);
      }
      if (isStep(node)) {
        List<Node> parts = Lists.filter(
            Reach.nodesUnder(List.of(new Region(List.of(node), List.of())), program),
            part -> !heap.isDoomed(part));
        steps.put(node, parts);
        parts.forEach(part -> Maps.add(stepsRunning, part, node));
        parts.forEach(this::note);
        continue;
      }
      structures.add(node);
      note(node);
      node.regions().forEach(inner -> index(inner, node));
      if (node.op() instanceof Control.Call call) {
        if (!calls.containsKey(call.callee())) {
          pending.add(program.callee(node));
        }
        Maps.add(calls, call.callee(), node);
      }
    }
  }

  private boolean isStep(Node node) {
    if (node.op() instanceof Control.Call) {
      return program.callee(node).passive();
    }
    return node.regions().isEmpty() || (node.op() instanceof Control.Try && isWholeTry.test(node));
  }

  private void note(Node node) {
    node.results().forEach(result -> definitions.put(result, node));
    node.parameters().forEach(parameter -> definitions.put(parameter, node));
    program.forEachCopyAt(node, this::copy);
    if (!node.isRepeatable()) {
      made.or(heap.madeBy(node));
    }
  }

  private void copy(Value from, Value to) {
    Maps.add(sources, to, from);
  }

  /** Every node that a step runs. */
  Set<Node> parts() {
    return stepsRunning.keySet();
  }

  /** The steps that run a node. A passive function may have several calls. */
  List<Node> stepsRunning(Node part) {
    return stepsRunning.getOrDefault(part, List.of());
  }

  /** Whether the loop captures or carries a value. */
  boolean isGivenToIterations(Value value) {
    return given.contains(value);
  }

  Optional<Node> definitionOf(Value value) {
    return Optional.ofNullable(definitions.get(value));
  }

  /** The values of which one is a copy. A carried value comes from the iteration before. */
  List<Value> sourcesOf(Value value) {
    return sources.getOrDefault(value, List.of());
  }

  /** The branch or loop around a step or a structure, or the calls of its function. */
  List<Node> holdersOf(Node node) {
    return parents.containsKey(node)
        ? List.of(Maps.get(parents, node))
        : calls.getOrDefault(owners.get(node), List.of());
  }

  /** Whether a step or a structure is inside a node that passes the test. */
  boolean isUnder(Node node, Predicate<Node> test) {
    return Reach.from(holdersOf(node), this::holdersOf).stream().anyMatch(test);
  }

  /** Those of some locations that outlive an iteration. */
  BitSet lasting(BitSet locations) {
    return Bits.filter(locations, location -> !local.get(location));
  }

  /** The union of some locations for each node that a step runs. */
  BitSet over(Node step, Function<Node, BitSet> locations) {
    return Maps.get(steps, step).stream().map(locations).reduce(new BitSet(), Bits::union);
  }
}
