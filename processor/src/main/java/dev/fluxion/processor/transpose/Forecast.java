package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.Map;

/**
 * How the forward sweep can compute an adjoint that the backward sweep will arrive at.
 *
 * @param source a tangent whose adjoint is given: a function's result, or a fused sum's total
 * @param steps yields the adjoint, where {@code source} stands for its own adjoint
 */
record Forecast(Value source, Region steps) {

  /** Emits the steps, given the adjoints of the sources. */
  Value compute(Builder builder, Map<Value, Value> given) {
    Cloner cloner = new Cloner(builder);
    cloner.replace(source, Maps.get(given, source));
    return cloner.splice(steps).get(0);
  }
}
