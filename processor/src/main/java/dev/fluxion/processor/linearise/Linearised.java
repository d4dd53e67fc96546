package dev.fluxion.processor.linearise;

import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A program that computes tangents beside its values.
 *
 * <p>Each active parameter, result and carried value is followed by its derivative. The nodes that
 * touch tangents have the role {@link Role#LINEAR}, and no other node depends on one.
 *
 * @param derivatives the numbers that are tangents, and the arrays that are shadows
 */
public record Linearised(Program program, Set<Value> derivatives) {

  public boolean isTangent(Value value) {
    return !value.type().isArray() && derivatives.contains(value);
  }

  public boolean isShadow(Value value) {
    return value.type().isArray() && derivatives.contains(value);
  }

  public Linearised map(UnaryOperator<Program> pass) {
    return new Linearised(pass.apply(program), derivatives);
  }
}
