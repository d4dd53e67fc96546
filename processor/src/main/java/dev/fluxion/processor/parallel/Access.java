package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A read or write, in a parallel loop, of an array that outlives the iteration.
 *
 * @param root the array that the chain of indices starts from
 * @param indices the chain, which stops short if the access is to a range of elements
 */
record Access(
    Node node, boolean writes, BitSet locations, Value root, List<Value> indices, boolean differs) {

  /** The part of an array that belongs to one iteration, as a function of the loop's index. */
  record Share(Value root, int dimension, Map<Value, Integer> terms, int block) {}

  static Access of(Node node, int position, Iteration iteration, Heap heap) {
    Value array = node.operand(position);
    List<Value> indices = new ArrayList<>();
    boolean single = node.op() instanceof Memory op && op.isElementAccess();
    if (single) {
      indices.add(node.operand(1));
    }
    Value root = iteration.resolve(array);
    for (Optional<Node> row = iteration.definitionOf(root);
        row.isPresent() && row.get().is(Memory.LOAD);
        row = iteration.definitionOf(root)) {
      indices.add(0, row.get().operand(1));
      root = iteration.resolve(row.get().operand(0));
    }
    List<Value> address = Lists.concat(List.of(root), indices);
    if (!single) {
      address.addAll(Lists.filter(node.operands(), value -> value.type() == Scalar.INT));
    }
    boolean writes = node.op().written().contains(position);
    return new Access(
        node,
        writes,
        heap.pointsTo(array),
        root,
        indices,
        address.stream().anyMatch(iteration::differs));
  }

  /** The share that this access stays within, if no two iterations can have the same one. */
  Optional<Share> share(Iteration iteration) {
    if (!iteration.isInvariant(root)) {
      return Optional.empty();
    }
    return IntStream.range(0, indices.size())
        .mapToObj(dimension -> shareAlong(dimension, iteration))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** Accepts {@code c * i + k}, {@code c * i + j} and {@code i * n + j}, for j in a block. */
  private Optional<Share> shareAlong(int dimension, Iteration iteration) {
    Value index = iteration.loop.index();
    LinearForm form = iteration.formOf(indices.get(dimension));
    Map<Value, Integer> terms = new HashMap<>(form.terms());
    List<Value> inner =
        Lists.filter(terms.keySet(), atom -> iteration.loopOf(atom).isPresent());
    inner.forEach(terms::remove);
    List<Value> moving = Lists.filter(terms.keySet(), atom -> !iteration.isInvariant(atom));
    if (moving.size() != 1 || inner.size() > 1) {
      return Optional.empty();
    }
    Value atom = moving.get(0);
    Optional<Value> width = atom.equals(index)
        ? Optional.of(Value.integer(Math.abs(form.factorOf(index))))
        : otherFactor(atom, iteration)
            .filter(unused -> form.factorOf(atom) == 1 && !inner.isEmpty());
    if (width.isEmpty()
        || !inner.stream()
            .allMatch(j -> form.factorOf(j) == 1 && runsBelow(j, width.get(), iteration))) {
      return Optional.empty();
    }
    int block = form.constant();
    if (width.get().isConstant() && (inner.isEmpty() || block == 0)) {
      block = Math.floorDiv(block, width.get().number().intValue());
    } else if (block != 0) {
      return Optional.empty();
    }
    return Optional.of(new Share(root, dimension, terms, block));
  }

  /** The {@code n} of {@code i * n}. */
  private static Optional<Value> otherFactor(Value product, Iteration iteration) {
    return iteration
        .definitionOf(product)
        .filter(node -> node.is(Primitive.MULTIPLY))
        .map(node -> Lists.map(node.operands(), iteration::resolve))
        .filter(factors -> factors.contains(iteration.loop.index()))
        .map(factors -> factors.get(1 - factors.indexOf(iteration.loop.index())))
        .filter(iteration::isInvariant);
  }

  private static boolean runsBelow(Value index, Value limit, Iteration iteration) {
    Loop loop = iteration.loopOf(index).orElseThrow();
    return loop.step() > 0 && loop.from().is(0) && iteration.resolve(loop.to()).equals(limit);
  }

  /** Whether another iteration is sure to touch the element that this access writes. */
  boolean meets(Access other, Iteration iteration) {
    return meets(other, iteration, dimension -> true);
  }

  /** The same, supposing that indices which vary within an iteration can be equal. */
  boolean mayMeet(Access other, Iteration iteration) {
    return meets(
        other,
        iteration,
        dimension -> isFixed(dimension, iteration) && other.isFixed(dimension, iteration));
  }

  private boolean isFixed(int dimension, Iteration iteration) {
    LinearForm rest = iteration.formOf(indices.get(dimension)).without(iteration.loop.index());
    return rest.terms().keySet().stream().allMatch(iteration::isInvariant);
  }

  private boolean meets(Access other, Iteration iteration, IntPredicate compared) {
    if (!root.equals(other.root)
        || !iteration.isInvariant(root)
        || indices.size() != other.indices.size()) {
      return false;
    }
    Loop loop = iteration.loop;
    Set<Integer> distances = new HashSet<>();
    for (int i : IntStream.range(0, indices.size()).filter(compared).toArray()) {
      LinearForm own = iteration.formOf(indices.get(i));
      LinearForm theirs = iteration.formOf(other.indices.get(i));
      int stride = own.factorOf(loop.index()) * loop.step();
      int gap = own.constant() - theirs.constant();
      if (!own.terms().equals(theirs.terms())
          || own.without(loop.index()).terms().keySet().stream().anyMatch(iteration::differs)
          || (stride == 0 ? gap != 0 : gap % stride != 0)) {
        return false;
      }
      if (stride != 0) {
        distances.add(gap / stride);
      }
    }
    return distances.size() == 1
        && distances.stream()
            .allMatch(d -> d != 0 && Math.abs((long) d * loop.step()) < loop.span());
  }

  /** Whether this stores {@code array[index]} plus, times or against something, in its own place. */
  boolean isReduction(Iteration iteration) {
    if (!node.is(Memory.STORE)) {
      return false;
    }
    Set<Op> kinds = new HashSet<>();
    return reachesOwnElement(node.lastOperand(), kinds, new HashSet<>(), iteration)
        && kinds.size() == 1;
  }

  /** Follows a value back to a load of this element, and notes the combinations on the way. */
  private boolean reachesOwnElement(
      Value value, Set<Op> kinds, Set<Value> seen, Iteration iteration) {
    Node step = iteration.definitionOf(value).orElse(null);
    if (step == null || !seen.add(value)) {
      return false;
    } else if (step.is(Memory.LOAD)) {
      return step.operands().equals(node.operands().subList(0, 2));
    }
    for (int i = 0; i < step.operands().size(); i++) {
      Optional<Reduction> kind = Reduction.through(step, i);
      if ((kind.isPresent() || step.is(Primitive.CONVERT))
          && reachesOwnElement(step.operand(i), kinds, seen, iteration)) {
        kind.ifPresent(reduction -> kinds.add(reduction.op()));
        return true;
      }
    }
    return false;
  }
}
