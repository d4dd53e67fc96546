package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The iterations of a {@code @FixedPoint} loop at its solution. For generated code only.
 *
 * <p>Once the user's loop has ended, generated code runs its body while {@link #goesOn} says so, having
 * shown the state to {@link #watch} each time. Then the user's memory is put back as the loop left it, and
 * the derivatives stay as they have become. So swapped buffers have to be back in their places by then.
 */
public abstract class Settling {
  /** Buffers that are not back in their places after this many iterations never will be. */
  private static final int LONGEST_CYCLE = 64;

  final StateShape shape;
  final String loop;

  /** The derivatives of the loop's variables, as the last iteration showed them. */
  private double[] numbers = new double[4];

  private int count;

  /** Which of those variables ended with another value than they started with. */
  final BitSet moved = new BitSet();

  boolean hasFloats;
  StateVector solution = StateVector.EMPTY;
  int iterations;

  private final Function<Object, @Nullable Object> byIdentity;
  private final List<StateVector.Pair> roots = new ArrayList<>();
  private Snapshot saved = Snapshot.EMPTY;
  private boolean steady = true;
  private int waited;

  Settling(StateShape shape, String loop, Function<Object, @Nullable Object> byIdentity) {
    this.shape = shape;
    this.loop = loop;
    this.byIdentity = byIdentity;
  }

  /** Starts a run in forward mode. {@code loop} is where the loop is in the source. */
  public static Settling forward(Tape tape, StateShape shape, String loop) {
    return new TangentIteration(shape, loop, tape.identities()::peek);
  }

  /** The same within a derivative that is differentiated again, and so has its own table of shadows, if any. */
  public static Settling nested(
      Tape tape, StateShape shape, String loop, @Nullable Map<?, ?> shadows) {
    return new TangentIteration(
        shape, loop, primal -> shadows == null ? null : shadows.get(primal));
  }

  /** Starts a run in reverse mode. */
  public static Settling reverse(Tape tape, StateShape shape, String loop) {
    return new AdjointIteration(shape, loop, tape.identities()::peek);
  }

  /** Starts a run in the search for a sparsity pattern. */
  public static Settling pattern(Tape tape, StateShape shape, String loop, IndexSets sets) {
    return new PatternIteration(shape, loop, tape.identities()::peek, sets);
  }

  /** Shows a root of the state, and the shadow that travels beside it. */
  public final void watch(@Nullable Object root, @Nullable Object shadow) {
    roots.add(new StateVector.Pair(root, shadow));
  }

  /** Shows the derivative of a variable, and whether the user's loop changed that variable. */
  public final void watch(boolean changed, double derivative) {
    if (count == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * count);
    }
    moved.set(count, changed);
    numbers[count++] = derivative;
  }

  /** The same for a float. */
  public final void watch(boolean changed, float derivative) {
    hasFloats = true;
    watch(changed, (double) derivative);
  }

  /** Tells whether this iteration has left as it was a whole number or a truth value that it depends on. */
  public final void expectUnchanged(boolean unchanged) {
    steady &= unchanged;
  }

  /** Takes the roots that have been shown as those of the state before the user's loop. */
  public void start() {
    roots.clear();
  }

  /**
   * Returns whether to run another iteration.
   *
   * @throws ConvergenceException if no number of them would do
   */
  public final boolean goesOn(Tape tape) {
    if (iterations == 0 && !roots.isEmpty()) {
      List<@Nullable Object> primals =
          roots.stream().<@Nullable Object>map(StateVector.Pair::primal).toList();
      saved = Snapshot.of(
          new StateWalk(shape, tape.identities(), primals, List.of()).cells(),
          tape.identities(),
          Snapshot.EMPTY);
    }
    boolean finished = true;
    try {
      finished = isFinished(tape);
    } finally {
      if (finished) {
        saved.restore(tape.identities());
        saved = Snapshot.EMPTY;
      }
    }
    return !finished;
  }

  private boolean isFinished(Tape tape) {
    StateVector state = iterations == 0 ? walkSolution() : walk(value -> {});
    if (iterations == 0) {
      solution = state;
    }
    for (Stretch stretch : state.stretches()) {
      hasFloats |= stretch.hasFloats();
    }
    boolean mayStop = iterations > 0 && steady && !state.displaces(solution) && admits(state);
    waited = mayStop ? 0 : waited + 1;
    if (waited > LONGEST_CYCLE) {
      throw new ConvergenceException(
          loop,
          "its iterations are not alike, as an index, a flag or the size or order of its arrays keeps changing");
    }
    steady = true;
    boolean finished = isDone(tape, state, takeNumbers(), mayStop);
    iterations += finished ? 0 : 1;
    return finished;
  }

  /** Whether the iterations could end in a state, as far as one mode is concerned. */
  boolean admits(StateVector state) {
    return true;
  }

  /** Looks at the state between two iterations. It is done only if it {@code mayStop}. */
  abstract boolean isDone(Tape tape, StateVector state, double[] derivatives, boolean mayStop);

  final boolean hasRoots() {
    return !roots.isEmpty();
  }

  StateVector walkSolution() {
    return walk(value -> {});
  }

  final StateVector walk(DoubleConsumer values) {
    StateVector state = StateVector.of(roots, shape, byIdentity, values);
    roots.clear();
    return state;
  }

  final double[] takeNumbers() {
    double[] taken = Arrays.copyOf(numbers, count);
    count = 0;
    return taken;
  }

  /** In reverse mode, returns whether to run the backward sweep of an iteration, and readies the tape for it. */
  public boolean goesBack(Tape tape) {
    throw new IllegalStateException("Only reverse mode has a backward sweep.");
  }

  /** In the search for a pattern, returns the label of all the inputs that the solution depends on. */
  public double label() {
    throw new IllegalStateException("Only the search for a pattern has labels.");
  }
}
