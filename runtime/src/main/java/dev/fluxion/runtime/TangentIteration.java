package dev.fluxion.runtime;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Forward mode at a fixed point: goes on until the tangents stop changing. */
final class TangentIteration extends Settling {
  private final Convergence convergence;

  TangentIteration(StateShape shape, String loop, Function<Object, @Nullable Object> byIdentity) {
    super(shape, loop, byIdentity);
    // The tangents start from those of the user's iterations, which may be far larger than their
    // limits.
    convergence = new Convergence(loop, Convergence.EPSILON);
  }

  @Override
  boolean isDone(Tape tape, StateVector state, double[] derivatives, boolean mayStop) {
    return mayStop && convergence.isLimit(state.derivatives(derivatives), hasFloats);
  }
}
