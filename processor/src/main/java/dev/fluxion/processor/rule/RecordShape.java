package dev.fluxion.processor.rule;

import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A record of numbers, whose tangent is another of its type.
 *
 * @param nested the shapes of the components that are such records
 * @param make emits a call of its constructor
 */
public record RecordShape(
    List<Field> components, Map<Field, RecordShape> nested, Function<List<Value>, Value> make) {}
