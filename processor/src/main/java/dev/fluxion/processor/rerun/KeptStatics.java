package dev.fluxion.processor.rerun;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.List;

/** What some static fields held before iterations ran again, which must leave no trace in them. */
record KeptStatics(List<Field> fields, List<Value> values) {
  static KeptStatics read(Collection<Field> fields, Builder builder) {
    return new KeptStatics(
        List.copyOf(fields),
        Lists.map(fields, field -> builder.get(field, List.of()).suggestName(field.name())));
  }

  void putBack(Builder builder) {
    Lists.forEachPair(
        fields, values, (field, value) -> builder.effect(new ObjectOp.Put(field), value));
  }
}
