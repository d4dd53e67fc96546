package dev.fluxion.processor.linearise;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tangent of each active number and the shadow of each active array, in one function. */
final class Derivatives {
  private final Builder builder;
  private final Map<Value, Value> byPrimal = new HashMap<>();
  private final Set<Value> all;

  /** Adds each derivative that is defined here to {@code all}. */
  Derivatives(Builder builder, Set<Value> all) {
    this.builder = builder;
    this.all = all;
  }

  boolean has(Value primal) {
    return byPrimal.containsKey(primal);
  }

  /** The derivative of a value, which is a constant zero or a blank array if it is passive. */
  Value of(Value primal) {
    Value known = byPrimal.get(primal);
    if (known != null) {
      return known;
    }
    return primal.type().isArray() && !primal.isNull()
        ? note(builder.apply(Routine.BLANK, primal))
        : Value.zero(primal.type());
  }

  /** Makes the derivative of a parameter or of a region's result. */
  Value declare(Value primal) {
    Value derivative = primal.fresh(Names.derivative(primal.name()));
    define(primal, derivative);
    return derivative;
  }

  void define(Value primal, Value derivative) {
    if (!derivative.isConstant()) {
      note(derivative).suggestName(Names.derivative(primal.name()));
      byPrimal.put(primal, derivative.suggestHint(Names.derivative(primal.label())));
    }
  }

  /** Makes a node that is linear in its tangents or shadows. */
  Value linear(Op op, Type type, Value... operands) {
    return note(builder.as(Role.LINEAR, () -> builder.value(op, type, operands)));
  }

  void linearEffect(Op op, List<Value> operands) {
    builder.as(Role.LINEAR, () -> builder.node(op, operands, List.of()));
  }

  private Value note(Value derivative) {
    all.add(derivative);
    return derivative;
  }
}
