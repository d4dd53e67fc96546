package dev.fluxion.processor.emit;

import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.analysis.Footprint;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.jacobian.JacobianPasses;
import dev.fluxion.processor.transpose.Halves;
import java.util.List;
import java.util.Optional;

/**
 * Everything that is generated for one annotated method.
 *
 * @param uses what the method does with each argument
 * @param halves what its pullback runs, unless the gradient serves that
 * @param value the method itself, if it has parallel loops or kernels to run
 * @param curvature the second derivatives, if they are asked for
 */
public record Derivation(
    Signature signature,
    List<ArgumentUse> uses,
    Footprint footprint,
    Program forward,
    Program reverse,
    Optional<Halves> halves,
    Optional<Program> value,
    Optional<JacobianPasses> jacobian,
    Optional<Curvature> curvature) {

  /**
   * The reverse mode of the method's slope.
   *
   * @param uses what either level does with each of the method's arguments
   */
  public record Curvature(Program slope, List<ArgumentUse> uses) {}

  /** The user's method, as in {@code Model.loss}. */
  String method() {
    return reverse.entry().id().method();
  }

  /** The same, for Javadoc. */
  String original() {
    return "{@code " + method() + "}";
  }

  Derivation withUses(List<ArgumentUse> others) {
    return new Derivation(
        signature, others, footprint, forward, reverse, halves, value, jacobian, curvature);
  }
}
