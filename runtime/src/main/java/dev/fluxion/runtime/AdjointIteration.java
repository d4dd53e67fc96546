package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Reverse mode at a fixed point: records an iteration, and repeats its backward sweep until the adjoints of
 * the state stop changing.
 *
 * <p>They die away, except where iterations only pass numbers on, as on the boundary of a grid. What is left
 * there belongs to the state before the loop. Where the loop has changed a number, something left means that
 * the solution depends on the way to it.
 *
 * <p>If an iteration swaps buffers or makes new ones, a few are recorded, and only the last is repeated.
 */
final class AdjointIteration extends Settling implements Copyable {
  /** What is left of an adjoint counts if it is this much of its peak. */
  private static final double RESIDUE = 1e-6;

  private StateVector initial = StateVector.EMPTY;
  private double[] initialValues = {};

  /** For each root, which numbers the user's loop has left as they were. */
  private List<BitSet> kept = List.of();

  /** The states around the iteration that is repeated. */
  private StateVector before = StateVector.EMPTY;

  private StateVector after = StateVector.EMPTY;
  private TapeSegment.Height height = new TapeSegment.Height(0, 0, 0);
  private TapeImage recorded = new TapeImage(null);

  /** After how many repetitions swapped buffers are in the same places again. */
  private int period = 1;

  private Convergence convergence;
  private long repetitions;

  /** How many of the other iterations are still to be reversed, or -1 while the last is being repeated. */
  private int others = -1;

  AdjointIteration(StateShape shape, String loop, Function<Object, @Nullable Object> byIdentity) {
    super(shape, loop, byIdentity);
    convergence = new Convergence(loop, 1);
  }

  @Override
  public void start() {
    if (hasRoots()) {
      DoubleStream.Builder values = DoubleStream.builder();
      initial = walk(values);
      initialValues = values.build().toArray();
    }
  }

  @Override
  StateVector walkSolution() {
    if (!hasRoots()) {
      return StateVector.EMPTY;
    }
    DoubleStream.Builder builder = DoubleStream.builder();
    StateVector state = walk(builder);
    double[] values = builder.build().toArray();
    kept = new ArrayList<>();
    for (int root = 0, from = 0, to = 0; root < state.roots().size(); to += state.length(root++)) {
      BitSet same = new BitSet();
      for (int i = state.matches(initial, root) ? state.length(root) : 0; i-- > 0; ) {
        same.set(i, Double.compare(initialValues[from + i], values[to + i]) == 0);
      }
      kept.add(same);
      from += root < initial.roots().size() ? initial.length(root) : 0;
    }
    initialValues = new double[0];
    return state;
  }

  /** The solution's own shadows may be those of other things too, so they serve only if they stay in use. */
  @Override
  boolean admits(StateVector state) {
    return state.matches(before) && (iterations > 1 || state.isSame(before));
  }

  @Override
  boolean isDone(Tape tape, StateVector state, double[] derivatives, boolean mayStop) {
    if (mayStop) {
      after = state;
      period = before.displaces(solution) && after.displaces(before) ? iterations : 1;
      recorded = TapeSegment.cut(tape, height);
    } else {
      before = state;
      height = tape.height();
    }
    return mayStop;
  }

  @Override
  public boolean goesBack(Tape tape) {
    double[] adjoints = takeNumbers();
    if (others < 0) {
      if (repetitions == 0 || (repetitions - 1) % period != 0 || !hasSettled(adjoints)) {
        if (repetitions++ > 0) {
          before.moveTo(after);
        }
        recorded.load(tape, Copier.SHARING);
        return true;
      }
      others = iterations - 1;
    }
    if (others-- > 0) {
      return true;
    }
    solution.moveTo(initial);
    // Inside another fixed point, the backward sweep comes again.
    repetitions = 0;
    convergence = new Convergence(loop, 1);
    return false;
  }

  private boolean hasSettled(double[] ofVariables) {
    double[] adjoints = before.derivatives(ofVariables);
    if (!convergence.isLimit(adjoints, hasFloats)) {
      return false;
    }
    int next = 0;
    for (int root = 0; root < before.roots().size(); root++) {
      BitSet unchanged = before.matches(solution, root) ? kept.get(root) : new BitSet();
      int inRoot = 0;
      for (Stretch stretch : before.roots().get(root)) {
        for (int i = 0; i < stretch.length(); i++, next++) {
          if (!unchanged.get(inRoot++)) {
            requireGone(adjoints, next);
            stretch.set(i, 0);
          }
        }
      }
    }
    for (int i = 0; i < ofVariables.length; i++) {
      if (moved.get(i)) {
        requireGone(adjoints, next + i);
      }
    }
    return true;
  }

  private void requireGone(double[] adjoints, int element) {
    if (Math.abs(adjoints[element]) > RESIDUE * convergence.peak(element)) {
      throw new ConvergenceException(
          loop,
          "an iteration at the solution does not forget a number that the loop has changed, so the result depends"
              + " on the way there");
    }
  }

  @Override
  public AdjointIteration copy(Copier copier) {
    AdjointIteration copy = new AdjointIteration(shape, loop, primal -> null);
    copy.hasFloats = hasFloats;
    copy.iterations = iterations;
    copy.period = period;
    copy.kept = kept;
    copy.initial = initial.copy(copier);
    copy.solution = solution.copy(copier);
    copy.before = before.copy(copier);
    copy.after = after.copy(copier);
    copy.recorded = recorded.copy(copier);
    return copy;
  }
}
