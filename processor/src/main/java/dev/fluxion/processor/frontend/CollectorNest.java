package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import javax.lang.model.element.ExecutableElement;

/**
 * A call of a method of {@code Collectors} that has a model in {@code Folds}, as have all the collectors within it.
 *
 * @param inner by their positions among its arguments
 */
record CollectorNest(
    MethodInvocationTree call,
    ExecutableElement method,
    ExecutableElement model,
    Map<Integer, CollectorNest> inner) {

  static Optional<CollectorNest> of(Tracer tracer, ExpressionTree expression) {
    if (!(Syntax.withoutParentheses(expression) instanceof MethodInvocationTree call)
        || !Stage.isCollector(tracer.javac.calleeOf(call))) {
      return Optional.empty();
    }
    ExecutableElement method = tracer.javac.calleeOf(call);
    Map<Integer, CollectorNest> inner = new HashMap<>();
    for (int i = 0; i < method.getParameters().size(); i++) {
      if (tracer.javac.isSubtype(
          method.getParameters().get(i).asType(), "java.util.stream.Collector")) {
        Optional<CollectorNest> nest = of(tracer, call.getArguments().get(i));
        if (nest.isEmpty()) {
          return nest;
        }
        inner.put(i, nest.get());
      }
    }
    return tracer
        .models
        .helpers("Folds", Syntax.name(method))
        .filter(model -> model.getParameters().size() == method.getParameters().size())
        .findFirst()
        .map(model -> new CollectorNest(call, method, model, inner));
  }

  /** Evaluates the arguments that are no collectors, at any depth. */
  List<Value> operands(MethodTrace trace) {
    List<Value> operands = new ArrayList<>();
    for (int i = 0; i < call.getArguments().size(); i++) {
      Type type = trace.types.erasure(method.getParameters().get(i).asType());
      operands.addAll(
          inner.containsKey(i)
              ? Maps.get(inner, i).operands(trace)
              : List.of(trace.expressions.trace(call.getArguments().get(i), type)));
    }
    return operands;
  }

  /** Builds something for each collector from the inside out, given what stands for each of the {@link #operands}. */
  <T> T build(Iterator<T> operands, BiFunction<CollectorNest, List<T>, T> step) {
    List<T> arguments = new ArrayList<>();
    for (int i = 0; i < call.getArguments().size(); i++) {
      arguments.add(
          inner.containsKey(i) ? Maps.get(inner, i).build(operands, step) : operands.next());
    }
    return step.apply(this, arguments);
  }
}
