package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For one region of the forward sweep: which of the values that the backward sweep needs are
 * stored, and which it computes again.
 *
 * <p>Values are decided in order. One is recomputed if that is cheap and takes nothing that is not
 * at hand anyway, or only one stored value that later ones may share.
 */
final class Plan {
  private static final int LONGEST_RECOMPUTATION = 24;

  final TapeRecord record;
  final List<Value> stored = new ArrayList<>();

  private final Region region;
  private final List<Value> parameters;
  private final @Nullable Plan parent;
  private final Predicate<Node> repeatable;
  private final Map<Value, Node> definitions = new HashMap<>();
  private final Set<Value> own = new HashSet<>();
  private final Set<Value> needed = new HashSet<>();
  private final Set<Value> atHand = new HashSet<>();
  private final Set<Node> recomputed = new HashSet<>();

  /**
   * Starts a plan.
   *
   * @param repeatable whether a node would give the same again
   */
  Plan(
      TapeRecord record,
      Region region,
      List<Value> parameters,
      @Nullable Plan parent,
      Predicate<Node> repeatable) {
    this.record = record;
    this.region = region;
    this.parameters = parameters;
    this.parent = parent;
    this.repeatable = repeatable;
    own.addAll(parameters);
    for (Node node : region.nodes()) {
      node.results().forEach(result -> definitions.put(result, node));
      own.addAll(node.results());
      if (node.op() instanceof Op.Restore && record.isAdjacent()) {
        break;
      }
    }
  }

  /** The plan of the region that defines a value, unless the backward sweep has it in scope. */
  Optional<Plan> homeOf(Value value) {
    Plan plan = this;
    while (plan != null && !plan.own.contains(value)) {
      plan = plan.record.isAdjacent() ? null : plan.parent;
    }
    return Optional.ofNullable(plan);
  }

  void need(Value value) {
    if (!value.isConstant()) {
      homeOf(value).ifPresent(home -> home.needed.add(value));
    }
  }

  /** Decides this region. The regions inside it must be decided first, as they add to its needs. */
  void decide() {
    Stream.concat(
            parameters.stream(), region.nodes().stream().flatMap(node -> node.results().stream()))
        .filter(needed::contains)
        .toList()
        .forEach(this::decide);
  }

  /** The nodes to run again, in order. */
  List<Node> recomputed() {
    return Lists.filter(region.nodes(), recomputed::contains);
  }

  private void decide(Value value) {
    if (isAtHand(value)) {
      return;
    }
    Set<Node> nodes = new LinkedHashSet<>();
    Set<Value> missing = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Value next = pending.remove();
      Node node = definitions.get(next);
      if (isAtHand(next) || nodes.contains(node)) {
        continue;
      }
      if (node != null && nodes.size() < LONGEST_RECOMPUTATION && isRecomputable(node)) {
        nodes.add(node);
        pending.addAll(node.inputs());
      } else {
        missing.add(next);
      }
    }
    if (!isWorthRecomputing(value, missing)) {
      store(value);
      return;
    }
    missing.forEach(this::store);
    for (Node node : nodes) {
      recomputed.add(node);
      atHand.addAll(node.results());
      node.inputs().stream().filter(input -> !own.contains(input)).forEach(this::need);
    }
  }

  private boolean isWorthRecomputing(Value value, Set<Value> missing) {
    if (missing.isEmpty() || record.isAdjacent()) {
      return true;
    }
    Node node = definitions.get(value);
    Type type = missing.iterator().next().type();
    return missing.size() == 1
        && node != null
        && type instanceof Scalar
        && (type == value.type() || node.role() != Role.PRIMAL);
  }

  private void store(Value value) {
    atHand.add(value);
    stored.add(value);
  }

  private boolean isAtHand(Value value) {
    return !own.contains(value)
        || atHand.contains(value)
        || record.counterpart(value).isPresent();
  }

  private boolean isRecomputable(Node node) {
    if (record.isAdjacent()) {
      // Storing costs nothing here, but a partial derivative reads best beside its use.
      return node.role() == Role.DERIVED
          && node.isPure()
          && repeatable.test(node)
          && node.result().type().isFloating();
    }
    return !node.anyNode(inner -> !inner.is(Control.IF) && !isCheapToRepeat(inner));
  }

  private boolean isCheapToRepeat(Node node) {
    // A partial derivative is computed once either way: the forward sweep has no use for it.
    return repeatable.test(node) && !(node.role() == Role.PRIMAL && node.isSlowFunction());
  }
}
