package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Follows a running total through a loop's body. */
final class ReductionChain {
  private final Set<Value> links = new HashSet<>();
  private final Set<Reduction> kinds = new LinkedHashSet<>();
  private final Map<Value, Node> comparisons = new HashMap<>();

  /** The comparisons that another condition may turn to false. */
  private final Set<Value> guarded = new HashSet<>();

  private final Set<Procedure.Id> entered = new HashSet<>();
  private final Function<Node, Optional<Procedure>> callees;

  ReductionChain(Function<Node, Optional<Procedure>> callees) {
    this.callees = callees;
  }

  /** See {@link Reduction#allOf}. A value that is only carried counts as a sum. */
  List<Reduction> kinds(Loop loop, int position) {
    links.add(loop.carried().get(position));
    if (!follow(loop) || !links.contains(loop.body().yields().get(position))) {
      return List.of();
    }
    return kinds.isEmpty() ? List.of(Reduction.SUM) : List.copyOf(kinds);
  }

  /** Whether the loop does nothing with the links but combine and carry them. */
  private boolean follow(Loop loop) {
    if (!loop.node().regions().stream().allMatch(this::follow)) {
      return false;
    }
    List<Value> yields = loop.body().yields();
    return loop.body().alwaysThrows()
        || IntStream.range(0, yields.size())
            .allMatch(i ->
                links.contains(yields.get(i)) == links.contains(loop.carried().get(i)));
  }

  private boolean follow(Region region) {
    return region.nodes().stream().allMatch(this::follow)
        && region.yields().stream().noneMatch(comparisons::containsKey);
  }

  private boolean follow(Node node) {
    if (isShortCircuit(node, 1, Value.FALSE)) {
      return followConjunction(node);
    } else if (node.operands().stream().anyMatch(comparisons::containsKey)) {
      return followChoice(node);
    } else if (isShortCircuit(node, 0, Value.TRUE) && links.contains(node.operand(0))) {
      return followFlag(node, 1, Primitive.OR);
    } else if (node.is(Control.IF)) {
      return !links.contains(node.operand(0)) && followBranch(node);
    } else if (node.isLoop()) {
      return followInner(new Loop(node));
    }
    List<Value> linked = Lists.filter(node.operands(), links::contains);
    if (linked.isEmpty()) {
      return true;
    }
    if (linked.size() > 1 || node.results().size() != 1) {
      return false;
    }
    if (node.op() instanceof Control.Call) {
      return callees.apply(node).filter(callee -> followCall(node, callee)).isPresent();
    } else if (node.op() instanceof Primitive primitive && primitive.isOrdering()) {
      comparisons.put(node.result(), node);
      return true;
    }
    links.add(node.result());
    if (node.is(Primitive.CONVERT)) {
      return node.result().type().isFloating() && node.operand(0).type().isFloating();
    }
    Optional<Reduction> kind = Reduction.through(node, node.operands().indexOf(linked.get(0)));
    kind.ifPresent(kinds::add);
    return kind.isPresent();
  }

  private boolean followCall(Node call, Procedure callee) {
    Lists.forEachPair(call.operands(), callee.parameters(), (argument, parameter) -> {
      if (links.contains(argument)) {
        links.add(parameter);
      }
    });
    links.add(call.result());
    return entered.add(callee.id())
        && follow(callee.body())
        && links.containsAll(callee.body().yields());
  }

  /** Whether a node is {@code a && b} or {@code a || b}, going by the arm that skips {@code b}. */
  private static boolean isShortCircuit(Node node, int skipping, Value answer) {
    return node.is(Control.IF)
        && node.region(skipping).nodes().isEmpty()
        && node.region(skipping).yields().equals(List.of(answer));
  }

  /** Accepts {@code all && term}, and {@code wanted && term > total} in either order. */
  private boolean followConjunction(Node branch) {
    Value left = branch.operand(0);
    Region rest = branch.region(0);
    Value right = rest.yields().get(0);
    if (links.contains(left)) {
      return followFlag(branch, 0, Primitive.AND);
    } else if (!rest.nodes().stream().allMatch(this::follow)) {
      return false;
    } else if (comparisons.containsKey(left)) {
      comparisons.put(branch.result(), Maps.get(comparisons, left));
      guarded.add(branch.result());
      return isInert(rest) && !comparisons.containsKey(right);
    } else if (comparisons.containsKey(right)) {
      comparisons.put(branch.result(), Maps.get(comparisons, right));
      guarded.add(branch.result());
      return true;
    }
    return join(branch);
  }

  private boolean followFlag(Node branch, int evaluating, Primitive op) {
    Region term = branch.region(evaluating);
    links.add(branch.result());
    kinds.add(new Reduction(op, true));
    return isInert(term);
  }

  /** Whether code that the total decides to run has no effect and no part in the total. */
  private boolean isInert(Region region) {
    return Collections.disjoint(region.useCounts().keySet(), links)
        && !region.anyNode(node -> !(node.isPure()
            || node.is(Control.IF)
            || node.is(Memory.LOAD)
            || node.is(Memory.LENGTH)));
  }

  private boolean followBranch(Node branch) {
    return branch.regions().stream().allMatch(this::follow) && join(branch);
  }

  /** An arm may also settle a flag, as in {@code if (found) any = true}. */
  private boolean join(Node branch) {
    List<Region> arms = Lists.filter(branch.regions(), arm -> !arm.alwaysThrows());
    for (int i = 0; i < branch.results().size(); i++) {
      int position = i;
      List<Value> others = Lists.filter(
          Lists.map(arms, arm -> arm.yields().get(position)), value -> !links.contains(value));
      if (others.size() == arms.size()) {
        continue;
      }
      links.add(branch.results().get(i));
      for (Value other : others) {
        if (!other.isConstant() || other.type() != Scalar.BOOLEAN) {
          return false;
        }
        kinds.add(new Reduction(other.equals(Value.TRUE) ? Primitive.OR : Primitive.AND, true));
      }
    }
    return true;
  }

  /** Accepts {@code if (term > total) total = term} and its like. */
  private boolean followChoice(Node branch) {
    if (!branch.is(Control.IF)
        || branch.results().size() != 1
        || branch.regions().stream().anyMatch(arm -> !arm.nodes().isEmpty())) {
      return false;
    }
    Node comparison = Maps.get(comparisons, branch.operand(0));
    boolean totalFirst = links.contains(comparison.operand(0));
    Primitive op =
        totalFirst ? (Primitive) comparison.op() : ((Primitive) comparison.op()).mirrored();
    List<Value> chosen = Lists.map(branch.regions(), arm -> arm.yields().get(0));
    if (!new HashSet<>(chosen).equals(new HashSet<>(comparison.operands()))) {
      return false;
    }
    links.add(branch.result());
    boolean keepsTotal = links.contains(chosen.get(0));
    kinds.add(new Reduction(keepsTotal ? op.opposite() : op, true));
    return !(keepsTotal && guarded.contains(branch.operand(0)));
  }

  private boolean followInner(Loop loop) {
    if (loop.isCounted() && (links.contains(loop.from()) || links.contains(loop.to()))) {
      return false;
    }
    for (int i = 0; i < loop.initial().size(); i++) {
      if (links.contains(loop.initial().get(i))) {
        links.add(loop.carried().get(i));
        links.add(loop.node().results().get(i));
      }
    }
    return follow(loop)
        && (loop.isCounted() || !links.contains(loop.test().yields().get(0)));
  }
}
