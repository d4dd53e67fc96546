package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each value a variable. Values that flow into one another, or that the user gave one name,
 * share a variable unless both are needed at once.
 *
 * <p>Statements are numbered evenly. A statement reads at its number and writes at the next.
 */
final class Variables {
  private final Forest forest;
  private final Map<Value, Definition> definitions = new HashMap<>();
  private final Map<Value, Group> groups = new HashMap<>();
  private final List<Wish> flows = new ArrayList<>();
  private final List<Wish> namesakes = new ArrayList<>();
  private int clock;

  private record Definition(Block block, int time) {}

  private record Wish(Value first, Value second) {}

  /** A region, or both regions of a loop. */
  private static final class Block {
    final @Nullable Block parent;
    final int entered;
    final int start;
    final boolean repeats;
    final Map<String, Value> latestNamed = new HashMap<>();
    final Set<Value> needThroughout = new LinkedHashSet<>();

    Block(@Nullable Block parent, int entered, int start, boolean repeats) {
      this.parent = parent;
      this.entered = entered;
      this.start = start;
      this.repeats = repeats;
    }
  }

  /** The values that share a variable, as a union-find tree. */
  private static final class Group {
    final Type type;
    final Lifetime lifetime = new Lifetime();
    final String hint;
    String name;
    boolean isIndex;
    boolean assignedOnce = true;

    @Nullable
    Group mergedInto;

    @Nullable
    Variable variable;

    Group(Value value) {
      type = value.type();
      hint = value.label();
      name = value.name();
    }
  }

  Variables(Procedure procedure, Forest forest) {
    this.forest = forest;
    Block top = new Block(null, 0, 0, false);
    procedure.parameters().forEach(parameter -> define(parameter, top, -1));
    walk(procedure.body(), top);
    int end = tick();
    procedure.body().yields().forEach(value -> use(value, top, end));
    Lists.concat(flows, namesakes).forEach(wish -> share(wish.first(), wish.second()));
  }

  Variable of(Value value) {
    Group group = groupOf(value);
    if (group.variable == null) {
      group.variable = new Variable(
          group.type, group.name.isEmpty() ? group.hint : group.name, group.assignedOnce);
    }
    return group.variable;
  }

  private void walk(Region region, Block block) {
    for (Node node : forest.roots(region)) {
      int time = tick();
      if (node.isLoop()) {
        loop(new Loop(node), block, time);
      } else if (node.op() instanceof Control.Choice && !forest.isConditional(node)) {
        branch(node, block, time);
      } else {
        forest.forEachLeaf(node, leaf -> read(leaf, block, time));
        node.results().forEach(result -> define(result, block, time + 1));
        if (node.results().size() == 1) {
          forest.forEachLeaf(node, leaf -> wishIfNamesakes(leaf, node.result()));
        }
      }
    }
  }

  private void branch(Node node, Block block, int time) {
    node.operands().forEach(operand -> use(operand, block, time));
    List<Integer> assignments = new ArrayList<>();
    for (Region arm : node.regions()) {
      Block inner = new Block(block, time, tick(), false);
      walk(arm, inner);
      int end = tick();
      arm.yields().forEach(value -> use(value, inner, end));
      Lists.forEachPair(
          arm.yields(), node.results(), (value, result) -> flows.add(new Wish(value, result)));
      assignments.add(end + 1);
    }
    int after = tick();
    for (Value result : node.results()) {
      define(result, block, after + 1).assignedOnce = false;
      assignments.forEach(at -> groupOf(result).lifetime.add(at, at));
    }
  }

  private void loop(Loop loop, Block block, int time) {
    loop.initial().forEach(value -> use(value, block, time));
    Block inner = new Block(block, time, time + 1, true);
    loop.node().parameters().forEach(value -> define(value, inner, time + 1).assignedOnce = false);
    if (loop.isCounted()) {
      groupOf(loop.index()).isIndex = true;
      use(loop.from(), block, tick());
      use(loop.to(), inner, tick());
    } else {
      walk(loop.test(), inner);
      int exit = tick();
      Lists.concat(loop.test().yields(), loop.carried()).forEach(value -> use(value, inner, exit));
    }
    loop.carried().forEach(value -> use(value, inner, clock));
    walk(loop.body(), inner);
    int end = tick();
    loop.body().yields().forEach(value -> use(value, inner, end));
    inner.needThroughout.forEach(value -> groupOf(value).lifetime.add(inner.start, end + 1));
    int after = tick();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      groupOf(carried).lifetime.add(end + 1, end + 1);
      merge(define(loop.node().results().get(i), block, after + 1), groupOf(carried));
      flows.add(new Wish(loop.body().yields().get(i), carried));
      flows.add(new Wish(loop.initial().get(i), carried));
    }
  }

  private int tick() {
    clock += 2;
    return clock;
  }

  private Group define(Value value, Block block, int time) {
    definitions.put(value, new Definition(block, time));
    Group group = new Group(value);
    groups.put(value, group);
    group.lifetime.add(time, time);
    Value previous = block.latestNamed.put(value.name(), value);
    if (previous != null) {
      wishIfNamesakes(previous, value);
    }
    return group;
  }

  private void wishIfNamesakes(Value first, Value second) {
    if (!first.name().isEmpty() && first.name().equals(second.name())) {
      namesakes.add(new Wish(first, second));
    }
  }

  private void use(Value value, Block block, int time) {
    forest.forEachLeaf(value, leaf -> read(leaf, block, time));
  }

  /** Keeps a value alive on every path from its definition to a point. */
  private void read(Value value, Block block, int time) {
    if (value.isConstant()) {
      return;
    }
    Definition definition = Maps.get(definitions, value);
    Lifetime lifetime = groupOf(value).lifetime;
    int until = time;
    for (Block b = block; !b.equals(definition.block()); b = Objects.requireNonNull(b.parent)) {
      if (b.repeats) {
        b.needThroughout.add(value);
      }
      lifetime.add(b.start, until);
      until = b.entered;
    }
    lifetime.add(definition.time(), Math.max(definition.time(), until));
  }

  private void share(Value first, Value second) {
    if (!groups.containsKey(first)) {
      return;
    }
    Group a = groupOf(first);
    Group b = groupOf(second);
    boolean namesAgree = a.name.isEmpty() || b.name.isEmpty() || a.name.equals(b.name);
    if (!a.equals(b) && a.type.equals(b.type) && namesAgree && !a.isIndex && !b.isIndex) {
      Group large = a.lifetime.size() >= b.lifetime.size() ? a : b;
      Group small = large.equals(a) ? b : a;
      if (!large.lifetime.overlaps(small.lifetime)) {
        merge(small, large);
      }
    }
  }

  private static void merge(Group from, Group into) {
    into.lifetime.addAll(from.lifetime);
    into.name = into.name.isEmpty() ? from.name : into.name;
    into.assignedOnce = false;
    from.mergedInto = into;
  }

  private Group groupOf(Value value) {
    Group group = Maps.get(groups, value);
    while (group.mergedInto != null) {
      group = group.mergedInto;
    }
    groups.put(value, group);
    return group;
  }
}
