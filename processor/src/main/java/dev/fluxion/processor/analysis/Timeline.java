package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What may run before what, across the whole program.
 *
 * <p>Nodes are numbered in order, with each callee in the place of its only call. Within a loop,
 * any node may run before any other. That does not matter to an array which lives for one
 * iteration, so times are relative to a scope. A function with several callers has no place of its
 * own: its nodes may run at any time from the first call to the last.
 */
public final class Timeline {
  private final Program program;
  private final CallGraph calls;
  private final Span root = new Span(null, 0, false);
  private final Map<Node, Place> places = new HashMap<>();
  private final Set<Procedure.Id> placed = new HashSet<>();
  private final List<Span> scopes = new ArrayList<>();
  private int clock;

  /** A stretch of time that may repeat: the whole call, a loop, or a function with many callers. */
  public static final class Span {
    private final @Nullable Span parent;
    private final int depth;
    private final boolean unordered;
    private final int start;
    private int end = Integer.MAX_VALUE;
    private @Nullable Node loop;

    private Span(@Nullable Span parent, int start, boolean unordered) {
      this.parent = parent;
      this.depth = parent == null ? 0 : parent.depth + 1;
      this.start = start;
      this.unordered = unordered;
    }

    private Span parent() {
      return Objects.requireNonNull(parent);
    }

    public int end() {
      return end;
    }

    /** The inner of two spans, one of which contains the other. */
    public Span orInner(Span other) {
      return other.depth > depth ? other : this;
    }
  }

  private record Place(Span span, int position) {}

  public Timeline(Program program, Heap heap) {
    this.program = program;
    calls = new CallGraph(program);
    placed.add(program.entry().id());
    number(program.entry().body(), root);
    for (List<Procedure.Id> component : calls.topDown()) {
      if (!placed.contains(component.get(0))) {
        placeUnordered(component);
      }
    }
    findScopes(heap);
  }

  private void number(Region region, Span span) {
    for (Node node : region.nodes()) {
      places.put(node, new Place(span, clock++));
      if (node.isLoop()) {
        Span loop = new Span(span, clock, false);
        loop.loop = node;
        node.regions().forEach(inner -> number(inner, loop));
        loop.end = clock++;
      } else if (node.op() instanceof Control.Call call
          && calls.sitesOf(call.callee()).size() == 1) {
        placed.add(call.callee());
        number(program.callee(node).body(), span);
      } else {
        node.regions().forEach(inner -> number(inner, span));
      }
    }
  }

  private void placeUnordered(List<Procedure.Id> component) {
    Set<Procedure.Id> members = new HashSet<>(component);
    List<Node> entries = component.stream()
        .flatMap(id -> calls.sitesOf(id).stream())
        .filter(site -> !members.contains(site.caller()))
        .map(CallGraph.Site::call)
        .toList();
    Span parent =
        entries.stream().map(this::orderedSpanOf).reduce(Timeline::around).orElseThrow();
    int start = entries.stream().mapToInt(call -> earliest(call, parent)).min().orElseThrow();
    Span span = new Span(parent, start, true);
    span.end = entries.stream().mapToInt(call -> latest(call, parent)).max().orElseThrow();
    Place place = new Place(span, start);
    component.forEach(id -> program.procedure(id).body().forEachNode(n -> places.put(n, place)));
  }

  private Span orderedSpanOf(Node node) {
    Span span = Maps.get(places, node).span();
    return span.unordered ? span.parent() : span;
  }

  /** The innermost span that contains two others. */
  private static Span around(Span first, Span second) {
    Span a = first;
    Span b = second;
    while (!a.equals(b)) {
      if (a.depth >= b.depth) {
        a = a.parent();
      } else {
        b = b.parent();
      }
    }
    return a;
  }

  private void findScopes(Heap heap) {
    Map<Integer, Span> found = new HashMap<>();
    BiConsumer<BitSet, Span> seenIn = (locations, span) ->
        locations.stream().forEach(l -> found.merge(l, span, Timeline::around));
    seenIn.accept(heap.shared(), root);
    seenIn.accept(heap.identified(), root);
    program.entry().parameters().forEach(value -> seenIn.accept(heap.pointsTo(value), root));
    program.forEachNode(
        node -> node.results().forEach(v -> seenIn.accept(heap.pointsTo(v), orderedSpanOf(node))));
    // What a location holds lives as long as it does.
    Deque<Integer> widened = new ArrayDeque<>(found.keySet());
    while (!widened.isEmpty()) {
      int holder = widened.remove();
      Span span = Maps.get(found, holder);
      for (int held : heap.children(holder).stream().toArray()) {
        Span before = found.get(held);
        if (!found.merge(held, span, Timeline::around).equals(before)) {
          widened.add(held);
        }
      }
    }
    IntStream.range(0, heap.size()).forEach(l -> scopes.add(found.getOrDefault(l, root)));
  }

  /** The whole call. */
  public Span root() {
    return root;
  }

  /** The innermost span whose every iteration has arrays of its own at a location. */
  public Span scopeOf(int location) {
    return scopes.get(location);
  }

  /** The innermost loop around a node that passes the test, or else the whole call. */
  public Span innermost(Node node, Predicate<Node> test) {
    Span span = Maps.get(places, node).span();
    while (span.parent != null && (span.loop == null || !test.test(span.loop))) {
      span = span.parent;
    }
    return span;
  }

  /** Whether a node runs at most once in a call, or at most once in each worker. */
  public boolean runsOnce(Node node) {
    for (Span span = Maps.get(places, node).span(); span.parent != null; span = span.parent) {
      if (span.loop == null || new Loop(span.loop).team() == null) {
        return false;
      }
    }
    return true;
  }

  /** The first time at which a node may run within one iteration of a scope. */
  int earliest(Node node, Span scope) {
    return repeating(node, scope)
        .map(span -> span.start)
        .orElse(Maps.get(places, node).position());
  }

  /** The last time at which a node may run within one iteration of a scope. */
  public int latest(Node node, Span scope) {
    return repeating(node, scope)
        .map(span -> span.end)
        .orElse(Maps.get(places, node).position());
  }

  /** The first and last position of a node, whatever loops are around it. */
  public Interval extent(Node node) {
    Place place = Maps.get(places, node);
    return new Interval(
        place.position(), place.span().unordered ? place.span().end : place.position());
  }

  /** A range of times, both ends included. */
  public record Interval(int first, int last) {}

  /** The outermost span around a node that is inside a scope. */
  private Optional<Span> repeating(Node node, Span scope) {
    Span outermost = null;
    for (Span s = Maps.get(places, node).span();
        !s.equals(scope) && s.parent != null;
        s = s.parent) {
      outermost = s;
    }
    return Optional.ofNullable(outermost);
  }
}
