package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Bindings;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The state of transposing one function. The backward sweep goes to the builder, and each method
 * that transposes something returns what takes its place in the forward sweep.
 */
final class Sweeps {
  final Transpose pass;
  final Linearised linear;
  final Builder builder;

  /** The adjoint of each tangent, as far as the backward sweep has summed it. */
  final Bindings<Value> adjoints = new Bindings<>(Value::name);

  /** The adjoints that the forward sweep has in scope, from which a {@link Forecast} starts. */
  final Map<Value, Value> given = new HashMap<>();

  private final LinearRules rules = new LinearRules(this);
  private final ControlRules control = new ControlRules(this);
  private final Map<Value, Frame> homes = new HashMap<>();
  private final Deque<Frame> frames = new ArrayDeque<>();

  Sweeps(Transpose pass, Linearised linear, Origin origin) {
    this.pass = pass;
    this.linear = linear;
    builder = new Builder(origin, Role.LINEAR);
  }

  /**
   * Emits a region's backward sweep, and gives its forward one.
   *
   * @param parameters the values that the region receives
   * @param seed gives adjoints to what the region yields
   */
  List<Node> region(Region region, List<Value> parameters, TapeRecord record, Runnable seed) {
    Frame frame = new Frame(record, frames.peek());
    frames.push(frame);
    parameters.forEach(this::adopt);
    region.nodes().forEach(node -> node.results().forEach(this::adopt));
    Deque<Node> forward = new ArrayDeque<>();
    Runnable walk = () -> {
      for (Node node : Lists.reversed(region.nodes())) {
        builder.at(node.origin());
        Lists.reversed(transpose(node)).forEach(forward::addFirst);
      }
    };
    if (region.alwaysThrows()) {
      // No backward sweep follows an exception.
      builder.collect(() -> adjoints.tentatively(walk));
    } else {
      List<Node> backward = builder.collect(() -> {
        seed.run();
        walk.run();
      });
      forward.add(frame.save(builder.origin()));
      builder.append(frame.restore(builder.origin()));
      backward.forEach(builder::append);
    }
    frames.pop();
    return List.copyOf(forward);
  }

  /** Emits a region's forward sweep, and its backward sweep straight after that. */
  void bothSweeps(Region region, List<Value> parameters, Runnable seed) {
    Builder.Built<List<Node>> sweeps =
        builder.build(() -> region(region, parameters, new TapeRecord(Map.of(), true), seed));
    Lists.concat(sweeps.result(), sweeps.nodes()).forEach(builder::append);
  }

  private List<Node> transpose(Node node) {
    if (node.role() == Role.LINEAR) {
      rules.transpose(node);
      return List.of();
    }
    return linear.isLinear(node) ? control.transpose(node) : List.of(node);
  }

  /** Notes that a value belongs to the forward sweep of the current region. */
  Value adopt(Value value) {
    homes.put(value, frames.element());
    return value;
  }

  /** A value of the forward sweep, as the backward sweep sees it. */
  Value recall(Value value) {
    if (value.isConstant()) {
      return value;
    }
    Frame home = Maps.get(homes, value);
    return home.depth < frames.element().horizon ? value : home.recall(value);
  }

  /** Adds to the adjoint of a tangent. */
  void contribute(Value tangent, Value contribution) {
    if (!tangent.isConstant() && !contribution.isConstantZero()) {
      Value sum = adjoints
          .find(tangent)
          .map(known -> builder.add(known, contribution))
          .orElse(contribution);
      adjoints.set(tangent, sum.suggestName(tangent.name()).suggestHint(tangent.label()));
    }
  }

  /** The finished adjoint of a tangent, at the place where the tangent is defined. */
  Value take(Value tangent) {
    Value adjoint = adjoints.get(tangent, tangent.type());
    adjoints.remove(tangent);
    return adjoint;
  }

  /** Emits the forward sweep's way to the adjoint of a tangent, if it has one. */
  Optional<Value> forecast(Value tangent) {
    return pass.sums().forecast(tangent).map(forecast -> forecast.compute(builder, given));
  }

  /** Makes nodes for the forward sweep, or for the backward sweep's own bookkeeping. */
  <T> T derived(Supplier<T> action) {
    return builder.as(Role.DERIVED, action);
  }
}
