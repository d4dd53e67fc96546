package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The search for a pattern at a fixed point: every part of the solution depends on all that an iteration reads. */
final class PatternIteration extends Settling {
  private final IndexSets sets;
  private double label;

  PatternIteration(
      StateShape shape,
      String loop,
      Function<Object, @Nullable Object> byIdentity,
      IndexSets sets) {
    super(shape, loop, byIdentity);
    this.sets = sets;
  }

  /** A variable is shown only at the start of an iteration. */
  @Override
  boolean admits(StateVector state) {
    return iterations > 1;
  }

  @Override
  boolean isDone(Tape tape, StateVector state, double[] derivatives, boolean mayStop) {
    label = Arrays.stream(state.derivatives(derivatives)).reduce(label, sets::union);
    if (mayStop) {
      state
          .stretches()
          .forEach(
              stretch -> IntStream.range(0, stretch.length()).forEach(i -> stretch.set(i, label)));
    }
    return mayStop;
  }

  @Override
  public double label() {
    return label;
  }
}
