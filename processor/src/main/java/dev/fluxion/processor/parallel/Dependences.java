package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks the promise that a loop's iterations are independent.
 *
 * <p>A dependence that is sure to be there is an error. Where one is likely, such as a histogram or
 * a log, the loop stays on one thread, which is right either way. For the rest the user is trusted.
 */
final class Dependences {
  final Map<Node, Problem> problems = new LinkedHashMap<>();

  private final Iteration iteration;
  private final Heap heap;
  private boolean serial;
  private boolean readsOthersElements;

  Dependences(Iteration iteration, Heap heap) {
    this.iteration = iteration;
    this.heap = heap;
    serial = !iteration.loop.isCounted();
    checkCarried(iteration.loop);
    List<Node> nodes = Lists.filter(iteration.nodes, node -> !heap.isDoomed(node));
    nodes.stream().filter(node -> node.op() instanceof Foreign).forEach(this::checkForeign);
    if (iteration.loop.isCounted()) {
      List<Access> accesses = accesses(nodes);
      accesses.stream().filter(Access::writes).forEach(write -> checkWrite(write, accesses));
    }
  }

  /** The team that may run the loop, unless it must stay on one thread. */
  Optional<Control.Team> team() {
    return serial ? Optional.empty() : Optional.of(new Control.Team(readsOthersElements));
  }

  private void checkCarried(Loop loop) {
    Set<Value> counters = new HashSet<>();
    if (!loop.isCounted()) {
      loop.test().forEachUse(counters::add);
      counters.addAll(Induction.of(loop).keySet());
    }
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      if (!counters.contains(carried) && Reduction.of(loop, i).isEmpty()) {
        Node change = iteration.definitionOf(loop.body().yields().get(i)).orElse(loop.node());
        refuse(change, carried.name() + " takes its value from one iteration to the next");
      }
    }
  }

  private void checkForeign(Node node) {
    String description = ((Foreign) node.op()).description();
    boolean onShared = node.operands().isEmpty() || !iteration.differs(node.operand(0));
    if (node.is(Conduct.Trait.WRITES_FIELD) && (node.operands().size() == 1 || onShared)) {
      refuseIfCertain(node, "each of them writes " + description);
    } else if (node.is(Conduct.Trait.DRAWS) && onShared) {
      refuseIfCertain(node, "they all draw from one random generator");
    } else if (onShared
        && (node.is(Conduct.Trait.LEAKS_TEXT)
            || (node.is(Conduct.Trait.LEAKS) && isCommand(node)))) {
      serial = true;
    } else if (node.is(Conduct.Trait.LEAKS)
        && node.operands().stream().noneMatch(v -> v.type() instanceof ObjectType)) {
      serial |= isCommand(node);
    }
  }

  /** Whether foreign code gives no answer worth having, and so is there for its effect. */
  private static boolean isCommand(Node node) {
    return node.results().isEmpty() || node.result().type() == Scalar.BOOLEAN;
  }

  private List<Access> accesses(List<Node> nodes) {
    BitSet outer = (BitSet) heap.shared().clone();
    iteration.loop.node().captured().forEach(value -> outer.or(heap.reachable(value)));
    List<Access> accesses = new ArrayList<>();
    for (Node node : nodes) {
      if (!(node.op() instanceof Memory op)
          || op == Memory.LENGTH
          || op == Memory.NEW
          || op == Memory.LITERAL) {
        continue;
      }
      for (int position : op == Memory.ARRAYCOPY ? List.of(0, 2) : List.of(0)) {
        Value array = node.operand(position);
        boolean fresh = iteration
            .definitionOf(array)
            .filter(n -> n.op() instanceof Memory && !n.is(Memory.LOAD))
            .isPresent();
        if (!fresh && heap.pointsTo(array).intersects(outer)) {
          accesses.add(Access.of(node, position, iteration, heap));
        }
      }
    }
    return accesses;
  }

  private void checkWrite(Access write, List<Access> accesses) {
    String array = write.root().name().isEmpty() ? "one array" : write.root().name();
    if (!write.differs() && !write.isReduction(iteration)) {
      refuseIfCertain(write.node(), "they all write the same elements of " + array);
      return;
    }
    Optional<Access.Share> share = write.share(iteration);
    for (Access other : accesses) {
      if (!other.locations().intersects(write.locations())) {
        continue;
      }
      if (write.meets(other, iteration)) {
        serial = true;
        if (!iteration.isConditional(other.node())
            && !(write.isReduction(iteration) && isPartOfReduction(other, accesses))) {
          String use = other.writes() ? "writes" : "reads";
          refuseIfCertain(
              write.node(), "one writes an element of " + array + " that another " + use);
        }
      } else if (share.isEmpty() || !share.equals(other.share(iteration))) {
        boolean reads = !other.writes() || other.node().is(Memory.SORT);
        serial |= share.isEmpty()
            ? reads
            : other.writes() && other.root().equals(write.root()) && other.isReduction(iteration);
        readsOthersElements |=
            reads && write.locations().stream().anyMatch(l -> !heap.isOutside(l));
      }
    }
  }

  private boolean isPartOfReduction(Access access, List<Access> accesses) {
    List<Value> address = access.node().operands().stream().limit(2).toList();
    return accesses.stream()
        .anyMatch(store -> store.isReduction(iteration)
            && store.node().operands().subList(0, 2).equals(address));
  }

  private void refuseIfCertain(Node node, String why) {
    serial = true;
    if (!iteration.isConditional(node)) {
      refuse(node, why);
    }
  }

  private void refuse(Node node, String why) {
    problems.putIfAbsent(node, Message.PARALLEL_DEPENDENCE.at(node.origin(), why));
  }
}
