package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Moves the making of an object into the arm of a branch, if nothing else needs the object. */
public final class SinkObjects {
  private SinkObjects() {}

  /** An arm of a branch. The position is negative for any other use. */
  private record Place(Node node, int position) {}

  public static Program run(Program program) {
    return program.map(procedure -> procedure.withBody(sink(procedure.body())));
  }

  private static Region sink(Region region) {
    Map<Place, Deque<Node>> arrivals = new HashMap<>();
    List<Node> staying = region.nodes().stream().anyMatch(SinkObjects::isMovable)
        ? depart(region, arrivals)
        : region.nodes();
    return new Region(Lists.map(staying, node -> receive(node, arrivals)), region.yields());
  }

  /** Notes which nodes go where, and gives the others. */
  private static List<Node> depart(Region region, Map<Place, Deque<Node>> arrivals) {
    Map<Value, Set<Place>> uses = new HashMap<>();
    BiConsumer<Value, Place> use =
        (value, place) -> uses.computeIfAbsent(value, unused -> new HashSet<>()).add(place);
    List<Node> staying = new ArrayList<>();
    for (Node node : Lists.reversed(region.nodes())) {
      Set<Place> places = isMovable(node) && !region.yields().contains(node.result())
          ? uses.getOrDefault(node.result(), Set.of())
          : Set.of();
      Place only = places.size() == 1 ? places.iterator().next() : null;
      if (only != null && only.position() >= 0) {
        arrivals.computeIfAbsent(only, unused -> new ArrayDeque<>()).addFirst(node);
        node.operands().forEach(value -> use.accept(value, only));
        continue;
      }
      staying.add(node);
      node.operands().forEach(value -> use.accept(value, new Place(node, -1)));
      for (int i = 0; i < node.regions().size(); i++) {
        Place place = new Place(node, node.is(Control.IF) ? i : -1);
        node.region(i).forEachUse(value -> use.accept(value, place));
      }
    }
    return Lists.reversed(staying);
  }

  private static Node receive(Node node, Map<Place, Deque<Node>> arrivals) {
    List<Region> regions = new ArrayList<>();
    for (Region region : node.regions()) {
      Deque<Node> moved =
          arrivals.getOrDefault(new Place(node, regions.size()), new ArrayDeque<>());
      regions.add(sink(new Region(Lists.concat(moved, region.nodes()), region.yields())));
    }
    return regions.isEmpty() ? node : node.withRegions(regions);
  }

  private static boolean isMovable(Node node) {
    return ObjectNodes.makesValue(node)
        || (node.op() instanceof ObjectOp.Cast && !node.hasEffect());
  }
}
