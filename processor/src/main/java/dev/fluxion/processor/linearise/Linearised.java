package dev.fluxion.processor.linearise;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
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
 * @param derivatives the numbers that are tangents, and the references that are shadows
 */
public record Linearised(Program program, Set<Value> derivatives) {

  public boolean isTangent(Value value) {
    return !value.type().isReference() && derivatives.contains(value);
  }

  public boolean isShadow(Value value) {
    return value.type().isReference() && derivatives.contains(value);
  }

  /** Whether a node has a part in the backward sweep, itself or through what it runs. */
  public boolean isLinear(Node node) {
    return node.anyNode(inner -> inner.role() == Role.LINEAR
        || (inner.op() instanceof Control.Call && hasSweeps(program.callee(inner)))
        || inner.results().stream().anyMatch(this::isTangent));
  }

  /** Whether reverse mode makes a forward and a backward function of a function. */
  public static boolean hasSweeps(Procedure procedure) {
    return !procedure.passive() && procedure.id().kind() != Procedure.Kind.UNRECORDED;
  }

  public Linearised map(UnaryOperator<Program> pass) {
    return new Linearised(pass.apply(program), derivatives);
  }
}
