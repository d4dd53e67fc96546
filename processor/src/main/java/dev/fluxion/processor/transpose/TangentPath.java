package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows a tangent to its function's result, or to the total of a fused sum around it, for as long
 * as it is only added to others and scaled. That gives a {@link Forecast} of its adjoint.
 */
final class TangentPath {
  private static final int LONGEST = 100;
  private static final int DEEPEST_FACTOR = 3;

  private final Procedure procedure;
  private final Predicate<Loop> fused;
  private final Map<Value, Node> definitions;
  private final Map<Node, Block> homes = new HashMap<>();

  /** When each value is defined, and when each node starts. */
  private final Map<Object, Integer> times = new HashMap<>();

  private final Map<Node, List<Block>> blocks = new HashMap<>();

  /** A region, with the nodes of it that use each value at any depth. */
  private record Block(Region region, @Nullable Node owner, Map<Value, List<Node>> users) {}

  /** A linear node, and the operand through which the path enters it. */
  private record Step(Node node, Value tangent) {}

  TangentPath(Procedure procedure, Predicate<Loop> fused) {
    this.procedure = procedure;
    this.fused = fused;
    definitions = procedure.body().definitions();
    index(procedure.body(), null);
  }

  private Block index(Region region, @Nullable Node owner) {
    Block block = new Block(region, owner, new HashMap<>());
    for (Node node : region.nodes()) {
      homes.put(node, block);
      node.parameters().forEach(parameter -> times.put(parameter, times.size()));
      times.put(node, times.size());
      node.inputs().forEach(input -> Maps.add(block.users(), input, node));
      if (!node.regions().isEmpty()) {
        blocks.put(node, Lists.map(node.regions(), inner -> index(inner, node)));
      }
      node.results().forEach(result -> times.put(result, times.size()));
    }
    return block;
  }

  /** The adjoint of one of a node's results, from what is known before the node starts. */
  Optional<Forecast> forecast(Node start, Value result) {
    List<Step> steps = new ArrayList<>();
    Node node = start;
    Value tangent = result;
    while (true) {
      Block block = Maps.get(homes, node);
      int position = follow(tangent, block, steps);
      Node owner = block.owner();
      if (position < 0) {
        return Optional.empty();
      } else if (owner == null) {
        return assemble(procedure.body().yields().get(position), steps, start);
      } else if (owner.isLoop() && fused.test(new Loop(owner))) {
        return assemble(new Loop(owner).carried().get(position), steps, start);
      } else if (!owner.is(Control.IF) && !isSum(owner, position)) {
        return Optional.empty();
      }
      node = owner;
      tangent = owner.results().get(position);
    }
  }

  /** The position among a block's yields at which a tangent's only path ends, or else -1. */
  private int follow(Value from, Block block, List<Step> steps) {
    List<Value> yields = block.region().yields();
    Value tangent = from;
    for (int length = 0; length < LONGEST && tangent != null; length++) {
      List<Node> users = block.users().getOrDefault(tangent, List.of());
      if (users.size() + Collections.frequency(yields, tangent) != 1) {
        return -1;
      } else if (users.isEmpty()) {
        return yields.indexOf(tangent);
      }
      tangent = through(users.get(0), tangent, steps);
    }
    return -1;
  }

  private @Nullable Value through(Node user, Value tangent, List<Step> steps) {
    if (user.is(Control.IF)) {
      List<Step> scalings = new ArrayList<>();
      Set<Integer> positions = Maps.get(blocks, user).stream()
          .filter(arm -> !arm.region().alwaysThrows())
          .map(arm -> follow(tangent, arm, scalings))
          .collect(Collectors.toSet());
      return positions.size() == 1 && !positions.contains(-1) && scalings.isEmpty()
          ? user.results().get(positions.iterator().next())
          : null;
    } else if (Collections.frequency(user.operands(), tangent) != 1) {
      return null;
    } else if (user.isLoop()) {
      int position = new Loop(user).initial().indexOf(tangent);
      return !user.captured().contains(tangent) && isSum(user, position)
          ? user.results().get(position)
          : null;
    } else if (!(user.op() instanceof Primitive op) || op == Primitive.SELECT) {
      return null;
    } else if (op != Primitive.ADD
        && !(op == Primitive.SUBTRACT && user.operand(0).equals(tangent))) {
      steps.add(new Step(user, tangent));
    }
    return user.result();
  }

  static boolean isSum(Node node, int position) {
    return node.isLoop()
        && Reduction.of(new Loop(node), position).equals(Optional.of(Reduction.SUM));
  }

  private Optional<Forecast> assemble(Value source, List<Step> steps, Node start) {
    Set<Node> factors = new LinkedHashSet<>();
    for (Step step : Lists.filter(steps, s -> !s.node().is(Primitive.SUBTRACT))) {
      for (Value operand : step.node().operands()) {
        if (!operand.equals(step.tangent()) && !isAtHand(operand, start, factors, 0)) {
          return Optional.empty();
        }
      }
    }
    Builder builder = new Builder(start.origin(), Role.LINEAR);
    return Optional.of(new Forecast(source, builder.region(() -> {
      factors.forEach(factor -> builder.runAs(Role.DERIVED, () -> repeat(factor, builder)));
      Value adjoint = source;
      for (Step step : Lists.reversed(steps)) {
        adjoint = transpose(step, adjoint, builder);
      }
      return List.of(adjoint);
    })));
  }

  /** Whether a value is defined before a node, or can be, by some nodes that this adds. */
  private boolean isAtHand(Value value, Node start, Set<Node> needed, int depth) {
    if (times.getOrDefault(value, -1) < Maps.get(times, start)) {
      return true;
    }
    Node node = definitions.get(value);
    if (node == null
        || !(node.isPure() || node.is(Memory.LENGTH))
        || depth == DEEPEST_FACTOR
        || !node.operands().stream().allMatch(v -> isAtHand(v, start, needed, depth + 1))) {
      return false;
    }
    needed.add(node);
    return true;
  }

  /** A null array throws later, in its turn, and no adjoint matters then. */
  private static void repeat(Node factor, Builder builder) {
    if (factor.is(Memory.LENGTH)) {
      Value isNull = builder.isNull(factor.operand(0));
      Region length = builder.region(() -> List.of(builder.length(factor.operand(0))));
      builder.branch(
          isNull, new Region(List.of(), List.of(Value.integer(0))), length, factor.results());
    } else {
      builder.append(factor.withRole(Role.DERIVED));
    }
  }

  private static Value transpose(Step step, Value adjoint, Builder builder) {
    Node node = step.node();
    if (node.is(Primitive.SUBTRACT)) {
      return builder.negate(adjoint);
    } else if (node.is(Primitive.CONVERT)) {
      return builder.convert(adjoint, step.tangent().type());
    }
    return builder.value(
        node.op(),
        adjoint.type(),
        Lists.map(node.operands(), operand -> operand.equals(step.tangent()) ? adjoint : operand));
  }
}
