package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The part of an iteration that some values and nodes depend on, in this iteration and through earlier ones. */
final class Demand {
  private final LoopBody body;
  private final Iterators iterators;
  private final Predicate<Object> given;
  private final Map<Integer, List<Node>> writers = new HashMap<>();
  private final Set<Object> needed;

  /**
   * Finds it.
   *
   * @param wanted values, steps and structures
   * @param given the steps and carried values whose results are had in another way
   * @param writes the locations that a node writes
   */
  Demand(
      LoopBody body,
      Iterators iterators,
      Collection<?> wanted,
      Predicate<Object> given,
      Function<Node, BitSet> writes) {
    this.body = body;
    this.iterators = iterators;
    this.given = given;
    for (Node step : body.steps.keySet()) {
      body.over(step, writes).stream().forEach(location -> Maps.add(writers, location, step));
    }
    needed = Reach.<Object>from(wanted, this::needsOf);
  }

  /** Whether a value, a step or a structure is needed. */
  boolean has(Object item) {
    return needed.contains(item);
  }

  /** The steps that have to run again, in order. */
  List<Node> steps() {
    return Lists.filter(body.steps.keySet(), step -> has(step) && !given.test(step));
  }

  /** The nodes that those steps run. */
  List<Node> parts() {
    return steps().stream().flatMap(step -> Maps.get(body.steps, step).stream()).toList();
  }

  private Collection<?> needsOf(Object item) {
    if (item instanceof Integer location) {
      return Lists.filter(writers.getOrDefault(location, List.of()), given.negate());
    } else if (item instanceof Node node) {
      return Lists.<Object>concat(
          body.holdersOf(node), given.test(node) ? List.of() : inputsOf(node));
    }
    Value value = (Value) item;
    Optional<Node> definition = body.definitionOf(value);
    boolean copied =
        !given.test(value) && definition.filter(body.steps::containsKey).isEmpty();
    return Lists.<Object>concat(
        definition.stream().toList(), copied ? body.sourcesOf(value) : List.of());
  }

  private Collection<?> inputsOf(Node node) {
    if (!body.steps.containsKey(node)) {
      Loop loop = new Loop(node);
      if (node.isLoop()) {
        return loop.isCounted() ? List.of(loop.from(), loop.to()) : loop.test().yields();
      }
      return node.op() instanceof Control.Call ? List.of() : node.operands();
    }
    List<Object> inputs = new ArrayList<>(node.inputs());
    body.over(node, part -> Effects.readBy(part, body.heap)).stream().forEach(inputs::add);
    if (node.op() instanceof Steering.Open) {
      inputs.addAll(
          Lists.filter(body.steps.keySet(), step -> step.operands().contains(node.result())));
    }
    iterators.companionsOf(node).forEach(companion -> inputs.addAll(body.stepsRunning(companion)));
    return inputs;
  }
}
