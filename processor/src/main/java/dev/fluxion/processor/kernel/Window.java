package dev.fluxion.processor.kernel;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The neighbouring elements of one array that each iteration of a loop adds to, as the adjoint of a
 * stencil does. Their sums can be carried in variables, so that each element gathers all of its terms
 * and is written once, as it leaves the window.
 */
final class Window {
  private static final int WIDEST = 5;

  private final Loop loop;
  private final Map<Node, Lane> updates;

  /** The lane whose element no later iteration adds to. */
  private final Lane last;

  private final int width;

  private Window(Loop loop, Map<Node, Lane> updates) {
    this.loop = loop;
    this.updates = updates;
    last = Collections.min(
        updates.values(),
        Comparator.comparingLong(lane -> (long) lane.offset().constant() * loop.step()));
    width = 1 + updates.values().stream().mapToInt(this::positionOf).max().orElseThrow();
  }

  /** The window that saves a loop the most stores, with what it needs to be apart from. */
  static Optional<Window> of(Loop loop, Separation separation) {
    Map<Node, Lane> lanes = Lane.allOf(loop, Node::isPure).orElse(Map.of());
    List<Node> updates = Lists.filter(lanes.keySet(), access -> ((Memory) access.op()).isUpdate());
    Optional<Window> best = updates.stream()
        .map(update -> new Window(loop, neighbours(Maps.get(lanes, update), updates, lanes)))
        .filter(window -> window.width > 1)
        .max(Comparator.comparingInt(window -> window.updates.size()));
    for (Lane target : best.map(window -> window.updates.values()).orElse(List.of())) {
      for (Node other : Lists.filter(lanes.keySet(), access -> !updates.contains(access))) {
        if (target.isBeside(Maps.get(lanes, other))) {
          return Optional.empty();
        }
        separation.require(target, Maps.get(lanes, other));
      }
    }
    return best.filter(unused -> separation.isTestable());
  }

  private static Map<Node, Lane> neighbours(
      Lane lowest, List<Node> updates, Map<Node, Lane> lanes) {
    Map<Node, Lane> found = new LinkedHashMap<>();
    for (Node update : updates) {
      Lane lane = Maps.get(lanes, update);
      long distance = (long) lane.offset().constant() - lowest.offset().constant();
      if (lane.isBeside(lowest) && distance >= 0 && distance < WIDEST) {
        found.put(update, lane);
      }
    }
    return found;
  }

  /** How many more iterations a lane's element stays in the window. */
  private int positionOf(Lane lane) {
    return (lane.offset().constant() - last.offset().constant()) * loop.step();
  }

  /** Emits the loop in its new form, for at least one iteration, and gives its results. */
  List<Value> emit(Builder builder) {
    Value zero = Value.zero(Scalar.DOUBLE);
    List<Value> waiting = Stream.generate(() -> Value.named(Scalar.DOUBLE, "pending"))
        .limit(width - 1L)
        .toList();
    Region body = builder.region(() -> {
      List<Value> sums = Lists.concat(waiting, List.of(zero));
      Lists.filter(loop.body().nodes(), node -> !updates.containsKey(node))
          .forEach(builder::append);
      updates.forEach((update, lane) -> {
        Primitive op = update.is(Memory.DEDUCT) ? Primitive.SUBTRACT : Primitive.ADD;
        sums.set(
            positionOf(lane), builder.apply(op, sums.get(positionOf(lane)), update.lastOperand()));
      });
      write(loop.index(), sums.get(0), builder);
      return Lists.concat(loop.body().yields(), Lists.from(sums, 1));
    });
    List<Value> carried = Lists.concat(loop.carried(), waiting);
    List<Value> initial = Lists.concat(loop.initial(), Collections.nCopies(waiting.size(), zero));
    Node gathering = loop.with(initial, carried, body, Lists.map(carried, Value::fresh));
    List<Value> results =
        new Cloner(builder).splice(new Region(List.of(gathering), gathering.results()));
    int own = loop.carried().size();
    for (int i = 0; i < waiting.size(); i++) {
      write(builder.add(loop.to(), Value.integer(i * loop.step())), results.get(own + i), builder);
    }
    return results.subList(0, own);
  }

  private void write(Value index, Value sum, Builder builder) {
    builder.node(
        Memory.ACCUMULATE, Lists.concat(last.from(index, builder), List.of(sum)), List.of());
  }
}
