package dev.fluxion.processor.formula;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;

/** The functions of the runtime's {@code Axes}, which documents them. */
public enum Axes {
  RANK,
  COUNT,
  SIZE,
  EXTENT,
  CHECK,
  FIRST,
  END;

  public Library op() {
    return new Library(ObjectType.tensor("Axes"), Names.camelCase(this), this == CHECK);
  }

  /** Calls one that cannot throw. */
  public Value call(Builder builder, Value... operands) {
    return builder.value(op(), Scalar.INT, operands);
  }

  public static void check(Builder builder, Value index, Value extent) {
    builder.runAs(Role.PRIMAL, () -> builder.apply(CHECK.op(), index, extent));
  }
}
