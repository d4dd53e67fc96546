package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.WriteTimes;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Finds the sums whose totals have adjoints that are known before they start, and whose terms may
 * add to the adjoints of what they read there and then.
 */
final class Forecasts {
  /** By the carried tangent of a total, or by the tangent that a call gives. */
  final Map<Value, Forecast> found = new HashMap<>();

  private final Program program;
  private final Heap heap;
  private final Timeline timeline;
  private final Predicate<Loop> fused;
  private final CallGraph calls;
  private final WriteTimes writeTimes;
  private final Map<Procedure.Id, TangentPath> paths = new HashMap<>();

  /** The loops around a loop must be decided before it is, so that {@code fused} knows of them. */
  Forecasts(Program program, Heap heap, Timeline timeline, Predicate<Loop> fused) {
    this.program = program;
    this.heap = heap;
    this.timeline = timeline;
    this.fused = fused;
    calls = new CallGraph(program);
    writeTimes = new WriteTimes(program, heap, timeline);
  }

  /** Notes a forecast for each total of a loop, or for none. */
  boolean admit(Procedure home, Loop loop, List<Value> totals) {
    Map<Value, Forecast> needed = new HashMap<>();
    for (Value total : totals) {
      Value result = loop.node().results().get(loop.carried().indexOf(total));
      if (!forecast(home, loop.node(), result, total, needed)) {
        return false;
      }
    }
    if (!mayAccumulateEarly(loop)) {
      return false;
    }
    found.putAll(needed);
    return true;
  }

  /** The adjoint of a function's result is known if its only caller can pass it in. */
  private boolean forecast(
      Procedure home, Node node, Value result, Value key, Map<Value, Forecast> needed) {
    Forecast forecast = paths
        .computeIfAbsent(home.id(), unused -> new TangentPath(home, fused))
        .forecast(node, result)
        .orElse(null);
    if (forecast == null) {
      return false;
    }
    needed.put(key, forecast);
    int position = home.body().yields().indexOf(forecast.source());
    if (position < 0 || home.id().equals(program.entry().id())) {
      return true;
    }
    List<CallGraph.Site> sites = calls.sitesOf(home.id());
    if (sites.size() != 1) {
      return false;
    }
    Node call = sites.get(0).call();
    Value given = call.results().get(position);
    return found.containsKey(given)
        || forecast(program.procedure(sites.get(0).caller()), call, given, given, needed);
  }

  /**
   * The backward sweep of a write takes the adjoint that later reads have left. So no write may
   * follow the loop's reads before the backward sweep starts, and the loop may write only what
   * lives within one iteration.
   */
  private boolean mayAccumulateEarly(Loop loop) {
    Timeline.Span own = timeline.innermost(loop.body().nodes().get(0), loop.node()::equals);
    Timeline.Span sweep = timeline.innermost(loop.node(), outer -> fused.test(new Loop(outer)));
    IntPredicate outlives = l -> !timeline.scopeOf(l).orInner(own).equals(timeline.scopeOf(l));
    return Reach.nodesUnder(loop.node().regions(), program).stream()
        .filter(node -> node.role() == Role.LINEAR)
        .noneMatch(node -> heap.writtenBy(node).stream().anyMatch(outlives)
            || readBy(node).stream()
                .filter(outlives)
                .anyMatch(l -> writeTimes.isWrittenAfter(node, l, sweep)));
  }

  private BitSet readBy(Node node) {
    if (node.op() instanceof ObjectOp.Access) {
      return heap.accessedBy(node);
    }
    BitSet read = new BitSet();
    node.operands().forEach(operand -> read.or(heap.pointsTo(operand)));
    return read;
  }
}
