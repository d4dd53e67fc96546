package dev.fluxion.processor.specialise;

import static dev.fluxion.processor.graph.Conduct.Trait.ALLOCATES;
import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;
import static dev.fluxion.processor.graph.Conduct.Trait.GIVES_ELEMENT;
import static dev.fluxion.processor.graph.Conduct.Trait.INSPECTS;
import static dev.fluxion.processor.graph.Conduct.Trait.LOGS;
import static dev.fluxion.processor.graph.Conduct.Trait.MUTATES;
import static dev.fluxion.processor.graph.Conduct.Trait.REPEATABLE;

import dev.fluxion.processor.analysis.ForeignReach;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Selector;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Shows the analyses what foreign code may do by calling the user's lambdas and overriding methods.
 *
 * <p>In front of the foreign node stands a call of a function that runs those any number of times, on
 * whatever the node can reach, and collects their results in an object that the node then opens.
 */
final class Ghost implements Link.Site {
  private final Node node;
  private final Foreign foreign;
  private final UnaryOperator<Procedure.Id> copier;
  private final Procedure.Id id;
  private final Map<Callback, Procedure.Id> callbacks = new LinkedHashMap<>();
  private Node emitted;

  private record Callback(ClassInfo receiver, Selector method) {}

  Ghost(Node node, UnaryOperator<Procedure.Id> copier) {
    this.node = node;
    this.copier = copier;
    foreign = (Foreign) node.op();
    id = new Procedure.Id("callbacks", foreign.description(), Procedure.Kind.GHOST);
    emitted = node;
  }

  static boolean mayCallBack(Node node) {
    return !node.is(REPEATABLE)
        && !node.is(Conduct.Trait.KEPT_FROM_VARIED)
        && (node.is(Conduct.Trait.GLOBAL)
            || node.operands().stream().anyMatch(operand -> operand.type().isReference()));
  }

  @Override
  public boolean learn(Heap heap, OutsideClasses outside) {
    int before = callbacks.size();
    if (!heap.isDoomed(emitted)) {
      ForeignReach reach = heap.reachOf(emitted);
      reach.opened().stream()
          .forEach(location -> heap.classOf(location).ifPresent(type -> add(type, true)));
      reach.held().stream()
          .forEach(location -> heap.classOf(location).ifPresent(type -> add(type, false)));
    }
    return callbacks.size() > before;
  }

  private void add(ClassInfo receiver, boolean opened) {
    for (Selector method : receiver.callbacks().get()) {
      boolean called = switch (method.occasion()) {
        case HELD -> true;
        case SHOWN -> node.is(INSPECTS);
        case GIVEN -> opened;
      };
      if (called) {
        method
            .implementationIn(receiver)
            .ifPresent(target -> callbacks.computeIfAbsent(
                new Callback(receiver, method), unused -> copier.apply(target)));
      }
    }
  }

  @Override
  public Optional<Procedure> emit(Builder builder) {
    if (callbacks.isEmpty()) {
      builder.append(node);
      return Optional.empty();
    }
    Value results = builder.value(new Control.Call(id), ObjectType.OBJECT, node.operands());
    emitted = builder.append(node.withOperands(Lists.concat(node.operands(), List.of(results))));
    List<Value> parameters = Lists.map(node.operands(), operand -> Value.of(operand.type()));
    return Optional.of(new Procedure(
        id,
        parameters,
        builder.region(() -> List.of(body(builder, parameters))),
        node.origin(),
        Template.NONE,
        false));
  }

  private Value body(Builder builder, List<Value> operands) {
    Value results = builder.value(step(Conduct.of(ALLOCATES)), ObjectType.OBJECT);
    List<Value> sources = Lists.concat(operands, List.of(results));
    Op take = step(foreign
        .conduct()
        .without(
            ALLOCATES,
            MUTATES,
            CLOBBERS,
            LOGS,
            Conduct.Trait.FILES_UNDER_KEY,
            Conduct.Trait.SEEKS_KEY,
            Conduct.Trait.COMPARES_ARRAYS)
        .with(GIVES_ELEMENT));
    // Steps that act as an unknown class does are analysed together, however many there are.
    Op keep = step(
        node.is(Conduct.Trait.UNKNOWN_OVERRIDE)
            ? foreign.conduct()
            : Conduct.of(MUTATES).holding(Set.of(1)));
    Region goesOn =
        builder.region(() -> List.of(builder.value(step(Conduct.PURE), Scalar.BOOLEAN)));
    Region round = builder.region(() -> {
      Map<Type, Value> taken = new HashMap<>();
      callbacks.forEach((callback, target) -> {
        List<Value> arguments = Lists.map(
            callback.method().parameters(),
            type -> taken.computeIfAbsent(type, unused -> builder.value(take, type, sources)));
        arguments.set(
            0,
            builder.apply(
                ObjectOp.Cast.note(new Filter.Exactly(callback.receiver())), arguments.get(0)));
        for (Value result : builder.results(
            new Control.Call(target), arguments, callback.method().results())) {
          // Keys, hashes and comparisons only decide where things go.
          if (callback.receiver().kind() != ClassInfo.Kind.KEY
              && callback.method().occasion() != Selector.Occasion.HELD) {
            builder.effect(keep, results, result);
          }
        }
      });
      return List.of();
    });
    builder.loop(new Control.While(false), List.of(), List.of(), goesOn, round);
    return results;
  }

  private Foreign step(Conduct conduct) {
    return new Foreign(Template.NONE, conduct, foreign.description());
  }
}
