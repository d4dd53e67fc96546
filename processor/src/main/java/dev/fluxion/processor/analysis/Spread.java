package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Spreads a mark along {@link Flows}. A value is marked or not, but memory is marked from some time
 * on, and what reads it before that time stays clean.
 */
final class Spread {
  static final int ALWAYS = Integer.MIN_VALUE;

  private final Timeline timeline;
  private final Map<Object, List<Flows.Edge>> outgoing = new HashMap<>();
  private final Map<Object, Integer> since = new HashMap<>();
  private final Deque<Object> changed = new ArrayDeque<>();

  Spread(List<Flows.Edge> edges, Timeline timeline) {
    this.timeline = timeline;
    edges.forEach(edge -> Maps.add(outgoing, edge.from(), edge));
  }

  /** Marks a place, and everything that it reaches. */
  void mark(Object place, int time) {
    reaches(place, time, Set.of());
  }

  /** The same, but stops at the first of some goals, and tells whether it met one. */
  boolean reaches(Object place, int time, Set<Object> goals) {
    lower(place, time);
    while (!changed.isEmpty() && !goals.contains(changed.element())) {
      for (Flows.Edge edge : outgoing.getOrDefault(changed.remove(), List.of())) {
        arrival(edge).ifPresent(arrival -> lower(edge.to(), arrival));
      }
    }
    return !changed.isEmpty();
  }

  /** Takes every mark away. */
  void clear() {
    since.clear();
    changed.clear();
  }

  private void lower(Object place, int time) {
    Integer known = since.get(place);
    if (known == null || time < known) {
      since.put(place, time);
      changed.add(place);
    }
  }

  boolean isMarked(Object place) {
    return since.containsKey(place);
  }

  /** Whether a place may be marked when a node runs. */
  boolean isMarkedAt(Object place, Node node) {
    Integer time = since.get(place);
    return time != null && time <= timeline.latest(node, scopeOf(place));
  }

  /** When the mark gets to the far end of an edge, if it does. */
  OptionalInt arrival(Flows.Edge edge) {
    Integer time = since.get(edge.from());
    Node node = edge.node();

    if (time == null || (node != null && !isMarkedAt(edge.from(), node))) {
      return OptionalInt.empty();
    }
    if (edge.to() instanceof Value || edge.to() instanceof Node) {
      return OptionalInt.of(ALWAYS);
    }
    if (node == null) {
      return OptionalInt.of(time);
    }
    return OptionalInt.of(timeline.earliest(node, scopeOf(edge.to())));
  }

  private Timeline.Span scopeOf(Object place) {
    return place instanceof Flows.Elements elements
        ? timeline.scopeOf(elements.location())
        : timeline.root();
  }
}
