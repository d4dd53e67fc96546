package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Orders the steps of a region so that those for each lane fall into few loops. Each step goes as early as
 * what it depends on allows, and the steps that the JIT can vectorise are kept apart from the others.
 */
final class Schedule {
  /** The JIT does not unroll a longer loop, and so does not vectorise it. */
  private static final int LONGEST_SIMD_LOOP = 18;

  /** Fewer operations than this do not repay a loop of their own. */
  private static final int SHORTEST_SIMD_LOOP = 4;

  private static final int KINDS = Kind.values().length;

  /** The steps by level. A level has steps of one kind, and the kinds take turns. */
  private final TreeMap<Integer, List<Step>> levels = new TreeMap<>();

  private final Map<Value, Integer> ready = new HashMap<>();

  enum Kind {
    /** It runs once for the strip. */
    ONCE,
    /** It runs in a loop over the lanes. */
    SCALAR,
    /** It runs in such a loop, and only does arithmetic on consecutive elements. */
    SIMD
  }

  /**
   * A node, or what has taken its place.
   *
   * @param emit what writes it, unless it runs in a loop over the lanes
   */
  record Step(Kind kind, Node node, Set<Value> inputs, Places.Touch touch, Runnable emit) {}

  /** Steps that run once, or that share a loop. */
  record Group(Kind kind, List<Step> steps) {}

  void add(Step step) {
    int earliest = step.inputs().stream()
        .mapToInt(input -> ready.getOrDefault(input, 0))
        .max()
        .orElse(0);
    int level = levels.tailMap(earliest, true).descendingMap().entrySet().stream()
        .filter(entry ->
            entry.getValue().stream().anyMatch(other -> other.touch().conflictsWith(step.touch())))
        .findFirst()
        .map(Map.Entry::getKey)
        .orElse(earliest);
    level += Math.floorMod(List.of(Kind.values()).indexOf(step.kind()) - level, KINDS);
    while (step.kind() == Kind.SIMD
        && levels.getOrDefault(level, List.of()).size() >= LONGEST_SIMD_LOOP) {
      level += KINDS;
    }
    Maps.add(levels, level, step);
    for (Value result : step.node().results()) {
      ready.put(result, level);
    }
  }

  List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    for (List<Step> steps : levels.values()) {
      Group group = new Group(steps.get(0).kind(), steps);
      int last = groups.size() - 1;
      if (last >= 0 && joins(groups.get(last), group)) {
        groups.set(last, new Group(Kind.SCALAR, Lists.concat(groups.get(last).steps(), steps)));
      } else {
        groups.add(group);
      }
    }
    return groups;
  }

  private static boolean joins(Group first, Group second) {
    return (first.kind() == Kind.SCALAR || second.kind() == Kind.SCALAR)
        && Stream.of(first, second)
            .allMatch(group -> group.kind() == Kind.SCALAR
                || (group.kind() == Kind.SIMD && group.steps().size() < SHORTEST_SIMD_LOOP));
  }
}
